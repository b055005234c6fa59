import { splitQuery } from '../../analysis/text/query.ts';
import { termsOf } from '../../analysis/text/tokens.ts';
import { readOperators } from '../operators.ts';
import { RESULTS_PER_PAGE } from '../providers/limits.ts';
import type { SearchRequest, TimeRange } from '../types.ts';
import { MAX_QUERY_PARTS } from './limits.ts';
import type { Field } from './types.ts';

/** What a word is worth in each field, and two of the query's words close together. */
export const WORD_WEIGHTS = { title: 1.2, headings: 0.6, text: 1.5 } satisfies Partial<Record<Field, number>>;
export const PAIR_WEIGHTS = { title: 0.6, headings: 0.6, text: 0.7 } satisfies typeof WORD_WEIGHTS;

/** How many other words may stand between a pair. */
export const PAIR_GAP = 2;

const COMPOUND = /\w+(?:(?:[-./]|::)\w+)+/g;

const DAYS: Record<TimeRange, number> = { day: 1, week: 7, month: 31, year: 366 };

/** A search of a collection. Each word and phrase is a run of terms with spaces between them. */
export interface CollectionQuery {
  /** Without stop words, unless there is nothing else. Each is a list of its spellings, the typed one first. */
  words: string[][];
  /** How many of the words a page should have. Those with fewer only fill the first page of results. */
  needed: number;
  /** Words that follow each other in the query. */
  pairs: [string, string][];
  /** A stop word with its neighbour. In a title or heading, as in "for loop" or "WITH queries", it is a name. */
  names: string[];
  /** What is worth more in just this order: `f-string`, `os.path`, or all of a short query that has a stop word. */
  runs: string[];
  phrases: string[];
  excluded: string[];
  sites: string[];
  excludedSites: string[];
  language?: string;
  since?: number;
  offset: number;
}

export function collectionQuery({ query, page = 1, language, timeRange }: SearchRequest): CollectionQuery {
  const operators = readOperators(query);
  const typed = splitQuery(operators.text).map((word) => ({ ...word, terms: word.terms.join(' ') }));
  const telling = typed.some((word) => !word.stop) ? typed.filter((word) => !word.stop) : typed;
  const words = few(telling.map((word) => word.terms));
  const runsOf = (texts: string[]): string[] => few(texts.map((text) => termsOf(text).join(' ')));
  // Those who type "back up" or "file name" also mean pages that say "backup" or "filename".
  const joinings = typed.slice(1).flatMap((second, at) => {
    const first = typed[at];
    const mayJoin = !first.stop && /^[a-z]{2,} [a-z]{2,}$/i.test(`${first.text} ${second.text}`);
    return mayJoin ? [{ parts: [first.terms, second.terms], joined: termsOf(first.text + second.text)[0] }] : [];
  });
  const joinedFrom = (word: string): string[] =>
    joinings.flatMap(({ parts, joined }) => (parts.includes(word) ? joined : []));
  return {
    words: words.map((word) => few([word, ...joinedFrom(word)])),
    // A longer query is often a question, some of whose words the answer does not use.
    needed: / OR /.test(operators.text) ? 1 : words.length - Math.ceil((words.length - 2) / 3),
    pairs: words.slice(1).map((word, at) => [words[at], word]),
    names: few(
      typed.slice(1).map((word, at) => (word.stop || typed[at].stop ? `${typed[at].terms} ${word.terms}` : '')),
    ),
    runs: runsOf([
      ...(operators.text.match(COMPOUND) ?? []),
      typed.length <= 3 && telling.length < typed.length ? operators.text : '',
    ]),
    phrases: runsOf(operators.phrases),
    excluded: runsOf(operators.excluded),
    sites: few(operators.sites),
    excludedSites: few(operators.excludedSites),
    language: language?.split('-')[0].toLowerCase() || undefined,
    since: timeRange && Date.now() - DAYS[timeRange] * 86_400_000,
    offset: (page - 1) * RESULTS_PER_PAGE,
  };
}

/** `site:` alone lists a site's pages; `-word` alone asks for nothing. */
export function asksForNothing({ words, sites }: CollectionQuery): boolean {
  return words.length === 0 && sites.length === 0;
}

function few(parts: string[]): string[] {
  return [...new Set(parts)].filter(Boolean).slice(0, MAX_QUERY_PARTS);
}
