import type { Matches } from '../match.ts';
import { CLUTTER, type PreparedPage, repeatsAbove } from '../prepared-page.ts';
import type { Ranking, SummaryMethod } from '../ranking.ts';
import { clauseCuts, phraseCut } from './cuts.ts';
import { featureRows } from './features.ts';
import type { SummaryModel } from './model.ts';
import { byWorth, outlineAndOpening } from './order.ts';
import { readSignals } from './signals.ts';

/** The most words of a heading that has none of the query's words, and of one that has. */
const LONGEST_PLAIN_HEADING = 8;
const LONGEST_HEADING = 20;
/** Clutter shows only if it scores this share of the page's best. It never merely fills a summary. */
const RESCUE_SHARE = 0.3;

/** A heading is needed if it is the nearest or tells that one from its twins. Any other must add a query word. */
function earnsItsWords(page: PreparedPage, { loose, inTitle }: Matches, heading: number, isNeeded: boolean): boolean {
  const isAsked = (loose[heading] & (isNeeded ? -1 : ~inTitle)) !== 0;
  const longest = isAsked ? LONGEST_HEADING : isNeeded ? LONGEST_PLAIN_HEADING : 0;
  return page.passages.words[heading] <= longest && !repeatsAbove(page, heading);
}

function rankByModel(page: PreparedPage, matches: Matches, { trees, rarity }: SummaryModel): Ranking {
  const signals = readSignals(page, matches, rarity);
  const { candidates, rest } = signals;
  const rows = featureRows(page, matches, signals);
  const scores = new Float32Array(page.count);
  trees.predict(rows, candidates.length).forEach((score, row) => (scores[candidates[row]] = score));
  const headingCost = (heading: number): number =>
    earnsItsWords(page, matches, heading, true) ? page.passages.words[heading] : 0;
  function* order(): Generator<number> {
    const { flags } = page.passages;
    const least = RESCUE_SHARE * Math.max(...candidates.map((passage) => scores[passage]));
    const kept = candidates.filter(
      (passage) => (!(flags[passage] & CLUTTER) || scores[passage] >= least) && !repeatsAbove(page, passage),
    );
    yield* byWorth(page, kept, scores, { headingCost, wordsOf: matches.exact, cover: signals.byLanguage });
    for (const passage of rest) if (!(flags[passage] & CLUTTER)) yield passage;
  }
  return {
    order: order(),
    scores,
    reasons(passage) {
      const row = candidates.indexOf(passage);
      if (row < 0) return [{ name: 'formula', value: signals.rough[passage] }];
      return trees
        .contributions(rows, row)
        .map(({ feature, contribution }) => ({ name: feature, value: contribution }));
    },
  };
}

function rankByPlace(page: PreparedPage): Ranking {
  const { order, scores } = outlineAndOpening(page);
  return { order, scores, reasons: (passage) => [{ name: 'opens the page or a section', value: scores[passage] }] };
}

export function treeMethod(modelAt: (path?: string) => SummaryModel): SummaryMethod {
  return {
    description: 'A learned score, with the headings that earn their words',
    rank: (page, matches, path) =>
      matches.inPage === 0 ? rankByPlace(page) : rankByModel(page, matches, modelAt(path)),
    showsHeading: earnsItsWords,
    cuts: clauseCuts,
    terseCut: phraseCut,
    bringsContext: true,
  };
}
