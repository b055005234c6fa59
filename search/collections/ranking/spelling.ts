import { splitQuery } from '../../../analysis/text/query.ts';
import { termsOf } from '../../../analysis/text/tokens.ts';
import { readOperators } from '../../operators.ts';
import { MAX_CORRECTIONS, MAX_QUERY_PARTS } from '../limits.ts';
import { SPELLED_WORD, WRITTEN_WORD } from '../searchable.ts';
import { runOf } from './query.ts';
import { addedUp, type Scope } from './scope.ts';

/** A word of this length may have two slips. One of three letters is corrected only beside a word that fits. */
const LONG_WORD = 8;
const SHORTEST_ALONE = 4;
const SHORTEST_PART = 3;

/** How many slips it counts for that a word was left unfinished, like `pg_stat_act`. */
const UNFINISHED = 1.5;

/** The natural logarithm of how unlikely one slip is, and how many guesses are tried beside the other words. */
const SLIP_COST = 6;
const GUESSES = 5;

/** A word in so few pages may be an author's slip, if a near word is in so many times as many. */
const STRAY_PAGES = 2;
const STRAY_RATIO = 10;

/** The query with each word that no page has replaced by the likeliest that some do, or nothing if none is replaced. */
export function correct(scope: Scope, query: string): Promise<string | undefined> {
  return respell(scope, query, 0);
}

/** The same for stray words too. Such a word may as well be a rare name, so this is only ever offered. */
export function commonerSpelling(scope: Scope, query: string): Promise<string | undefined> {
  return respell(scope, query, STRAY_PAGES);
}

/** Replaces words that at most so many pages have. What is in quotes or after an operator stays as it is. */
async function respell(scope: Scope, query: string, mostPages: number): Promise<string | undefined> {
  const { text, phrases, excluded, sites, excludedSites } = readOperators(query);
  const wordsIn = (some: string): string[] => some.toLowerCase().match(WRITTEN_WORD) ?? [];
  const bangs = text.match(/(?<!\S)!\S+/g) ?? [];
  const fixed = new Set(wordsIn([...bangs, ...phrases, ...excluded, ...sites, ...excludedSites].join(' ')));
  const typed = wordsIn(text).slice(0, MAX_QUERY_PARTS);
  const rare = await rareAmong(
    scope,
    [...new Set(typed)].filter((word) => SPELLED_WORD.test(word) && !fixed.has(word) && !isStopWord(word)),
    mostPages,
  );
  const corrections = new Map<string, string>();
  for (const [word, pages] of [...rare].slice(0, MAX_CORRECTIONS)) {
    const at = typed.indexOf(word);
    const [before, after] = [typed[at - 1], typed[at + 1]].map((other) => (rare.has(other) ? '' : other));
    const others = typed.filter((other) => !rare.has(other));
    const fewestPages = Math.max(1, pages * STRAY_RATIO);
    const better =
      (await likeliest(scope, word, fewestPages, { before, after, others })) ??
      (pages === 0 && (await parted(scope, word)));
    if (better) corrections.set(word, better);
  }
  if (corrections.size === 0) return undefined;
  return query.replace(WRITTEN_WORD, (word) => inCaseOf(word, corrections.get(word.toLowerCase())));
}

function isStopWord(word: string): boolean {
  return splitQuery(word).every(({ stop }) => stop);
}

/** Those that at most so many pages have, in any inflection or even outside their main content, with their counts. */
async function rareAmong(scope: Scope, words: string[], mostPages: number): Promise<Map<string, number>> {
  const spelled = await addedUp(scope, words, (index) => index.pagesWithWords(words));
  const rest = words.filter((_, at) => spelled[at] <= mostPages);
  const inflected = await addedUp(scope, rest, (index) => index.pagesWithRuns(rest.map((word) => [runIn(word)])));
  const counts = rest.map((word, at) => [word, Math.max(inflected[at], spelled[words.indexOf(word)])] as const);
  // One with a digit, like `row6`, is a name.
  return new Map(counts.filter(([word, pages]) => pages <= (/\d/.test(word) ? 0 : mostPages)));
}

function runIn(text: string): string {
  return termsOf(text).join(' ');
}

