import type { Role } from '../types.ts';
import type { HeadingSearch } from './heading-features.ts';

export const T = {
  content: 0.45,
  heading: 0.42,
  peer: 0.3,
  tagged: 0.3,
  headline: 0.1,
  lead: 0.4,
  kicker: 1,
  empty: 1,
  under: 1,
};

export function decideRoles(
  { survey, contentScores, units, candidates }: HeadingSearch,
  headingScores: Float32Array,
  headline: number,
): Role[] {
  const top = contentScores.reduce((a, b) => Math.max(a, b));
  const roles = Array.from(contentScores, (score): Role =>
    score >= Math.min(T.content, top / 2) ? 'text' : 'clutter',
  );
  const sums = new Map<object, number>();
  for (const i of units) sums.set(candidates[i].peers, (sums.get(candidates[i].peers) ?? 0) + headingScores[i]);
  for (const i of units) {
    const { peers } = candidates[i];
    const score = (1 - T.peer) * headingScores[i] + (T.peer * sums.get(peers)!) / peers.members;
    if (score >= (survey.page.units[i].headingTag > 0 && roles[i] === 'text' ? T.tagged : T.heading))
      roles[i] = 'heading';
  }
  if (headline >= 0) roles[headline] = 'headline';
  if (T.kicker) for (let i = 0; i < headline; i++) if (roles[i] === 'heading') roles[i] = 'clutter';
  if (T.under)
    for (let i = 0; i + 1 < roles.length; i++)
      if (roles[i] === 'heading' && roles[i + 1] === 'clutter' && contentScores[i + 1] > 0.2) roles[i + 1] = 'text';
  if (T.empty)
    for (let i = roles.length - 1; i >= 0 && roles[i] !== 'text'; i--) if (roles[i] === 'heading') roles[i] = 'clutter';
  return roles;
}
