import { type Span, scanTokens } from '../../text/tokens.ts';
import { countWords, endOfWords } from '../../text/words.ts';
import { clauseEnds, hasQualifier, opensWithPreamble } from '../clauses.ts';
import type { Matches } from '../match.ts';
import { BLOCKS, HEADING, type PageView, textOf } from '../prepared-page.ts';

const SHORTEST_CUT = 8;
const SHORTEST_REST = 3;
/** How many words a terse cut may give up to end at a phrase. */
const PHRASE_REACH = 4;

function isProse({ passages }: PageView, passage: number): boolean {
  const block = BLOCKS[passages.block[passage]];
  return block !== 'code' && block !== 'table-row' && !(passages.flags[passage] & HEADING);
}

/** Where the last of the query's words first comes, leaving aside those that the title has. */
function endOfMatch(page: PageView, { ofToken, exact, inTitle }: Matches, passage: number): number {
  let wanted = exact[passage] & ~inTitle || exact[passage] & -exact[passage];
  let token = page.passages.firstToken[passage];
  let found = 0;
  if (wanted === 0) return 0;
  scanTokens(textOf(page, passage), page.language, (_start, end) => {
    if (wanted & ofToken[token]) found = end;
    wanted &= ~ofToken[token++];
  });
  return found;
}

/** A sentence may end early at a clause, if neither its point, the query's words, a denial nor a condition is to come. */
export function clauseCuts(page: PageView, matches: Matches, passage: number): Span[] {
  const { start, end, words } = page.passages;
  const spans = [{ start: start[passage], end: end[passage] }];
  if (words[passage] < 2 * SHORTEST_CUT || !isProse(page, passage)) return spans;
  const text = textOf(page, passage);
  const ends = clauseEnds(text).slice(opensWithPreamble(text) ? 1 : 0);
  const matchEnd = ends.length > 0 ? endOfMatch(page, matches, passage) : 0;
  for (const cut of ends.reverse()) {
    const kept = countWords(text, 0, cut);
    if (kept < SHORTEST_CUT || cut < matchEnd || hasQualifier(text.slice(cut))) break;
    if (words[passage] - kept >= SHORTEST_REST) spans.unshift({ start: start[passage], end: start[passage] + cut });
  }
  return spans;
}

/** Where a sentence can end within so many words when no clause does: after a phrase, and again losing no "not". */
export function phraseCut(page: PageView, passage: number, words: number): number | undefined {
  if (!isProse(page, passage)) return undefined;
  const text = textOf(page, passage);
  const farthest = endOfWords(text, 0, text.length, words);
  let cut = 0;
  let endOfTelling = 0;
  scanTokens(text, page.language, (start, end, { stop }) => {
    const parts = stop ? text[endOfTelling] === ' ' : /^[,;:，、；：]\D/.test(text.slice(endOfTelling, start + 1));
    if (parts && endOfTelling > 0 && endOfTelling <= farthest) cut = endOfTelling;
    endOfTelling = stop ? 0 : end;
  });
  if (countWords(text, 0, cut) < words - PHRASE_REACH || hasQualifier(text.slice(cut))) return undefined;
  return page.passages.start[passage] + cut;
}
