import type { Line, Outline } from '../../../analysis/structure/types.ts';
import { termsOf } from '../../../analysis/text/tokens.ts';
import { unescaped } from '../names.ts';
import { MAX_NOTICE_WORDS } from './limits.ts';

// A site that is down may answer with status 200 and a notice, which may stand in the site's usual frame and hold the
// address, the time or the request's number. It shows only in that several pages lose their text for the same words.

/** A page that keeps less than this share of its text may give a notice: on a short page, the frame is much of the text. */
const SUSPECT_SHARE = 2 / 3;
/** But only pages that keep less than this share show that there is one. */
const EMPTIED_SHARE = 1 / 4;
/** A page with more than this share of words that the other pages lack has a text of its own. */
const OWN_SHARE = 1 / 3;

/** How a page that may give a notice has changed. */
export interface Suspicion {
  isEmptied: boolean;
  /** Those that neither the stored page nor the address has. */
  words: string[];
}

export function suspicionOf(stored: Outline, fetched: Outline, url: URL): Suspicion | undefined {
  const [before, now] = [pairsIn(stored.lines), pairsIn([...fetched.lines, ...fetched.clutter])];
  const kept = [...before].filter((pair) => now.has(pair)).length;
  if (kept >= before.size * SUSPECT_SHARE) return undefined;
  const expected = [unescaped(url.href), stored.title, ...[...stored.lines, ...stored.clutter].map(({ text }) => text)];
  const known = new Set(expected.flatMap(wordsOf));
  const words = new Set([fetched.title, ...fetched.lines.map(({ text }) => text)].flatMap(wordsOf));
  const added = [...words].filter((word) => !known.has(word));
  return added.length <= MAX_NOTICE_WORDS ? { isEmptied: kept < before.size * EMPTIED_SHARE, words: added } : undefined;
}

/** Those of the suspects whose new words most of the emptied pages have too. It takes two of those to show a notice. */
export function noticesAmong<Suspect extends Suspicion>(suspects: Suspect[]): Set<Suspect> {
  const emptied = suspects.filter(({ isEmptied }) => isEmptied);
  const uses = new Map<string, number>();
  for (const { words } of emptied) for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  const isOwn = (word: string): boolean => (uses.get(word) ?? 0) < Math.max(2, emptied.length / 2);
  const isNotice = ({ words }: Suspect): boolean => words.filter(isOwn).length <= words.length * OWN_SHARE;
  return new Set(emptied.filter(isNotice).length > 1 ? suspects.filter(isNotice) : []);
}

function wordsOf(text: string): string[] {
  return termsOf(text).filter((word) => !/\d/.test(word));
}

/** Pairs of neighbouring words, since any two texts have many single words in common. */
function pairsIn(lines: Line[]): Set<string> {
  const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);
  return new Set(lines.flatMap(({ text }) => pairsOf(wordsOf(text))));
}
