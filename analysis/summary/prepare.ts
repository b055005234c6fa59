import type { Line, Outline } from '../structure/types.ts';
import { detectLanguage } from '../text/detect-language.ts';
import { LANGUAGE_SAMPLE } from '../text/limits.ts';
import { ContextFinder } from './context.ts';
import {
  BLOCKS,
  CLUTTER,
  CUT_BEFORE,
  HEADING,
  PASSAGE_COLUMNS,
  type PreparedPage,
  REFERS_BACK,
  columnsOf,
} from './prepared-page.ts';
import { refersBack } from './references.ts';
import { type Piece, splitLine } from './split-line.ts';
import { Vocabulary } from './vocabulary.ts';

interface SplitLine {
  line: Line;
  /** In `Outline.lines`, or -1. */
  index: number;
  pieces: Piece[];
}

/** The lines that may be shown, with the clutter back in its places. */
function linesInPageOrder({ lines, clutter }: Outline): SplitLine[] {
  const all: SplitLine[] = [];
  for (let main = 0, other = 0; main < lines.length || other < clutter.length;) {
    const isMain = other === clutter.length || (main < lines.length && lines[main].unit < clutter[other].unit);
    const index = isMain ? main++ : -1;
    const line = isMain ? lines[index] : clutter[other++];
    if (!line.noSnippet && !line.inConsentBanner) all.push({ line, index, pieces: splitLine(line) });
  }
  return all;
}

/** Prose from all over the page, since a translated page often keeps a part in the original. */
function languageOf({ title, lines, meta }: Outline): string {
  const prose = lines.filter(({ text, block }) => block !== 'code' && text.length > 40);
  const from = prose.length > 0 ? prose : lines;
  const step = Math.ceil(from.length / 8);
  const sample = from.filter((_, index) => index % step === 0);
  const each = LANGUAGE_SAMPLE / sample.length;
  return detectLanguage(sample.map(({ text }) => text.slice(0, each)).join(' ') || title, meta.language);
}

/** Does all the work on a page that no query changes. */
export function prepare(outline: Outline): PreparedPage {
  const lines = linesInPageOrder(outline);
  const language = languageOf(outline);
  const table = new Int32Array(lines.reduce((sum, { pieces }) => sum + pieces.length, 0) * PASSAGE_COLUMNS.length);
  const passages = columnsOf(table);
  const context = new ContextFinder(passages);
  const vocabulary = new Vocabulary(language);
  // The window's title adds the site's name, which people put in their queries.
  vocabulary.add(`${outline.title} ${outline.meta.title}`);
  const titleTokens = vocabulary.tokens.length;

  const anchors = [''];
  const passageOfLine = new Int32Array(outline.lines.length).fill(-1);
  let passage = 0;
  let lineStart = 0;
  let words = 0;
  for (const { line, index, pieces } of lines) {
    const first = passage;
    const kind = index < 0 ? CLUTTER : line.kind === 'heading' ? HEADING : 0;
    const isProse = kind !== HEADING && line.block !== 'code' && line.block !== 'table-row';
    if ((line.anchor ?? '') !== anchors.at(-1)) anchors.push(line.anchor ?? '');
    for (const piece of pieces) {
      const text = line.text.slice(piece.start, piece.end);
      passages.start[passage] = lineStart + piece.start;
      passages.end[passage] = lineStart + piece.end;
      passages.lineStart[passage] = lineStart;
      passages.line[passage] = index;
      passages.parent[passage] = index < 0 || line.parent < 0 ? -1 : passageOfLine[line.parent];
      passages.flags[passage] =
        piece.flags |
        (passage > first ? kind & ~HEADING : kind) |
        (isProse && !(piece.flags & CUT_BEFORE) && refersBack(text) ? REFERS_BACK : 0);
      passages.block[passage] = BLOCKS.indexOf(line.block);
      passages.anchor[passage] = anchors.length - 1;
      passages.ordinal[passage] = passage === first ? (line.ordinal ?? -1) : -1;
      passages.confidence[passage] = Math.round(line.confidence * 100);
      passages.words[passage] = piece.words;
      passages.firstToken[passage] = vocabulary.tokens.length;
      vocabulary.add(text);
      passages.endToken[passage] = vocabulary.tokens.length;
      passages.cues[passage] = vocabulary.cues;
      passages.numbers[passage] = vocabulary.numbers;
      passages.capitals[passage] = vocabulary.capitals;
      if (index >= 0) words += piece.words;
      passage++;
    }
    lineStart += line.text.length + 1;
    if (passage === first) continue;
    if (kind === HEADING) passageOfLine[index] = first;
    context.note(line, first, passage);
  }

  return {
    title: outline.title,
    language,
    truncated: outline.truncated,
    withheld: [outline.lines, outline.clutter].some((part) => part.some((line) => line.noSnippet)),
    words,
    text: lines.map(({ line }) => line.text).join('\n'),
    anchors,
    passages: table,
    titleTokens,
    ...vocabulary.finish(),
  };
}
