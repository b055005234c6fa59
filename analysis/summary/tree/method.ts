import { scratch } from '../../scratch.ts';
import type { Matches } from '../match.ts';
import { CLUTTER, type PreparedPage, repeatsAbove } from '../prepared-page.ts';
import { type Ranking, type SummaryMethod, byScore } from '../ranking.ts';
import { fillAnyLength } from '../steps.ts';
import type { SummaryOptions } from '../types.ts';
import { Answers } from './answers.ts';
import { FEATURE_MEANINGS } from './feature-names.ts';
import { featureRows } from './features.ts';
import type { SummaryModel } from './model.ts';
import { byWorth, outlineAndOpening } from './order.ts';
import { coverBy } from './rarity.ts';
import { type Stretch, saidBy, sectionAt } from './setting.ts';
import { type Signals, readSignals } from './signals.ts';

/** The most words of a heading that has none of the query's words, and of one that has. */
const MAX_PLAIN_HEADING_LENGTH = 8;
const MAX_HEADING_LENGTH = 20;
/** A definition says little without its term, so a signature may be longer. */
const MAX_SIGNATURE_LENGTH = 30;
/** Clutter shows only if it scores this share of the page's best. It never merely fills a summary. */
const RESCUE_SHARE = 0.3;
/** For a query of so many words, a passage with none of them loses this much of the logarithm of its score. */
const LONG_QUERY = 5;
const WORDS_TRUST = 0.7;
/** What the snippet says keeps this share of its score, or of the best other passage's if that is less. */
const SAID_SHARE = 0.2;

/** A heading is needed if it is the nearest or tells that one from its twins. Any other must add a query word. */
function earnsItsWords(page: PreparedPage, { loose, inTitle }: Matches, heading: number, isNeeded: boolean): boolean {
  const isAsked = (loose[heading] & (isNeeded ? -1 : ~inTitle)) !== 0;
  const longest = isAsked ? MAX_HEADING_LENGTH : isNeeded ? MAX_PLAIN_HEADING_LENGTH : 0;
  const words = page.passages.words[heading];
  if (words <= longest) return !repeatsAbove(page, heading);
  return isNeeded && words <= MAX_SIGNATURE_LENGTH && page.definitions.some((term) => term.heading === heading);
}

function* inOrder(
  page: PreparedPage,
  matches: Matches,
  signals: Signals,
  scores: Float32Array,
  scored: number[],
  section: Stretch | undefined,
): Generator<number> {
  const { flags, words } = page.passages;
  const least = RESCUE_SHARE * scored.reduce((most, passage) => Math.max(most, scores[passage]), 0);
  const kept = scored.filter((passage) => !(flags[passage] & CLUTTER) || scores[passage] >= least);
  const news = kept.filter((passage) => !repeatsAbove(page, passage));
  const headingCost = (heading: number): number => (earnsItsWords(page, matches, heading, true) ? words[heading] : 0);
  const prices = { headingCost, wordsOf: matches.exact, cover: signals.byLanguage };
  const offered = news.length > 0 ? news : kept;
  const { first, end } = section ?? { first: 0, end: 0 };
  // The section's best passage leads, and nothing comes above it while there is more to show below.
  const [lead] = byWorth(
    page,
    offered.filter((passage) => passage >= first && passage < end),
    scores,
    prices,
  );
  if (lead !== undefined) yield lead;
  yield* byWorth(
    page,
    offered.filter((passage) => passage >= first),
    scores,
    prices,
  );
  yield* byWorth(
    page,
    offered.filter((passage) => passage < first),
    scores,
    prices,
  );
  const isScored = new Set(scored);
  yield* byScore(signals.showable, signals.rough).filter(
    (passage) => !(flags[passage] & CLUTTER) && !isScored.has(passage),
  );
}

/** Steps lead, in their order. The items of any other list follow the best passage that is not one of them. */
function* withList(list: number[], areSteps: boolean, order: Iterable<number>): Generator<number> {
  const waiting = [...list];
  if (areSteps) yield* waiting.splice(0);
  for (const passage of order) {
    if (list.includes(passage)) continue;
    yield passage;
    yield* waiting.splice(0);
  }
  yield* waiting;
}

