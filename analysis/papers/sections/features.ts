import { commonAncestor } from '../../read/elements.ts';
import type { Lines, Traits } from './traits.ts';

type Feature<Inputs extends unknown[]> = (...inputs: Inputs) => number | boolean;

/** Rows of text between two lines, past which one is far below the other. */
const FAR_BELOW = 4;

/** In steps of a quarter, where 1 is twice the size, so that lines of one template give equal rows. */
function sizeRatio(size: number, other: number): number {
  return Math.max(-1, Math.min(1, Math.round(4 * Math.log2(size / other)) / 4)) || 0;
}

/** The paper's table 1, as far as it is numbers. Between two lines, each counts as a difference. */
const FORMATTING: Record<string, Feature<[Traits]>> = {
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, ({ unit }: Traits) => unit.headingTag === level]),
  ),
  b: ({ unit }) => unit.boldShare > 0.8,
  strong: ({ strong }) => strong,
  em: ({ em }) => em,
  a: ({ unit }) => unit.linkShare > 0.5,
  u: ({ unit }) => unit.look.underline,
  i: ({ unit }) => unit.look.italic,
  li: ({ unit }) => Math.min(unit.listDepth, 2) / 2,
  lettercase: ({ letterCase }) => (letterCase - 1) / 2,
};
const NAMED_STYLES = { f_color: 'color', f_face: 'fontFamily', b_color: 'background' } as const;

function mapValues<From, To>(table: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [name, change(value)]));
}

/** F_i. A size, colour or face says something only against the page's usual one. */
const UNIT: Record<string, Feature<[Traits, Lines]>> = {
  ...FORMATTING,
  f_size: ({ unit }, { usual }) => sizeRatio(unit.look.fontSize, usual.fontSize),
  ...mapValues(
    NAMED_STYLES,
    (name): Feature<[Traits, Lines]> =>
      (line, { usual }) =>
        line.unit.look[name] !== usual[name],
  ),
  first_in_division: ({ place }) => place === 0,
  path_ends_in_row: ({ unit }) => unit.block === 'table-row',
  path_ends_in_code: ({ unit }) => unit.block === 'code',
  path_ends_in_term: ({ unit }) => unit.block === 'term',
  cue_phrase: ({ cue }) => cue,
  up_to_50_characters: ({ unit }) => unit.text.length <= 50,
  up_to_100_characters: ({ unit }) => unit.text.length > 50 && unit.text.length <= 100,
  over_100_characters: ({ unit }) => unit.text.length > 100,
  sentences: ({ sentences }) => Math.min(sentences - 1, 2) / 2,
  ends_in_stop: ({ unit }) => /[.!。！]["'”’)]?$/.test(unit.text.slice(-2)),
  ends_in_colon: ({ unit }) => /[:：]/.test(unit.text.slice(-1)),
  ends_in_question: ({ unit }) => /[?？؟]/.test(unit.text.slice(-1)),
  ends_in_comma: ({ unit }) => /[,;、،]/.test(unit.text.slice(-1)),
  x_centered: ({ unit }) => unit.look.centered,
  y_at_top: ({ y }, { traits }) => y - traits[0].y < FAR_BELOW,
  hr_before: ({ unit }) => unit.breakBefore === 'rule',
};

/** F_ij, of a line and another in its context. */
const CONTEXT: Record<string, Feature<[Traits, Traits, Lines]>> = {
  ...mapValues(
    FORMATTING,
    (feature): Feature<[Traits, Traits]> =>
      (a, b) =>
        Number(feature(a)) - Number(feature(b)),
  ),
  f_size: (a, b) => sizeRatio(a.unit.look.fontSize, b.unit.look.fontSize),
  f_size_sign: (a, b) => Math.sign(Math.round(a.unit.look.fontSize - b.unit.look.fontSize)) || 0,
  ...mapValues(
    NAMED_STYLES,
    (name): Feature<[Traits, Traits]> =>
      (a, b) =>
        a.unit.look[name] !== b.unit.look[name],
  ),
  dom_address: (a, b, { domDepth }) => Math.round((8 * commonAncestor(a.unit.node, b.unit.node).depth) / domDepth) / 8,
  dom_path: (a, b) => a.path !== b.path,
  x: (a, b) => Math.sign(Number(a.unit.look.centered) - Number(b.unit.look.centered) || a.x - b.x),
  y_far: (a, b) => Math.abs(a.y - b.y) > FAR_BELOW,
  hr_between: (a, b) => a.rules !== b.rules,
};

export const UNIT_FEATURES = Object.keys(UNIT);
/** The last says that there is no such other line. */
export const CONTEXT_FEATURES = [...Object.keys(CONTEXT), 'absent'];

const unitFeatures = Object.values(UNIT);
const contextFeatures = Object.values(CONTEXT);

export function unitRow(lines: Lines, line: number): number[] {
  return unitFeatures.map((feature) => Number(feature(lines.traits[line], lines)));
}

export function contextRow(lines: Lines, line: number, other: number): number[] {
  const { traits } = lines;
  const absent = other < 0 || other >= traits.length;
  const row = contextFeatures.map((feature) => (absent ? 0 : Number(feature(traits[line], traits[other], lines))));
  row.push(Number(absent));
  return row;
}

export function headingFeatureNames(offsets: number[]): string[] {
  return offsets.flatMap((offset) =>
    offset === 0 ? UNIT_FEATURES : CONTEXT_FEATURES.map((name) => `${name}(${offset > 0 ? '+' : ''}${offset})`),
  );
}

/** Calls `use` with each line's features. The row is only good until `use` returns. */
export function mapHeadingRows<T>(lines: Lines, offsets: number[], use: (row: Float32Array) => T): T[] {
  const row = new Float32Array(headingFeatureNames(offsets).length);
  return lines.traits.map((_, line) => {
    let filled = 0;
    for (const offset of offsets) {
      const part = offset === 0 ? unitRow(lines, line) : contextRow(lines, line, line + offset);
      row.set(part, filled);
      filled += part.length;
    }
    return use(row);
  });
}
