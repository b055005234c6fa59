import type { BlockType } from '../page/types.ts';

export const BLOCKS: readonly BlockType[] = [
  'paragraph',
  'heading',
  'list-item',
  'table-row',
  'code',
  'quote',
  'caption',
  'term',
  'definition',
];

export const [PARAGRAPH, LIST_ITEM, TABLE_ROW, CODE, TERM, DEFINITION] = (
  ['paragraph', 'list-item', 'table-row', 'code', 'term', 'definition'] as const
).map((name) => BLOCKS.indexOf(name));

/** The bits of `Passages.flags`. */
export const HEADING = 1;
export const CLUTTER = 2;
/** It is a part of a sentence, row or block that was too long or that the page broke, and not the first or not the last. */
export const CUT_BEFORE = 4;
export const CUT_AFTER = 8;
/** It opens with a word such as "It", which stands for something said before. */
export const REFERS_BACK = 16;
/** The next passage has its point: it is a term, a question, a line with a colon, or is taken back there. */
export const LEADS_ON = 32;

export const PASSAGE_COLUMNS = [
  /** Its place in `PreparedPage.text`, and where its line starts there. */
  'start',
  'end',
  'lineStart',
  /** Its index in `Outline.lines`, or -1. */
  'line',
  /** The passage that is the heading above it, or -1. */
  'parent',
  /** The passage that it cannot be understood without, or -1: see context.ts. */
  'needs',
  'flags',
  /** Indexes in `BLOCKS` and `PreparedPage.anchors`. */
  'block',
  'anchor',
  /** Its number in a list, or -1. */
  'ordinal',
  /** In percent. */
  'confidence',
  'words',
  /** Its range in `PreparedPage.tokens`. */
  'firstToken',
  'endToken',
  /** The kinds of word in it, as bits (see cues.ts), and how many of its tokens are numbers or capitalised. */
  'cues',
  'numbers',
  'capitals',
] as const;

/** What a summary is picked from, in page order: sentences, headings, table rows and blocks of code. */
export type Passages = Record<(typeof PASSAGE_COLUMNS)[number], Int32Array>;

/** All that a summary needs of a page, whatever the query. It is a few strings and arrays, so it is quick to copy. */
export interface PreparedPage {
  title: string;
  language: string;
  truncated: boolean;
  /** Some of its text may not be shown, and is not here. */
  withheld: boolean;
  /** Of the main content. */
  words: number;
  /** Every line that may be shown, clutter too. */
  text: string;
  anchors: string[];
  /** The columns of `Passages`, one after another. */
  passages: Int32Array;
  /** The distinct terms, each between spaces, and where each starts. */
  terms: string;
  termStarts: Int32Array;
  /** Twice the index of a term, plus one for a stop word. The title's tokens come first. */
  tokens: Uint16Array | Uint32Array;
  titleTokens: number;
  /** Three numbers for each abbreviation that the page defines: its token, and the range of `tokens` that it stands for. */
  abbreviations: number[];
}

export function columnsOf(table: Int32Array): Passages {
  const count = table.length / PASSAGE_COLUMNS.length;
  const columns = {} as Passages;
  PASSAGE_COLUMNS.forEach((name, column) => (columns[name] = table.subarray(column * count, (column + 1) * count)));
  return columns;
}

/** A prepared page with its columns named, for the length of one query. */
export interface PageView extends Omit<PreparedPage, 'passages'> {
  passages: Passages;
  count: number;
}

export function viewOf(page: PreparedPage): PageView {
  const passages = columnsOf(page.passages);
  return { ...page, passages, count: passages.start.length };
}

export function textOf({ text, passages }: PageView, passage: number): string {
  return text.slice(passages.start[passage], passages.end[passage]);
}

/** Room for such as "Re: " or "» ". */
const ORNAMENT_LENGTH = 4;

/** Whether a passage only says what stands above it already: the title, or its heading. */
export function repeatsAbove(page: PageView, passage: number): boolean {
  const text = textOf(page, passage);
  const repeats = (above: string): boolean =>
    above !== '' && text.length <= above.length + ORNAMENT_LENGTH && text.endsWith(above);
  const heading = page.passages.parent[passage];
  return (
    repeats(page.title) || (heading >= 0 && !(page.passages.flags[passage] & HEADING) && repeats(textOf(page, heading)))
  );
}
