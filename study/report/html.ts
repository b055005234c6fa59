import { renderView } from '../../presentation/views.ts';
import { tableLatex } from './latex.ts';
import { plotOf } from './plots.ts';
import { describeParticipants, measuresOf, scriptedWarning, tablesOf } from './report.ts';
import type { Report } from './types.ts';

/** The report as a page. `back` is the address of the study's own page, on a server. */
export function reportHtml(report: Report, back?: string): string {
  const shares = (report.preferences?.pairs ?? []).map(({ first, second, share, interval, values }) => {
    return { name: `${first} against ${second}`, mean: share, interval, values };
  });
  const plotted = [{ label: 'Share of wins', conditions: shares }, ...measuresOf(report)];
  return renderView('study-results/report', {
    study: report.study,
    participants: describeParticipants(report),
    warning: scriptedWarning(report),
    notes: report.notes,
    plots: plotted.flatMap((measure) => plotOf(measure) ?? []),
    tables: Object.entries(tablesOf(report)).map(([id, table]) => ({
      ...table,
      id,
      latex: tableLatex(table, `${report.study.name}-${id}`),
    })),
    back,
  });
}
