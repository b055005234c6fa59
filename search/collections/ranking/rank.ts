import { unpackAnalysis } from '../../../analysis/formats/stored.ts';
import type { Fault } from '../../providers/types.ts';
import type { SearchRequest } from '../../types.ts';
import { MAX_READ_BYTES, MAX_READ_PAGES, MIN_READ_PAGES, SCORED_MATCHES } from '../limits.ts';
import { type Inbound, unpackInbound } from '../links.ts';
import { htmlBeside } from '../names.ts';
import { type Section, type SectionedPage, sectionsOf, unpack } from '../sections.ts';
import { evidenceOf } from './evidence.ts';
import { feedbackGains } from './feedback.ts';
import { Matcher } from './matcher.ts';
import { asksForNothing, type CollectionQuery, collectionQuery, QUESTION_WORDS, rarityOf } from './query.ts';
import { addedUp, type Candidate, type Index, type Scope } from './scope.ts';
import { companyOf, scorePage } from './score.ts';
import { correct } from './spelling.ts';

export interface RankedPage extends Candidate {
  collection: string;
  /** Its sections and the best of them, if it is among the pages that were read. */
  reading?: { sections: Section[]; section: number; named: boolean };
}

export interface Ranking {
  /** One page of results. Their scores never rise. */
  pages: RankedPage[];
  hasMore: boolean;
  correctedQuery?: string;
  fault?: Fault;
}

export interface ReadPage {
  page: SectionedPage;
  inbound: Inbound;
}

/**
 * The plan of every search. Mistyped words are corrected; each collection's index chooses candidates by its fields;
 * the best of those are read and scored section by section; and a question's are scored again by feedback.
 */
export async function rank(scope: Scope, request: SearchRequest): Promise<Ranking> {
  const correctedQuery = request.asTyped ? undefined : await correct(scope, request.query);
  const query = collectionQuery({ ...request, query: correctedQuery ?? request.query });
  if (asksForNothing(query) || query.offset >= SCORED_MATCHES) return { pages: [], hasMore: false };
  const end = query.offset + query.limit;
  const wanted = Math.min(Math.max(MAX_READ_PAGES, end + 1), SCORED_MATCHES);
  const answers = await Promise.all(scope.map(({ index }) => index.candidates(query, wanted)));
  const candidates = inTurns(
    answers.map(({ found }, at) => found.map((each) => ({ ...each, collection: scope[at].collection }))),
  );

  const pages = answers.reduce((sum, answer) => sum + answer.pages, 0);
  const rarities = query.words.map((_, word) =>
    rarityOf(
      answers.reduce((sum, answer) => sum + answer.pagesWithWord[word], 0),
      pages,
    ),
  );
  const toRead = query.words.length > 0 && request.ranking !== 'bm25' ? countToRead(candidates, scope.length) : 0;
  const read = await scoreBySections(scope, candidates.slice(0, toRead), { query, rarities, pages });
  const all = [...withoutSources(read), ...candidates.slice(toRead)].sort(
    (a, b) => Number(a.partial) - Number(b.partial),
  );
  const kept = all.filter(({ partial }, at) => at < SCORED_MATCHES && (!partial || at < query.limit));
  return {
    pages: withFallingScores(kept).slice(query.offset, end),
    hasMore: kept.length > end,
    correctedQuery,
    fault: answers.find(({ fault }) => fault)?.fault,
  };
}

/** The first of each list, then the second of each, and so on, with the partial ones last. */
function inTurns(lists: RankedPage[][]): RankedPage[] {
  const turns = lists.flatMap((list) => list.map((page, turn) => ({ page, turn })));
  turns.sort((a, b) => Number(a.page.partial) - Number(b.page.partial) || a.turn - b.turn);
  const hashes = new Set<string>();
  return turns.flatMap(({ page }) => (hashes.size < hashes.add(page.hash).size ? page : []));
}

