import { renderView } from '../../presentation/views.ts';
import { tableLatex } from './latex.ts';
import { plotOf } from './plots.ts';
import { describeParticipants, scriptedWarning, tablesOf } from './tables.ts';
import type { Report } from './types.ts';

/** The report as a page. `back` is the address of the study's own page, on a server. */
export function reportHtml(report: Report, back?: string): string {
  return renderView('study-results/report', {
    study: report.study,
    participants: describeParticipants(report),
    warning: scriptedWarning(report),
    notes: report.notes,
    plots: report.comparisons.flatMap((comparison) => plotOf(comparison) ?? []),
    tables: tablesOf(report).map((table) => ({ ...table, latex: tableLatex(table, report.study.name) })),
    back,
  });
}
