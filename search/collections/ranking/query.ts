import { type QueryWord, splitQuery } from '../../../analysis/text/query.ts';
import { synonymsOf } from '../../../analysis/text/synonyms.ts';
import { termsOf } from '../../../analysis/text/tokens.ts';
import { readOperators } from '../../operators.ts';
import { RESULTS_PER_PAGE } from '../../providers/limits.ts';
import type { SearchRequest, TimeRange } from '../../types.ts';
import { MAX_QUERY_PARTS, SCORED_MATCHES } from '../limits.ts';
import { keyOf } from '../sections.ts';
import type { Field } from '../types.ts';

/** What a word is worth in each field, and two of the query's words close together, when candidates are chosen. */
export const WORD_WEIGHTS = { title: 0.8, headings: 0.6, text: 1.5, links: 0.5 };
const PAIR_WEIGHTS = { title: 0.4, headings: 0.5, text: 0.6 };

/** What it is worth that a page has a heading or a term which is the whole query, or one name in it. */
const NAME_WEIGHTS = { whole: 2, part: 0.7 };

/** How many other words may stand between a pair. */
export const PAIR_GAP = 2;

/** A query with this many telling words is taken for a question, whose answer may use few of them. */
export const QUESTION_WORDS = 4;

/** A word with this share of the query's rarity is enough by itself, as `netrc` is in "netrc module". */
const DECISIVE_SHARE = 0.8;

const DAYS: Record<TimeRange, number> = { day: 1, week: 7, month: 31, year: 366 };

/** Something that makes a page a better candidate. Each index scores it by BM25, and adds up the clauses. */
export interface Clause {
  field: Field;
  /** Runs of terms. Any of them will do, or with `near` both are needed, at most `PAIR_GAP` words apart. */
  runs: string[];
  near?: true;
  weight: number;
  /** The indexes of the query's words that it stands for. The rarer those are, the more it counts. */
  words: number[];
}

/** A search of a collection. Each word and phrase is a run of terms with spaces between them. */
export interface CollectionQuery {
  /** Without its operators. */
  text: string;
  /** Every word of that, in order. */
  typed: QueryWord[];
  /** Without stop words, unless there is nothing else. Each is a list of its spellings and synonyms, the typed one first. */
  words: string[][];
  /** A short query that starts or ends with a stop word, like `IS NULL` or "with statement", as one run of terms. */
  idiom?: string;
  /** How many of the words a page should have. Those with fewer only fill the first page of results. */
  needed: number;
  clauses: Clause[];
  phrases: string[];
  excluded: string[];
  sites: string[];
  excludedSites: string[];
  language?: string;
  since?: number;
  offset: number;
  limit: number;
}

export function collectionQuery(request: SearchRequest): CollectionQuery {
  const { query, page = 1, language, timeRange } = request;
  const limit = Math.min(request.limit ?? RESULTS_PER_PAGE, SCORED_MATCHES);
  const { text, ...operators } = readOperators(query);
  const typed = splitQuery(text);
  const words = spellingsOf(typed);
  const idiom = idiomOf(typed);
  const runsOf = (texts: string[]): string[] => few(texts.map((each) => termsOf(each).join(' ')));
  return {
    text,
    typed,
    words,
    idiom,
    needed: / OR /.test(text) || words.length >= QUESTION_WORDS ? 1 : Math.min(words.length, 2),
    clauses: [...wordClauses(words), ...nameClauses(text, words), ...idiomClauses(idiom, words)],
    phrases: runsOf(operators.phrases),
    excluded: runsOf(operators.excluded),
    sites: few(operators.sites),
    excludedSites: few(operators.excludedSites),
    language: language?.split('-')[0].toLowerCase() || undefined,
    since: timeRange && Date.now() - DAYS[timeRange] * 86_400_000,
    offset: (page - 1) * limit,
    limit,
  };
}

export function runOf({ terms }: QueryWord): string {
  return terms.join(' ');
}

