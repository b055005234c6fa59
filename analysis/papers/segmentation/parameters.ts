import { InputError } from '../../../files/input-error.ts';

export interface Parameter {
  /** The method that it belongs to. */
  method: string;
  about: string;
  standard: number;
  least: number;
  most: number;
  whole?: boolean;
}

const share = (method: string, standard: number, about: string): Parameter => ({
  method,
  about,
  standard,
  least: 0,
  most: 1,
});
const count = (method: string, standard: number, least: number, most: number, about: string): Parameter => ({
  method,
  about,
  standard,
  least,
  most,
  whole: true,
});

/** The published methods' standard values are those that did best in Kiesel et al.'s comparison. */
export const PARAMETERS = {
  granularity: share('learned', 0.5, 'how readily to cut; more gives smaller segments'),
  pdoc: count('vips', 6, 1, 11, 'the permitted degree of coherence; more gives smaller segments'),
  hepsEnclosing: share('heps', 0.1, 'the share of a list of headings that may enclose higher ones'),
  hepsEmpty: share('heps', 0.5, 'the share that may have nothing under them'),
  hepsAlone: share('heps', 0.9, 'the share that may be alone in their block'),
  hepsRepeated: share('heps', 0.4, 'the share that may repeat each other'),
  hepsShort: share('heps', 0.3, 'the share that may have little under them'),
  // A window of 180 rows is the largest whose counts fit in 16 bits.
  minSide: count('cormier', 45, 4, 180, 's_min, the shortest side of a segment, in pixels'),
  maxLine: count('cormier', 512, 8, 4096, 't_l, the length from which a line is judged in pieces'),
  lineThreshold: share('cormier', 0.5, 't_p, the probability that a line must exceed'),
  edgePrior: share('cormier', 0.01, 'the prior probability of an edge at a pixel'),
  edgeShare: share('cormier', 0.3, 'the share of a line that must be edge'),
  votes: count('min-vote', 2, 1, 100, 'n, how many voters must put two places together'),
  fitShare: share('fitting', 0.75, "the share of a node's area that must lie in a segment"),
} satisfies Record<string, Parameter>;

export type ParameterName = keyof typeof PARAMETERS;
export type Parameters = Record<ParameterName, number>;

export const DEFAULT_PARAMETERS = Object.fromEntries(
  Object.entries(PARAMETERS).map(([name, { standard }]) => [name, standard]),
) as Parameters;

/** As on the command line: `min-side` for `minSide`. */
export function flagOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function checkParameter(name: ParameterName, value: number): number {
  const { least, most, whole } = PARAMETERS[name];
  if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
  throw new InputError(`${flagOf(name)} must be a ${whole ? 'whole ' : ''}number from ${least} to ${most}.`);
}
