import type { Table } from '../../presentation/table.ts';
import { meanAgreement, type MeanAgreement } from './bcubed.ts';
import { ELEMENT_TYPES, type ElementType } from './score.ts';
import type { Outcome } from './tasks.ts';

export interface Result {
  label: string;
  /** One a page. */
  outcomes: Outcome[];
}

const MEASURES = { F: 'f', 'F*': 'fStar', P: 'precision', R: 'recall' } as const;

export function meanOf(outcomes: Outcome[], type: ElementType): MeanAgreement | undefined {
  const pages = outcomes.flatMap(({ scores }) => scores[type] ?? []);
  return pages.length ? meanAgreement(pages) : undefined;
}

/** The counterpart of table 2 in Kiesel et al.: four measures a method, for each type of element. */
export function resultsTable(results: Result[], notes: string[]): Table {
  const rows = results.flatMap(({ label, outcomes }) => {
    const means = ELEMENT_TYPES.map((type) => meanOf(outcomes, type));
    const segments = outcomes.reduce((sum, outcome) => sum + outcome.segments, 0) / outcomes.length;
    const failed = outcomes.filter(({ failure }) => failure).length;
    return Object.entries(MEASURES).map(([measure, key]) => [
      label,
      segments.toFixed(1),
      String(failed),
      measure,
      ...means.map((mean) => mean?.[key]),
    ]);
  });
  const pages = results[0].outcomes.length;
  return {
    title: `Extended BCubed on ${pages} ${pages === 1 ? 'page' : 'pages'}`,
    columns: ['Method', 'Segments', 'Failed', 'Measure', ...ELEMENT_TYPES],
    rows,
    note: ['F* is the harmonic mean of mean P and mean R. A failed page counts as one segment.', ...notes].join('\n'),
  };
}