function spellingsOf(typed: QueryWord[]): string[][] {
  const telling = typed.some((word) => !word.stop) ? typed.filter((word) => !word.stop) : typed;
  // Those who type "back up" or "file name" also mean pages that say "backup" or "filename".
  const joinings = typed.slice(1).flatMap((second, at) => {
    const first = typed[at];
    const mayJoin = !first.stop && /^[a-z]{2,} [a-z]{2,}$/i.test(`${first.text} ${second.text}`);
    return mayJoin ? [{ parts: [first, second].map(runOf), joined: termsOf(first.text + second.text)[0] }] : [];
  });
  const joinedFrom = (word: string): string[] =>
    joinings.flatMap(({ parts, joined }) => (parts.includes(word) ? joined : []));
  // A word alone is taken at its word, and one with capitals is a name.
  const synonymsFor = (run: string): string[] => {
    const word = telling.find((each) => runOf(each) === run)!;
    return telling.length > 1 && word.text === word.text.toLowerCase() ? synonymsOf(word) : [];
  };
  const words = few(telling.map(runOf));
  return words.map((word) =>
    few([word, ...joinedFrom(word), ...synonymsFor(word).filter((other) => !words.includes(other))]),
  );
}

function idiomOf(typed: QueryWord[]): string | undefined {
  const isShort = typed.length > 1 && typed.length < QUESTION_WORDS;
  return isShort && (typed[0].stop || typed.at(-1)!.stop) ? typed.map(runOf).join(' ') : undefined;
}

function idiomClauses(idiom: string | undefined, words: string[][]): Clause[] {
  if (!idiom) return [];
  const [first, ...rest] = idiom.split(' ');
  return inEach(PAIR_WEIGHTS, { runs: [first, rest.join(' ')], near: true, words: [...words.keys()] });
}

function inEach(weights: Partial<Record<Field, number>>, clause: Omit<Clause, 'field' | 'weight'>): Clause[] {
  return Object.entries(weights).map(([field, weight]) => ({ ...clause, field: field as Field, weight }));
}

function wordClauses(words: string[][]): Clause[] {
  return words.flatMap((runs, at) => [
    ...inEach(WORD_WEIGHTS, { runs, words: [at] }),
    ...(at > 0 ? inEach(PAIR_WEIGHTS, { runs: [words[at - 1][0], runs[0]], near: true, words: [at - 1, at] }) : []),
  ]);
}

function nameClauses(text: string, words: string[][]): Clause[] {
  const clauseFor = (name: string, weight: number): Clause[] => {
    const runs = new Set(splitQuery(name).map(runOf));
    const named = words.flatMap(([run], at) => (runs.has(run) ? at : []));
    const key = keyOf(name);
    return key && named.length > 0
      ? [{ field: 'names', runs: [key], weight: weight * named.length, words: named }]
      : [];
  };
  const parts = few(text.split(/\s+/));
  return [
    ...clauseFor(text, NAME_WEIGHTS.whole),
    ...(parts.length > 1 ? parts.flatMap((part) => clauseFor(part, NAME_WEIGHTS.part)) : []),
  ];
}

/** `site:` alone lists a site's pages; `-word` alone asks for nothing. */
export function asksForNothing({ words, sites }: CollectionQuery): boolean {
  return words.length === 0 && sites.length === 0;
}

/** A word's inverse document frequency. It stays above zero for a word in most pages, as many are in one manual. */
export function rarityOf(pagesWithWord: number, pages: number): number {
  return Math.log(1.2 + Math.max(0, pages - pagesWithWord + 0.5) / (pagesWithWord + 0.5));
}

/** The index of the word that a page needs no other beside, or -1. */
export function decisiveWord(pagesWithWord: number[], pages: number): number {
  const rarities = pagesWithWord.map((count) => (count > 0 ? rarityOf(count, pages) : 0));
  const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
  return rarities.findIndex((rarity) => rarity > DECISIVE_SHARE * total);
}

function few(parts: string[]): string[] {
  return [...new Set(parts)].filter(Boolean).slice(0, MAX_QUERY_PARTS);
}
