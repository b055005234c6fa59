import type { Bookmark } from './bookmarks.ts';

/** A run of text in one font, as pdf.js gives it. */
export interface TextRun {
  str: string;
  /** Scale, skew and position; y grows upward. */
  transform: number[];
  width: number;
  fontName: string;
}

export interface PdfLine {
  text: string;
  /** From 1. */
  page: number;
  left: number;
  right: number;
  baseline: number;
  /** The size and the font of most of its characters. */
  size: number;
  font: string;
  /** Nearly all of it is in that font. */
  uniform: boolean;
  /** The entry of the file's outline whose title it prints. */
  bookmark?: Bookmark;
}

/** TeX's bitmap fonts name no characters, and hold these where Unicode has control codes. */
const TEX_GLYPHS: Record<string, string> = {
  '\x10': '“',
  '\x11': '”',
  '\x15': '–',
  '\x16': '—',
  '\x1b': 'ff',
  '\x1c': 'fi',
  '\x1d': 'fl',
  '\x1e': 'ffi',
  '\x1f': 'ffl',
  '\x88': '•',
};

const sizeOf = ({ transform }: TextRun): number => Math.hypot(transform[2], transform[3]);
const isUpright = ({ transform }: TextRun): boolean => Math.abs(transform[1]) <= Math.abs(transform[0]);

/** Joins a page's runs into lines, in the order in which they are drawn, which follows columns as a reader does. */
export function linesOf(runs: TextRun[], page: number): PdfLine[] {
  const groups: TextRun[][] = [];
  let last: TextRun | undefined;
  // Text turned on its side is a stamp in the margin or a figure's axis, unless the whole page is turned.
  const upright = runs.filter(isUpright);
  for (const run of upright.length * 2 >= runs.length ? upright : runs.map(turnUpright)) {
    if (!run.str.trim()) {
      if (run.str) groups.at(-1)?.push(run);
      continue;
    }
    if (last && Math.abs(run.transform[5] - last.transform[5]) < 0.6 * Math.max(sizeOf(run), sizeOf(last))) {
      const gap = run.transform[4] - (last.transform[4] + last.width);
      groups.at(-1)!.push(gap > 0.25 * sizeOf(run) ? { ...run, str: ` ${run.str}` } : run);
    } else groups.push([run]);
    last = run;
  }
  return groups.map((group) => toLine(group, page));
}

function turnUpright(run: TextRun): TextRun {
  const [, rise, , , x, y] = run.transform;
  const turn = Math.sign(rise);
  return isUpright(run) ? run : { ...run, transform: [sizeOf(run), 0, 0, sizeOf(run), turn * y, -turn * x] };
}

function toLine(runs: TextRun[], page: number): PdfLine {
  const printed = runs.filter(({ str }) => str.trim());
  const styleOf = (run: TextRun): string => `${run.fontName} ${Math.round(sizeOf(run))}`;
  const { item: usual, share } = commonest(printed, styleOf, ({ str }) => str.length);
  return {
    text: runs
      .map(({ str }) => str)
      .join('')
      .replace(/\p{Cc}/gu, (code) => TEX_GLYPHS[code] ?? ' ')
      .replace(/\s+/g, ' ')
      .trim(),
    page,
    left: printed.reduce((least, { transform }) => Math.min(least, transform[4]), Infinity),
    right: printed.reduce((most, { transform, width }) => Math.max(most, transform[4] + width), -Infinity),
    baseline: usual.transform[5],
    size: Math.round(sizeOf(usual) * 2) / 2 || 1,
    font: usual.fontName,
    uniform: share > 0.85,
  };
}

/** An item whose key has the most weight, and that key's share of all the weight. `items` must not be empty. */
export function commonest<T>(
  items: T[],
  keyOf: (item: T) => string | number,
  weightOf: (item: T) => number,
): { item: T; share: number } {
  const weights = new Map<string | number, number>();
  let best = { item: items[0], weight: 0 };
  let total = 0;
  for (const item of items) {
    const weight = (weights.get(keyOf(item)) ?? 0) + weightOf(item);
    weights.set(keyOf(item), weight);
    total += weightOf(item);
    if (weight > best.weight) best = { item, weight };
  }
  return { item: best.item, share: best.weight / total };
}

/** The letters and digits of a text, for comparing it with the same words set another way. */
export function essenceOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}
