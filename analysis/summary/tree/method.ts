import type { Matches } from '../match.ts';
import { CLUTTER, type PreparedPage, repeatsAbove } from '../prepared-page.ts';
import { type Ranking, type SummaryMethod, byScore } from '../ranking.ts';
import type { SummaryOptions } from '../types.ts';
import { Answers } from './answers.ts';
import { clauseCuts, phraseCut } from './cuts.ts';
import { featureRows } from './features.ts';
import type { SummaryModel } from './model.ts';
import { byWorth, outlineAndOpening } from './order.ts';
import { rarityOf } from './rarity.ts';
import { type Stretch, saidBy, sectionAt } from './setting.ts';
import { type Signals, readSignals } from './signals.ts';

/** The most words of a heading that has none of the query's words, and of one that has. */
const MAX_PLAIN_HEADING_LENGTH = 8;
const MAX_HEADING_LENGTH = 20;
/** Clutter shows only if it scores this share of the page's best. It never merely fills a summary. */
const RESCUE_SHARE = 0.3;
/** What the snippet says keeps this share of its score. */
const SAID_SHARE = 0.2;

/** A heading is needed if it is the nearest or tells that one from its twins. Any other must add a query word. */
function earnsItsWords(page: PreparedPage, { loose, inTitle }: Matches, heading: number, isNeeded: boolean): boolean {
  const isAsked = (loose[heading] & (isNeeded ? -1 : ~inTitle)) !== 0;
  const longest = isAsked ? MAX_HEADING_LENGTH : isNeeded ? MAX_PLAIN_HEADING_LENGTH : 0;
  return page.passages.words[heading] <= longest && !repeatsAbove(page, heading);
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
  const scores = new Float32Array(page.count);
  for (let row = 0; row < candidates.length; row++) scores[candidates[row]] = predicted[row];
  const { gains } = new Answers(page, matches, signals, scores).favour();
  const scored = candidates.concat([...gains.keys()].filter((passage) => !candidates.includes(passage)));
  if (snippet) for (const passage of scored.filter(saidBy(snippet, page))) scores[passage] *= SAID_SHARE;
  return {
    order: inOrder(page, matches, signals, scores, scored, section),
    scores,
    weights: matches.words.map(({ terms }) => rarityOf(rarity, terms)),
    reasons(passage) {
      const row = candidates.indexOf(passage);
      const reasons =
        row < 0
          ? [{ name: 'formula', value: signals.rough[passage] }]
          : trees.contributions(rows, row).map(({ feature, contribution }) => ({ name: feature, value: contribution }));
      return gains.has(passage) ? [gains.get(passage)!, ...reasons] : reasons;
    },
  };
}

function rankByPlace(page: PreparedPage): Ranking {
  const { order, scores } = outlineAndOpening(page);
  return {
    order,
    scores: new Float32Array(page.count),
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
    cuts: clauseCuts,
    terseCut: phraseCut,
    bringsContext: true,
  };
}
