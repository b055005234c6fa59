import { renderView } from '../../presentation/views.ts';
import { fixed, withInterval } from './cells.ts';
import { tableLatex } from './latex.ts';
import { describeParticipants, measuresOf, scriptedWarning, tablesOf } from './report.ts';
import type { Comparison, Report } from './types.ts';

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
    plots: plotted.flatMap(({ label, conditions }) => plotOf(label, conditions) ?? []),
    tables: Object.entries(tablesOf(report)).map(([id, table]) => ({
      ...table,
      id,
      latex: tableLatex(table, `${report.study.name}-${id}`),
    })),
    back,
  });
}

const WIDTH = 360;
const MARGIN = 18;
const ROW_HEIGHT = 52;
const AXIS_HEIGHT = 24;
/** Dots take turns in these lanes on both sides of the interval's bar, so that nothing hides them. */
const LANES = [-6, 6, -10, 10];

function roundTicks(low: number, high: number): { ticks: number[]; digits: number } {
  const rough = (high - low || Math.abs(high) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999)!;
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step));
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { ticks, digits: Math.max(0, -Math.floor(Math.log10(step))) };
}

/** For the template: a row for each condition, with a dot for each participant and the mean with its interval. */
function plotOf(label: string, conditions: Omit<Comparison['conditions'][number], 'sd'>[]): object | undefined {
  const all = conditions
    .flatMap(({ values, interval }) => [...Object.values(values), ...(interval ?? [])])
    .sort((a, b) => a - b);
  if (all.length === 0) return undefined;
  const { ticks, digits } = roundTicks(all[0], all.at(-1)!);
  const xOf = (value: number): number =>
    Number((MARGIN + ((value - ticks[0]) / (ticks.at(-1)! - ticks[0])) * (WIDTH - 2 * MARGIN)).toFixed(1));
  const rows = conditions.map(({ name, mean, interval, values }, index) => ({
    name,
    y: index * ROW_HEIGHT,
    text: withInterval(mean, interval),
    dots: Object.values(values)
      .sort((a, b) => a - b)
      .map((value, place) => ({ x: xOf(value), y: LANES[place % LANES.length] })),
    mean: mean === null ? undefined : xOf(mean),
    range: interval?.map(xOf),
  }));
  return {
    label,
    description: `${label}. ${rows.map(({ name, text }) => `${name}: ${text}`).join('; ')}`,
    width: WIDTH,
    height: rows.length * ROW_HEIGHT + AXIS_HEIGHT,
    axisY: rows.length * ROW_HEIGHT,
    ticks: ticks.map((tick) => ({ x: xOf(tick), text: fixed(tick, digits) })),
    rows,
  };
}