/** It does not depend on which page of results is asked for, so that those never overlap. */
function countToRead(candidates: Candidate[], collections: number): number {
  const fewest = MIN_READ_PAGES + 3 * (collections - 1);
  let bytes = 0;
  const tooMany = candidates.findIndex(
    ({ size }, at) => at >= MAX_READ_PAGES || ((bytes += size) > MAX_READ_BYTES && at >= fewest),
  );
  return tooMany < 0 ? candidates.length : tooMany;
}

async function scoreBySections(
  scope: Scope,
  candidates: RankedPage[],
  { query, rarities, pages }: { query: CollectionQuery; rarities: number[]; pages: number },
): Promise<RankedPage[]> {
  const stored = await fromEach(scope, candidates, readPages);
  const read = candidates.flatMap((candidate, at) => (stored[at] ? { candidate, ...stored[at] } : []));
  if (read.length === 0) return [];
  const matcher = new Matcher(query, rarities);
  const evidence = read.map(({ page, inbound }) => evidenceOf(page, inbound, matcher));
  const company = companyOf(evidence);
  const scores = evidence.map((page) => scorePage(page, matcher, company));
  if (query.words.length >= QUESTION_WORDS) {
    const passages = scores.map(({ score, section }, at) => {
      const { label, text } = read[at].page.sections[section];
      return { score, text: `${label}\n${text}` };
    });
    const gains = await feedbackGains(passages, pages, (words) =>
      addedUp(scope, words, (index) => index.pagesWithWords(words)),
    );
    gains.forEach((gain, at) => (scores[at].score += gain));
  }
  return scores
    .map(({ score, ...best }, at) => ({
      ...read[at].candidate,
      score,
      reading: { sections: read[at].page.sections, ...best },
    }))
    .sort((a, b) => b.score - a.score);
}

/** Some manuals ship each page's source beside it. A text with the name and title of an HTML page gives way to that. */
function withoutSources(pages: RankedPage[]): RankedPage[] {
  const nameOf = ({ collection, reading }: RankedPage, path: string): string =>
    `${collection}/${path} ${reading!.sections[0].label}`;
  const byName = new Map(pages.map((page) => [nameOf(page, page.path), page]));
  const scores = new Map<RankedPage, number>();
  for (const page of pages) {
    const shown = byName.get(nameOf(page, htmlBeside(page.path))) ?? page;
    scores.set(shown, scores.get(shown) ?? page.score);
  }
  return [...scores].map(([page, score]) => ({ ...page, score }));
}

/** Asks each collection once about its share of the pages, and gives the answers in the pages' order. */
export async function fromEach<T>(
  scope: Scope,
  pages: { collection: string; path: string }[],
  ask: (index: Index, paths: string[]) => T[] | Promise<T[]>,
): Promise<T[]> {
  const answers: T[] = [];
  await Promise.all(
    scope.map(async ({ collection, index }) => {
      const places = pages.flatMap((page, at) => (page.collection === collection ? at : []));
      const paths = places.map((at) => pages[at].path);
      if (paths.length > 0) (await ask(index, paths)).forEach((answer, at) => (answers[places[at]] = answer));
    }),
  );
  return answers;
}

export async function readPages(index: Index, paths: string[]): Promise<(ReadPage | undefined)[]> {
  const stored = await index.sections(paths);
  const unsectioned = paths.filter((_, at) => stored[at] && !stored[at].sections);
  const analysed = unsectioned.length > 0 ? await index.pages(unsectioned, true) : [];
  return stored.map((each) => {
    if (!each) return undefined;
    const inbound = unpackInbound(each.inbound);
    if (each.sections) return { page: unpack<SectionedPage>(each.sections), inbound };
    const old = analysed.shift();
    return old && { page: sectionsOf(unpackAnalysis(old.analysis!), old.title), inbound };
  });
}

/** Where the list goes on with scores on another scale, those are scaled to go on from the last. */
function withFallingScores(pages: RankedPage[]): RankedPage[] {
  let [last, scale] = [Infinity, 1];
  return pages.map((page, at) => {
    const before = pages[at - 1];
    if (before && (before.partial !== page.partial || !before.reading !== !page.reading))
      scale = page.score > 0 ? (0.9 * last) / page.score : 1;
    last = Math.min(last, page.score * scale);
    return { ...page, score: last };
  });
}
