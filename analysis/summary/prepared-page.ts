import type { Block, BlockType, StatedFacts } from '../read/types.ts';
import type { Post } from '../structure/types.ts';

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

export const [PARAGRAPH, LIST_ITEM, TABLE_ROW, CODE, CAPTION, TERM, DEFINITION] = (
  ['paragraph', 'list-item', 'table-row', 'code', 'caption', 'term', 'definition'] as const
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
/** It is in the post that opens a thread by asking something. */
export const ASKS = 64;
/** It only leads elsewhere, as a list of sources does. */
export const BACK_MATTER = 128;

/** What a summary is picked from, in page order: sentences, headings, table rows and blocks of code. */
export interface Passages {
  /** Its place in `PreparedPage.text`, and where its line starts there. */
  start: Int32Array;
  end: Int32Array;
  lineStart: Int32Array;
  /** Its index in `Outline.lines`, or -1. */
  line: Int32Array;
  /** The passage that is the heading above it, or -1. */
  parent: Int32Array;
  /** The passage that it cannot be understood without, or -1: see context.ts. */
  needs: Int32Array;
  /** The passage that names its tab, its group of rows or its table, or -1. */
  group: Int32Array;
  flags: Int32Array;
  /** Indexes in `BLOCKS` and `PreparedPage.anchors`. */
  block: Int32Array;
  anchor: Int32Array;
  /** Its index in `PreparedPage.posts`, or -1. */
  post: Int32Array;
  /** Its number in a list, or -1. */
  ordinal: Int32Array;
  /** In percent. */
  confidence: Int32Array;
  words: Int32Array;
  /** Its range in `PreparedPage.tokens`. */
  firstToken: Int32Array;
  endToken: Int32Array;
  /** The kinds of word in it, as bits (see cues.ts), and how many of its tokens are numbers or capitalised. */
  cues: Int32Array;
  numbers: Int32Array;
  capitals: Int32Array;
}

/** All that a summary needs of a page, whatever the query. It is a few strings and arrays, so it is quick to copy. */
export interface PreparedPage {
  title: string;
  /** Its address and its site's name, in lower case. People put words of both in their queries. */
  site: string;
  language: string;
  truncated: boolean;
  /** Some of its text may not be shown, and is not here. */
  withheld: boolean;
  /** Of the main content. */
  words: number;
  /** Every line that may be shown, clutter too. */
  text: string;
  anchors: string[];
  posts: Post[];
  /** The names that the page defines, such as `str.split`, each with the passage that is its heading. */
  definitions: { name: string; heading: number }[];
  facts?: StatedFacts;
  /** Of each passage that is a whole row of a table. */
  rows: Map<number, Pick<Block, 'cells' | 'labels'>>;
  passages: Passages;
  count: number;
  /** The distinct terms, each between spaces, and where each starts. */
  terms: string;
  termStarts: Int32Array;
  /** Twice the index of a term, plus one for a stop word. The title's tokens come last. */
  tokens: Uint16Array | Uint32Array;
  firstTitleToken: number;
  /** The headline's tokens end here, and those of the window's title follow. */
  endHeadlineToken: number;
  /** For each abbreviation that the page defines, the range of `tokens` that it stands for. It is the token after them. */
  abbreviations: number[];
}

const PASSAGE_COLUMNS = 19;

export function emptyPassages(count: number): Passages {
  // One buffer is far quicker to make and to copy than one for each column.
  const buffer = new ArrayBuffer(4 * PASSAGE_COLUMNS * count);
  let used = 0;
  const column = (): Int32Array => new Int32Array(buffer, 4 * count * used++, count);
  return {
    start: column(),
    end: column(),
    lineStart: column(),
    line: column(),
    parent: column(),
    needs: column().fill(-1),
    group: column(),
    flags: column(),
    block: column(),
    anchor: column(),
    post: column(),
    ordinal: column(),
    confidence: column(),
    words: column(),
    firstToken: column(),
    endToken: column(),
    cues: column(),
    numbers: column(),
    capitals: column(),
  };
}

export function textOf({ text, passages }: PreparedPage, passage: number): string {
  return text.slice(passages.start[passage], passages.end[passage]);
}

export function lastCharacter({ text, passages }: PreparedPage, passage: number): string {
  return text[passages.end[passage] - 1];
}

export function isNumber({ terms, termStarts }: PreparedPage, token: number): boolean {
  return terms.charCodeAt(termStarts[token >> 1]) <= 0x39;
}

export function isQuestion(page: PreparedPage, passage: number): boolean {
  return '?？؟'.includes(lastCharacter(page, passage));
}

/** Such as "python" or "Code: Select all". */
const MAX_CODE_LABEL_LENGTH = 3;

/** The passage that has the point of one that leads on, or -1. A label above a block of code is passed over. */
export function sequelOf({ passages }: PreparedPage, passage: number): number {
  const { flags, words, block, post } = passages;
  if (!(flags[passage] & LEADS_ON)) return -1;
  const isLabel = words[passage + 1] <= MAX_CODE_LABEL_LENGTH && block[passage + 1] !== CODE;
  const sequel = isLabel && block[passage + 2] === CODE ? passage + 2 : passage + 1;
  return post[sequel] === post[passage] && !(flags[sequel] & (HEADING | CLUTTER | BACK_MATTER)) ? sequel : -1;
}

const SHORTEST_SENTENCE = 4;
const MAX_LABEL_LENGTH = 15;

/** Whether it is running text, and not a label, a row or code. */
export function isSentence(page: PreparedPage, passage: number): boolean {
  const { block, words } = page.passages;
  if (block[passage] === CODE || block[passage] === TABLE_ROW || block[passage] === TERM) return false;
  return (
    words[passage] > MAX_LABEL_LENGTH ||
    (words[passage] >= SHORTEST_SENTENCE && '.:。।'.includes(lastCharacter(page, passage)))
  );
}

/** Room for such as "Re: " or "» ". */
const ORNAMENT_LENGTH = 4;

/** Whether a passage only says what stands above it already: the title, or its heading. */
export function repeatsAbove(page: PreparedPage, passage: number): boolean {
  const text = textOf(page, passage);
  const repeats = (above: string): boolean =>
    above !== '' && text.length <= above.length + ORNAMENT_LENGTH && text.endsWith(above);
  const heading = page.passages.parent[passage];
  return (
    repeats(page.title) || (heading >= 0 && !(page.passages.flags[passage] & HEADING) && repeats(textOf(page, heading)))
  );
}
