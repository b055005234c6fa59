import { BOOTSTRAP_DRAWS } from '../statistics/bootstrap.ts';
import type { Interval } from '../statistics/descriptive.ts';

/** A table ready to be set as text, HTML or LaTeX. */
export interface Table {
  id: string;
  title: string;
  head: string[];
  /** The first cell of a row names it; the others are figures. */
  rows: string[][];
  notes: string[];
}

type Value = number | null | undefined;

export const MISSING = '–';
export const INTERVALS = `95% bootstrap intervals, from ${BOOTSTRAP_DRAWS} draws of participants.`;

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