/**
 * From 0 to 1: how likely the page is to answer at all. The model cannot tell, since it learns from pages that do. It
 * falls with the share of the query that the best passage and its surroundings lack.
 */
function fitOfPage({ words, framing }: Matches, { candidates, inLine, inPath, topic, rarities }: Signals): number {
  const share = coverBy(Float64Array.from(words, (_, word) => (framing & (1 << word) ? 0 : rarities[word])));
  return (
    candidates.reduce((most, passage) => Math.max(most, share(inLine[passage] | inPath[passage] | topic)), 0.1) ** 2
  );
}

/** The trees lean on the layout of the pages that they learned from. On any page, a long query's words say more. */
function trustWords({ words, exact, loose }: Matches, { candidates, byPage }: Signals, scores: Float32Array): void {
  const trust = WORDS_TRUST * Math.min(1, (words.length - 1) / (LONG_QUERY - 1));
  const matches = candidates.map((passage) => byPage(exact[passage]) + byPage(loose[passage]));
  const best = Math.max(...matches) || 1;
  candidates.forEach((passage, row) => (scores[passage] *= Math.exp(trust * (matches[row] / best - 1))));
}

function giveWay(said: number[], scored: number[], scores: Float32Array): void {
  const bestNews = Math.max(0, ...scored.filter((passage) => !said.includes(passage)).map((news) => scores[news]));
  for (const passage of said) scores[passage] = SAID_SHARE * Math.min(scores[passage], bestNews || Infinity);
}

function rankByModel(
  page: PreparedPage,
  matches: Matches,
  { trees, rarity }: SummaryModel,
  { snippet, startAt }: SummaryOptions,
): Ranking {
  const section = startAt ? sectionAt(page, startAt) : undefined;
  const signals = readSignals(page, matches, rarity, section);
  const { candidates } = signals;
  const rows = featureRows(page, matches, signals);
  const predicted = trees.predict(rows, candidates.length);
  const scores = scratch.floats(page.count);
  for (let row = 0; row < candidates.length; row++) scores[candidates[row]] = predicted[row];
  trustWords(matches, signals, scores);
  const { gains, list } = new Answers(page, matches, signals, scores).favour();
  const scored = candidates.concat([...gains.keys()].filter((passage) => !candidates.includes(passage)));
  const fit = fitOfPage(matches, signals);
  for (const passage of scored) scores[passage] *= fit;
  if (snippet) giveWay(scored.filter(saidBy(snippet, page)), scored, scores);
  return {
    order: withList(section ? [] : list, matches.asks !== 0, inOrder(page, matches, signals, scores, scored, section)),
    scores,
    weights: signals.rarities,
    reasons(passage) {
      const row = candidates.indexOf(passage);
      const reasons =
        row < 0
          ? [{ name: FEATURE_MEANINGS['formula against the best'], value: signals.rough[passage] }]
          : trees.contributions(rows, row).map(({ feature, contribution }) => ({
              name: FEATURE_MEANINGS[feature] ?? feature,
              value: contribution,
            }));
      return [...(gains.get(passage) ?? []), ...reasons];
    },
  };
}

function rankByPlace(page: PreparedPage): Ranking {
  const { order, scores } = outlineAndOpening(page);
  return {
    order,
    scores: scratch.floats(page.count),
    reasons: (passage) => [{ name: 'opens the page or a section', value: scores[passage] }],
  };
}

export function treeMethod(modelAt: (path?: string) => SummaryModel): SummaryMethod {
  return {
    description: 'A learned score, with the headings that earn their words',
    rank: (page, matches, options) =>
      matches.inPage === 0 ? rankByPlace(page) : rankByModel(page, matches, modelAt(options.model), options),
    takesModel: true,
    showsHeading: earnsItsWords,
    fill: fillAnyLength,
    bringsContext: true,
  };
}
