import { renderView } from '../../presentation/views.ts';
import { tableLatex } from './latex.ts';
import { plotOf } from './plots.ts';
import { describeParticipants, measuresOf, scriptedWarning, tablesOf } from './report.ts';
import type { Report } from './types.ts';

/** The report as a page. `back` is the address of the study's own page, on a server. */
export function reportHtml(report: Report, back?: string): string {
  return renderView('study-results/report', {
    study: report.study,
    participants: describeParticipants(report),
    warning: scriptedWarning(report),
    notes: report.notes,
    plots: measuresOf(report).flatMap((comparison) => plotOf(comparison) ?? []),
    tables: Object.entries(tablesOf(report)).map(([id, table]) => ({
      ...table,
      id,
      latex: tableLatex(table, `${report.study.name}-${id}`),
    })),
    back,
  });
}
