import type { Line, Outline } from '../../../analysis/structure/types.ts';
import { termsOf } from '../../../analysis/text/tokens.ts';
import { unescaped } from '../names.ts';
import { MAX_NOTICE_WORDS } from './limits.ts';

// A site that is down may answer with status 200 and a notice, which may stand in the site's usual frame and hold the
// address, the time or the request's number. It shows only in that several pages lose their text for the same words.

/** A page that keeps more than this share of its text has only been edited. */
const KEPT_SHARE = 1 / 4;
/** A page with more than this share of words that the other pages lack has a text of its own. */
const OWN_SHARE = 1 / 3;

/** The new words of a page that has lost its text, so that they may be a notice. Other pages have none. */
export function suspectWords(stored: Outline, fetched: Outline, url: URL): string[] | undefined {
  const [before, now] = [pairsIn(stored.lines), pairsIn([...fetched.lines, ...fetched.clutter])];
  if ([...before].filter((pair) => now.has(pair)).length >= before.size * KEPT_SHARE) return undefined;
  const expected = [unescaped(url.href), stored.title, ...[...stored.lines, ...stored.clutter].map(({ text }) => text)];
  const known = new Set(expected.flatMap(wordsOf));
  const words = new Set([fetched.title, ...fetched.lines.map(({ text }) => text)].flatMap(wordsOf));
  const added = [...words].filter((word) => !known.has(word));
  return added.length <= MAX_NOTICE_WORDS ? added : undefined;
}

/** Those of the suspects whose new words most of the others have too. A notice takes at least two. */
export function noticesAmong<Suspect extends { words: string[] }>(suspects: Suspect[]): Set<Suspect> {
  const uses = new Map<string, number>();
  for (const { words } of suspects) for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  const isOwn = (word: string): boolean => uses.get(word)! < Math.max(2, suspects.length / 2);
  const notices = suspects.filter(({ words }) => words.filter(isOwn).length <= words.length * OWN_SHARE);
  return new Set(notices.length > 1 ? notices : []);
}

function wordsOf(text: string): string[] {
  return termsOf(text).filter((word) => !/\d/.test(word));
}

/** Pairs of neighbouring words, since any two texts have many single words in common. */
function pairsIn(lines: Line[]): Set<string> {
  const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);
  return new Set(lines.flatMap(({ text }) => pairsOf(wordsOf(text))));
}
