import { termsOf } from '../../text/tokens.ts';
import { type Matches, indexOfTerm } from '../match.ts';
import {
  BACK_MATTER,
  CLUTTER,
  HEADING,
  type PreparedPage,
  TERM,
  isNumber,
  isSentence,
  textOf,
} from '../prepared-page.ts';
import { Asks } from '../question.ts';
import type { Covers } from './rarity.ts';

// A query that is only the name of the page, of a section or of a term asks what that thing is.

/** "Is" and "are", in the languages that put them between a thing and what it is. */
const COPULAS: Readonly<Record<string, string>> = {
  en: 'is are was refers means',
  de: 'ist sind war bezeichnet',
  fr: 'est sont désigne',
  es: 'es son fue',
  pt: 'é são foi',
  it: 'è sono',
  nl: 'is zijn was',
  sv: 'är var',
  da: 'er var',
  no: 'er var',
  pl: 'to jest',
  ro: 'este sunt',
  ru: 'это является',
  el: 'είναι ήταν',
  id: 'adalah merupakan',
  vi: 'là',
  ar: 'هو هي',
  he: 'הוא היא',
  zh: '是',
  ja: 'は',
};
const OTHER_NAME = /^.{0,80}\b(?:known as|called|formerly|officially|abbreviated)\b/;
const MAX_NAME_LENGTH = 5;
const MAX_SUBJECT_LENGTH = 25;
/** A page says what its subject is within so many sentences, or not at all. */
const MAX_OPENING_SENTENCES = 12;
/** A heading is named if it and the title have this share of the query. */
const NAMED_SHARE = 0.75;

/** Gives the query's words that come before a passage's "is", or -1 if it has none. */
export type SubjectOf = (passage: number) => number;

export function subjectsIn(page: PreparedPage, { ofToken }: Matches): SubjectOf {
  const { tokens, passages, language } = page;
  const copulas = termsOf(COPULAS[language || 'en'] ?? '', language).map((term) => indexOfTerm(page, term));
  return (passage) => {
    const end = Math.min(passages.endToken[passage], passages.firstToken[passage] + MAX_SUBJECT_LENGTH);
    for (let at = passages.firstToken[passage], words = 0; at < end; words |= ofToken[at++]) {
      if (copulas.includes(tokens[at] >> 1)) return words;
    }
    return -1;
  };
}

/** The share of the telling words in a range of tokens that the query has. */
export function shareInQuery(page: PreparedPage, { ofToken }: Matches, first: number, end: number): number {
  const { tokens } = page;
  let telling = 0;
  let asked = 0;
  for (let at = first; at < end; at++) {
    // A number in a heading is mostly its place or a version.
    if (ofToken[at] === 0 && (tokens[at] & 1 || isNumber(page, tokens[at]))) continue;
    telling++;
    if (ofToken[at] !== 0) asked++;
  }
  return asked / (telling || 1);
}

/**
 * `split` names `str.split`, though less well than the whole name does, and `Counter` names `counter` less well still.
 * `str.split` also names a plain `split` under the heading `str`.
 */
