import { type Bookmark, markHeadings } from './bookmarks.ts';
import { withoutFurniture } from './furniture.ts';
import { commonest, type PdfLine } from './lines.ts';

const ITEM_START = /^(?:[•◦▪●■‣∙*]|\[\d+\] |\(?(?:\d{1,2}|[a-z])\) )/;
const SENTENCE_END = /[.!?:。！？]["”’)\]]?$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。，]/u;

export type Face = 'plain' | 'bold' | 'code';

const BOLD_NAME = /bold|black|heavy|demi|medi(?!um)|cm\w*bx|sf[bs]x|-b(?:d|i|o)?$/i;
const CODE_NAME = /courier|mono(?!type)|monl|consol|menlo|typewriter|(?:cm|sf)\w?\w?tt/i;

export function faceOfFont(name: string): Face {
  if (CODE_NAME.test(name)) return 'code';
  return BOLD_NAME.test(name) ? 'bold' : 'plain';
}

/** The lines of one paragraph, heading, item or listing. */
export interface PdfBlock {
  text: string;
  page: number;
  /** As a multiple of the body text's. */
  size: number;
  face: Face;
  lineCount: number;
  /** It starts well to the right of the margin, as centred text does. */
  inset: boolean;
  /** Its level in the file's outline, if it is there. */
  level?: number;
}

const lengthOf = (line: PdfLine): number => line.text.length;

/** Joins a document's lines into blocks. `faces` says how each font looks. */
export function blocksOf(pages: PdfLine[][], faces: ReadonlyMap<string, Face>, bookmarks: Bookmark[]): PdfBlock[] {
  const all = pages.flat();
  if (all.length === 0) return [];
  const bodySize = commonest(all, (line) => line.size, lengthOf).item.size;
  const bodyFont = commonest(all, (line) => line.font, lengthOf).item.font;
  const margin = commonest(all, (line) => Math.round(line.left), lengthOf).item.left;
  const faceOf = ({ uniform, font }: PdfLine): Face => (uniform && font !== bodyFont && faces.get(font)) || 'plain';
  const bodies = withoutFurniture(pages, bodySize);
  markHeadings(bodies, bookmarks);
  const lines = bodies.flat();
  const leading = usualLeading(lines);

  const groups: PdfLine[][] = [];
  lines.forEach((line, i) => {
    const group = groups.at(-1);
    const face = faceOf(line);
    // A line of prose may happen to be all in one face.
    const keepsFace =
      group && (face === faceOf(group[0]) || (faceOf(group[0]) === 'plain' && runsOn(lines[i - 1], line)));
    const goesOn =
      line.bookmark || group?.[0].bookmark
        ? line.bookmark === group?.[0].bookmark
        : keepsFace && (faceOf(group[0]) === 'code' || !startsParagraph(line, group, leading, bodySize));
    if (goesOn) group!.push(line);
    else groups.push([line]);
  });

  const compounds = new Set(lines.flatMap(({ text }) => text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu) ?? []));
  return groups.map((group) => {
    const face = faceOf(group[0]);
    const text = face === 'code' ? group.map((line) => line.text).join('\n') : joinLines(group, compounds);
    const [{ page, size, left, bookmark }] = group;
    return {
      text,
      face,
      page,
      size: size / bodySize,
      lineCount: group.length,
      inset: left > margin + 3 * bodySize,
      level: bookmark?.level,
    };
  });
}

function runsOn(last: PdfLine, line: PdfLine): boolean {
  return !SENTENCE_END.test(last.text) && Math.abs(line.left - last.left) < 1 && /^\p{Ll}/u.test(line.text);
}

/** The usual step from one baseline to the next, in font sizes. */
function usualLeading(lines: PdfLine[]): number {
  const steps = lines.slice(1).map((line, i) => ({ step: (lines[i].baseline - line.baseline) / line.size, i }));
  // Only a line that ends in mid-sentence is sure to be followed by its own paragraph.
  const within = steps.filter(({ step, i }) => step > 0.8 && step < 2.6 && !SENTENCE_END.test(lines[i].text));
  if (within.length === 0) return 1.2;
  return commonest(
    within,
    ({ step }) => Math.round(step * 20),
    ({ i }) => lengthOf(lines[i]),
  ).item.step;
}

function startsParagraph(line: PdfLine, group: PdfLine[], leading: number, bodySize: number): boolean {
  const last = group.at(-1)!;
  if (Math.abs(line.size - last.size) > 0.5 || ITEM_START.test(line.text)) return true;
  const step = (last.baseline - line.baseline) / line.size;
  const ended = SENTENCE_END.test(last.text);
  // A sentence may run on into the next column or page.
  if (line.page !== last.page || step < 0) return ended || /^[\p{Lu}\d]/u.test(line.text);
  if (step > leading * 1.15 + (line.size > bodySize ? 0.2 : 0)) return true;
  if (line.size > bodySize) return false;
  if (ended && line.left - last.left > 0.7 * line.size && group.length > 1) return true;
  // If this line's first word would have fitted on the last, that line was ended on purpose.
  const room = Math.max(line.right, group.at(-2)?.right ?? 0) - last.right;
  const firstWord = (line.text.split(' ', 1)[0].length * (line.right - line.left)) / line.text.length;
  return room > firstWord + (ended ? 1 : 4) * line.size && !/^\p{Ll}/u.test(line.text);
}

/** A hyphen at a line's end goes, unless the document writes that word with a hyphen elsewhere. */
function joinLines(lines: PdfLine[], compounds: ReadonlySet<string>): string {
  const parts = lines.map(({ text }, i) => {
    const next = lines[i + 1]?.text;
    if (next === undefined || (UNSPACED.test(text.at(-1)!) && UNSPACED.test(next[0]))) return text;
    const before = /\p{L}+(?=[-\u00ad\u2010]$)/u.exec(text.slice(-40))?.[0];
    if (!before) return `${text} `;
    const after = /^\p{Ll}+/u.exec(next)?.[0];
    return after && !compounds.has(`${before.toLowerCase()}-${after}`) ? text.slice(0, -1) : text;
  });
  return parts.join('');
}
