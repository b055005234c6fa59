import type { Table } from '../../presentation/table.ts';
import type { Interval } from '../statistics/descriptive.ts';

/** Tables under the ids that links and LaTeX's labels use. The first cell of a row names it. */
export type Tables = Record<string, Table>;

type Value = number | null | undefined;

export const MISSING = '–';

export function fixed(value: Value, digits = 2): string {
  if (value === null || value === undefined) return MISSING;
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

export const pValue = (p: Value): string =>
  typeof p === 'number' && p < 0.001 ? '<.001' : fixed(p, 3).replace(/^0/, '');

export function withInterval(value: Value, interval: Interval | null | undefined, digits = 2): string {
  const range = interval ? ` [${interval.map((end) => fixed(end, digits)).join(', ')}]` : '';
  return fixed(value, digits) + range;
}

/** A table's note, with a line for each remark that applies. */
export const noteOf = (...remarks: (string | false | undefined)[]): string => remarks.filter(Boolean).join('\n');

/** A remark that is left out when its count is zero. */
export const counted = (what: string, count: number): string | false => count > 0 && `${what}: ${count}.`;
