import { type Span, scanTokens } from '../../text/tokens.ts';
import { countWords, endOfWords } from '../../text/words.ts';
import { clauseEnds, hasQualifier, losesQualifier, opensWithVerb, opensWithPreamble } from '../clauses.ts';
import type { Matches } from '../match.ts';
import { CODE, HEADING, type PreparedPage, TABLE_ROW, textOf } from '../prepared-page.ts';

const SHORTEST_CUT = 8;
const SHORTEST_CLAUSE = 3;
/** How many words a terse cut may give up to end at a phrase. */
const PHRASE_REACH = 15;
const SHORTEST_PHRASE = 5;
const PAUSE = /^[,;:，、；：]\D/;

/** Languages whose denials clauses.ts knows as words, and whose verb does not wait for the sentence's end. */
const CUT_LANGUAGES = new Set(['', ...'en de fr es pt it nl sv da no ro pl ru uk el id vi zh ar he'.split(' ')]);

function mayCut({ passages, language }: PreparedPage, passage: number): boolean {
  const block = passages.block[passage];
  return block !== CODE && block !== TABLE_ROW && !(passages.flags[passage] & HEADING) && CUT_LANGUAGES.has(language);
}

/** Where the last of the query's words first comes, leaving aside those that the title has. */
function endOfMatch(page: PreparedPage, { ofToken, exact, inTitle }: Matches, passage: number): number {
  let wanted = exact[passage] & ~inTitle || exact[passage] & -exact[passage];
  const { ends, count } = scanTokens(textOf(page, passage), page.language);
  const first = page.passages.firstToken[passage];
  let token = 0;
  while (token < count - 1 && (wanted &= ~ofToken[first + token]) !== 0) token++;
  return ends[token];
}

/** A sentence may end early at a clause, if neither its point, the query's words, a denial nor a condition is to come. */
export function clauseCuts(page: PreparedPage, matches: Matches, passage: number): Span[] {
  const { start, end, words } = page.passages;
  const spans = [{ start: start[passage], end: end[passage] }];
  if (words[passage] < 2 * SHORTEST_CUT || !mayCut(page, passage)) return spans;
  const text = textOf(page, passage);
  const ends = clauseEnds(text).slice(opensWithPreamble(text) ? 1 : 0);
  const matchEnd = ends.length > 0 ? endOfMatch(page, matches, passage) : 0;
  for (let clause = ends.length - 1; clause >= 0; clause--) {
    const cut = ends[clause];
    const kept = countWords(text, 0, cut);
    const dropped = text.slice(cut, ends[clause + 1]);
    if (kept < SHORTEST_CUT || cut < matchEnd || hasQualifier(dropped, page.language) || opensWithVerb(dropped)) break;
    const last = text.slice(ends[clause - 1] ?? 0, cut);
    const isBetweenClauses =
      words[passage] - kept >= SHORTEST_CLAUSE && countWords(last) > SHORTEST_CLAUSE && !opensWithPreamble(last);
    if (isBetweenClauses) spans.unshift({ start: start[passage], end: start[passage] + cut });
  }
  return spans;
}

/** Where a sentence can end within so many words when no clause does: after a phrase, and again losing no "not". */
export function phraseCut(page: PreparedPage, passage: number, words: number): number | undefined {
  if (!mayCut(page, passage)) return undefined;
  const text = textOf(page, passage);
  const farthest = endOfWords(text, 0, text.length, words);
  let cut = 0;
  const { starts, ends, keys, count } = scanTokens(text, page.language);
  // A phrase ends with a telling word, before a stop word or a pause.
  for (let token = 0; token < count - 1 && ends[token] <= farthest; token++) {
    if (keys[token] & 1) continue;
    const end = ends[token];
    if (keys[token + 1] & 1 ? text[end] === ' ' : PAUSE.test(text.slice(end, starts[token + 1] + 1))) cut = end;
  }
  const isTooShort = countWords(text, 0, cut) < Math.max(SHORTEST_PHRASE, words - PHRASE_REACH);
  if (isTooShort || losesQualifier(text, cut, page.language)) return undefined;
  return page.passages.start[passage] + cut;
}