/** The guess with the fewest slips, unless another is far commoner or goes far better with the other words. */
async function likeliest(
  scope: Scope,
  word: string,
  fewestPages: number,
  { before = '', after = '', others }: { before?: string; after?: string; others: string[] },
): Promise<string | undefined> {
  const offered = await Promise.all(scope.map(({ index }) => index.wordsLike(word)));
  const near = [...new Set(offered.flat().filter((guess) => slipsBetween(word, guess) < Infinity))];
  const pages = await addedUp(scope, near, (index) => index.pagesWithWords(near));
  const guesses = near
    .map((guess, at) => ({ guess, odds: Math.log(pages[at]) / 2 - SLIP_COST * slipsBetween(word, guess) }))
    .filter((_, at) => pages[at] >= fewestPages)
    .sort((a, b) => b.odds - a.odds || (a.guess < b.guess ? -1 : 1))
    .slice(0, GUESSES);
  const company = splitQuery(others.join(' ')).flatMap((other) => (other.stop ? [] : runOf(other)));
  if (company.length === 0) return word.length < SHORTEST_ALONE ? undefined : guesses[0]?.guess;

  const lists = guesses.flatMap(({ guess }) => [
    [runIn(before ? `${before} ${guess}` : `${guess} ${after}`)],
    [runIn(guess), ...company],
  ]);
  const counts = await addedUp(scope, lists, (index) => index.pagesWithRuns(lists));
  const fitted = guesses.flatMap(({ guess, odds }, at) => {
    const [beside, together] = [before || after ? counts[2 * at] : 0, counts[2 * at + 1]];
    if (word.length < SHORTEST_ALONE && beside === 0) return [];
    return { guess, odds: odds + Math.log(1 + 20 * beside) + Math.log(1 + 5 * together) / 2 };
  });
  return fitted.sort((a, b) => b.odds - a.odds)[0]?.guess;
}

/** The two words that it runs together, as `cherrypick` does, if some page has them side by side. */
async function parted(scope: Scope, word: string): Promise<string | undefined> {
  const cuts = Array.from({ length: word.length - 2 * SHORTEST_PART + 1 }, (_, at) => at + SHORTEST_PART);
  const pairs = cuts.map((cut) => `${word.slice(0, cut)} ${word.slice(cut)}`);
  const pages = await addedUp(scope, pairs, (index) => index.pagesWithRuns(pairs.map((pair) => [runIn(pair)])));
  return pages.some(Boolean) ? pairs[pages.indexOf(Math.max(...pages))] : undefined;
}

/** Infinity if the one cannot be taken for the other. */
function slipsBetween(typed: string, meant: string): number {
  const slips = editDistance(typed, meant, typed.length >= LONG_WORD ? 2 : 1);
  const unfinished = typed.length >= SHORTEST_ALONE && meant.startsWith(typed) ? UNFINISHED : Infinity;
  // Numbers that differ, as in `sha256` and `sha255`, are meant to.
  const isOtherNumber = slips < Infinity && typed.replace(/\d/g, '0') === meant.replace(/\d/g, '0');
  return Math.min(isOtherNumber ? Infinity : slips, unfinished);
}

/**
 * How many letters must be added, dropped, changed or swapped with a neighbour, or Infinity if more than `most`. Each
 * kind of slip is tried at the first difference, so the thousands of words that are far off are given up quickly.
 */
export function editDistance(a: string, b: string, most: number, i: number = 0, j: number = 0): number {
  for (; i < a.length && a[i] === b[j]; i++) j++;
  const surplus = Math.abs(a.length - i - (b.length - j));
  if (surplus > most) return Infinity;
  if (i === a.length || j === b.length) return surplus;
  if (most === 0) return Infinity;
  const isSwap = a[i] === b[j + 1] && a[i + 1] === b[j];
  const rest = Math.min(
    editDistance(a, b, most - 1, i + 1, j),
    editDistance(a, b, most - 1, i, j + 1),
    editDistance(a, b, most - 1, i + 1, j + 1),
    isSwap ? editDistance(a, b, most - 1, i + 2, j + 2) : Infinity,
  );
  return 1 + rest;
}

function inCaseOf(typed: string, correction: string | undefined): string {
  if (!correction) return typed;
  if (typed === typed.toUpperCase()) return correction.toUpperCase();
  return typed[0] === typed[0].toLowerCase() ? correction : correction[0].toUpperCase() + correction.slice(1);
}
