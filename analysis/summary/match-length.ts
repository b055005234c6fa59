import { chooseFrom } from '../../files/input-error.ts';
import { DEFAULT_SUMMARY_METHOD, SUMMARY_METHODS } from './methods.ts';
import { nodesInOrder } from './plain-text.ts';
import type { PreparedPage } from './prepared-page.ts';
import type { SummaryMethod } from './ranking.ts';
import { summarizeBy } from './summarize.ts';
import type { Summary, SummaryOptions } from './types.ts';

/** The share of its target by which a matched length may miss. */
export const LENGTH_TOLERANCE = 0.1;

/** A summary ends at a sentence, so it falls short of its budget. A larger one may come nearer. */
const BUDGET_STRETCHES = [1, 1.04, 1.08, 1.15, 1.25, 1.5];

/** How many of the last places of the ranking may give way, one at a time. */
const PLACES_TO_SKIP = 12;

function skipping(method: SummaryMethod, place: number): SummaryMethod {
  return {
    ...method,
    rank(...given) {
      const ranking = method.rank(...given);
      return { ...ranking, order: [...ranking.order].toSpliced(place, 1) };
    },
  };
}

/** The summary nearest to `words`, from either side, as a control for another summary of that length. */
export function summarizeToLength(prepared: PreparedPage, options: SummaryOptions & { words: number }): Summary {
  const method = chooseFrom(SUMMARY_METHODS, options.method ?? DEFAULT_SUMMARY_METHOD, 'summary method');
  const miss = ({ words }: Summary): number => Math.abs(words - options.words);
  const nearest = (summaries: Summary[]): Summary => summaries.sort((a, b) => miss(a) - miss(b))[0];
  const stretched = (by: SummaryMethod): Summary[] =>
    BUDGET_STRETCHES.map((stretch) => summarizeBy(by, prepared, { ...options, words: options.words * stretch }));

  let best = nearest(stretched(method));
  // Where one long sentence straddles the length, it gives way to the next, or else one of the weakest before it does.
  const last = [...nodesInOrder(best.sections)].length;
  for (let place = last; place >= Math.max(0, last - PLACES_TO_SKIP); place--) {
    if (miss(best) <= LENGTH_TOLERANCE * options.words) break;
    best = nearest([best, ...stretched(skipping(method, place))]);
  }
  return best;
}
