import ejs from 'ejs';
import type { Span } from '../analysis/summary/types.ts';

/** Writes a stretch of a text: by `inside` where it has one of the spans, and by `outside` between them. */
export function writeSpans<S extends Span>(
  spans: readonly S[],
  { start: from, end: to }: Span,
  outside: (start: number, end: number) => string,
  inside: (start: number, end: number, span: S) => string,
): string {
  let written = '';
  let done = from;
  for (const span of spans) {
    const [start, end] = [Math.max(done, span.start), Math.min(to, span.end)];
    if (start >= end) continue;
    written += outside(done, start) + inside(start, end, span);
    done = end;
  }
  return written + outside(done, to);
}

/** The part of a text from `from` to `to` as HTML, with its spans in `<mark>`. */
export function markedHtml(text: string, marks: readonly Span[], from = 0, to = text.length): string {
  const plain = (start: number, end: number): string => ejs.escapeXML(text.slice(start, end));
  const html = writeSpans(marks, { start: from, end: to }, plain, (start, end) => `<mark>${plain(start, end)}</mark>`);
  // Marked words in a row read as one phrase.
  return html.replace(/<\/mark>([ -])<mark>/g, '$1');
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
const SAMPLE_CHARACTERS = 400;
/** Technical writing in Arabic or Hebrew is full of Latin names, so well under half is enough. */
const MIN_SHARE = 0.25;

/** A value for `dir`. With `auto` alone, an Arabic sentence that opens with a Latin word would run the wrong way. */
export function directionOf(text: string): 'rtl' | 'auto' {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  return (sample.match(RIGHT_TO_LEFT)?.length ?? 0) > sample.length * MIN_SHARE ? 'rtl' : 'auto';
}

/** Widths in ems, about those of the usual sans-serif system fonts. */
const ASCII_WIDTHS = Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[ijl'|]/.test(character)) return 0.24;
  if (/[ ftI.,:;!/[\]]/.test(character)) return 0.285;
  if (/[r()"*-]/.test(character)) return 0.345;
  if (/[mwMW%@]/.test(character)) return 0.84;
  if (/[cksvxyz]/.test(character)) return 0.505;
  return /[A-Z]/.test(character) ? 0.69 : 0.565;
});
const FIRST_FULL_WIDTH = 0x2e80;

function characterWidth(code: number): number {
  if (code < ASCII_WIDTHS.length) return ASCII_WIDTHS[code];
  if (code >= FIRST_FULL_WIDTH) return 1;
  // Hebrew and Arabic letters are narrower than those of other alphabets.
  return code >= 0x590 && code < 0x700 ? 0.5 : 0.57;
}

export function widthOf(text: string): number {
  let width = 0;
  for (let at = 0; at < text.length; at++) width += characterWidth(text.charCodeAt(at));
  return width;
}

/** How many lines a text takes when it is wrapped in a column so many ems wide. */
export function linesOf(text: string, column: number): number {
  let [lines, line, word] = [1, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const width = characterWidth(code);
    line += width;
    word += width;
    if (line > column && text[at] !== ' ') {
      lines++;
      line = word = word > column ? width : word;
    }
    if (text[at] === ' ' || text[at] === '-' || code >= FIRST_FULL_WIDTH) word = 0;
  }
  return lines;
}