function namedTerm(
  { definitions, passages }: PreparedPage,
  { query, exact }: Matches,
  { sharp, topic }: Covers,
): number | undefined {
  const typed = query.split(/[\s(),?"`]+/);
  const lower = typed.map((word) => word.toLowerCase());
  const fitOf = (name: string, words: string[]): number =>
    words.includes(name)
      ? 2
      : Number(
          words.some((word) => name.endsWith(`.${word}`) || name.endsWith(`-${word}`) || word.endsWith(`.${name}`)),
        );
  let best: { heading?: number; fit: number } = { fit: 0 };
  for (const { name, heading } of definitions) {
    if (exact[heading] === 0) continue;
    const share = sharp(exact[heading] | (exact[passages.parent[heading]] ?? 0) | topic);
    const fit = share < NAMED_SHARE ? 0 : share * (fitOf(name, typed) + fitOf(name.toLowerCase(), lower));
    if (fit > best.fit) best = { heading, fit };
  }
  return best.heading;
}

/** What a term's entry says first. It may be no whole sentence, and further names of the term may come before it. */
function entryOf(page: PreparedPage, term: number): number | undefined {
  const text = page.passages.flags.findIndex(
    (flags, passage) => passage > term && !(flags & (HEADING | CLUTTER | BACK_MATTER)),
  );
  return sentencesAfter(page, term)[0] ?? (text < 0 ? undefined : text);
}

function namedHeading(page: PreparedPage, matches: Matches, { sharp, topic }: Covers): number | undefined {
  const { flags, block, firstToken, endToken } = page.passages;
  const { exact, inTitle } = matches;
  for (let passage = 0; passage < page.count; passage++) {
    if (!(exact[passage] & ~inTitle) || flags[passage] & (CLUTTER | BACK_MATTER)) continue;
    if (!(flags[passage] & HEADING) && block[passage] !== TERM) continue;
    const isWhole = shareInQuery(page, matches, firstToken[passage], endToken[passage]) === 1;
    if (isWhole && sharp(exact[passage] | topic) >= NAMED_SHARE) return passage;
  }
  return undefined;
}

/** The first few sentences after a heading or a term, or from the top, up to where that section ends. */
function sentencesAfter(page: PreparedPage, heading: number): number[] {
  const { flags, parent } = page.passages;
  const sentences: number[] = [];
  for (let passage = heading + 1; passage < page.count && sentences.length < MAX_OPENING_SENTENCES; passage++) {
    if (flags[passage] & HEADING && parent[passage] < heading && passage > heading + 1) break;
    if (!(flags[passage] & (CLUTTER | BACK_MATTER | HEADING)) && isSentence(page, passage)) sentences.push(passage);
  }
  return sentences;
}

/** The query's words that the page's opening gives as its subject, as in "Skarvik, also known as Cormorant Bay, is". */
export function otherNames(page: PreparedPage, subjectOf: SubjectOf): number {
  const { tokens, passages, firstTitleToken, endHeadlineToken } = page;
  if (endHeadlineToken - firstTitleToken > MAX_NAME_LENGTH) return 0;
  const opening = sentencesAfter(page, -1).find(
    (passage) => tokens[passages.firstToken[passage]] === tokens[firstTitleToken] && subjectOf(passage) >= 0,
  );
  return opening !== undefined && OTHER_NAME.test(textOf(page, opening)) ? subjectOf(opening) : 0;
}

/** The sentence that says what the query names, if it names anything. */
export function definingSentence(
  page: PreparedPage,
  matches: Matches,
  covers: Covers,
  subjectOf: SubjectOf,
): number | undefined {
  const { asks, ofToken, exact } = matches;
  if (asks & ~Asks.meaning || page.posts.some(({ role }) => role === 'reply')) return undefined;
  const term = namedTerm(page, matches, covers);
  if (term !== undefined) return entryOf(page, term);
  const heading = namedHeading(page, matches, covers);
  if (heading !== undefined) return sentencesAfter(page, heading)[0];

  const { firstTitleToken, endHeadlineToken } = page;
  const inHeadline = ofToken.subarray(firstTitleToken, endHeadlineToken).reduce((all, words) => all | words, 0);
  const isAllAsked = matches.words.every((_, word) => (covers.topic | matches.framing) & (1 << word));
  if (!isAllAsked || inHeadline === 0) return undefined;
  const opening = sentencesAfter(page, -1);
  const defining = opening.find((passage) => (Math.max(0, subjectOf(passage)) & inHeadline) === inHeadline);
  const share = shareInQuery(page, matches, firstTitleToken, endHeadlineToken);
  if (defining !== undefined && (asks || share >= 1 / 2)) return defining;
  return share === 1 ? (opening.find((passage) => exact[passage] !== 0) ?? opening[0]) : undefined;
}
