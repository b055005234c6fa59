import { noncentralTAbove, normalQuantile, tQuantile } from './distributions.ts';

const POWER = 0.8;
/** No study recruits more, and an effect that needs more is no estimate of anything. */
export const MAX_PEOPLE = 100_000;

/** The people that a two-sided paired t test needs to find an effect of d_z with 80% power; null if over the most. */
export function peopleNeeded(dz: number, alpha = 0.05): number | null {
  const effect = Math.abs(dz);
  // The normal shortcut is a few people too low, so counting up from it ends soon.
  const shortcut = ((normalQuantile(1 - alpha / 2) + normalQuantile(POWER)) / effect) ** 2;
  if (shortcut > MAX_PEOPLE) return null;
  let people = Math.max(2, Math.floor(shortcut));
  while (noncentralTAbove(tQuantile(1 - alpha / 2, people - 1), people - 1, effect * Math.sqrt(people)) < POWER)
    people++;
  return people;
}
