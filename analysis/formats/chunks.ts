import type { Line, Outline } from '../structure/types.ts';
import { splitSentences } from '../text/sentences.ts';
import { countWords } from '../text/words.ts';

export const CHUNK_WORDS = 200;

/** A passage for a retrieval index. It never crosses a heading. */
export interface Chunk {
  /** The headings above it, outermost first, without the page's title. */
  path: string[];
  /** The nearest id at or before its start, without '#'. */
  anchor?: string;
  text: string;
  words: number;
}

/** Cuts the main content into passages of at most `mostWords` words, between blocks if it can, else between sentences. */
export function toChunks({ lines }: Outline, mostWords: number = CHUNK_WORDS): Chunk[] {
  const chunks: Chunk[] = [];
  const parents = new Set(lines.map((line) => line.parent));
  let open: Chunk | undefined;
  lines.forEach((line, index) => {
    if (line.kind === 'heading' || line.parent !== lines[index - 1]?.parent) open = undefined;
    // A heading with nothing under it is in no path, and would be lost.
    if (line.kind === 'heading' && parents.has(index)) return;
    for (const text of piecesOf(line, mostWords)) {
      const words = countWords(text);
      if (open && open.words + words <= mostWords) {
        open.text += `\n${text}`;
        open.words += words;
      } else chunks.push((open = { path: pathOf(lines, line), anchor: line.anchor, text, words }));
    }
    if (line.kind === 'heading') open = undefined;
  });
  return chunks;
}

function pathOf(lines: Line[], line: Line): string[] {
  const path: string[] = [];
  for (let above = lines[line.parent]; above; above = lines[above.parent]) path.unshift(above.text);
  return path;
}

/** A block whole or, if it is too long, in runs of sentences. Code is cut between its lines. */
function piecesOf({ text, block }: Line, mostWords: number): string[] {
  if (countWords(text) <= mostWords) return [text];
  const starts =
    block === 'code'
      ? Array.from(text.matchAll(/^/gm), ({ index }) => index)
      : splitSentences(text).map(({ start }) => start);
  const parts = starts.map((start, i) => text.slice(i === 0 ? 0 : start, starts[i + 1]));
  const pieces = [''];
  let words = 0;
  for (const part of parts.flatMap((whole) => (countWords(whole) > mostWords ? wordsOf(whole) : whole))) {
    const added = countWords(part);
    if (words > 0 && words + added > mostWords) {
      pieces.push('');
      words = 0;
    }
    pieces[pieces.length - 1] += part;
    words += added;
  }
  return pieces.map((piece) => piece.trimEnd());
}

/** Each with the space after it. A script without spaces goes by characters. */
function wordsOf(text: string): string[] {
  return text.split(/(?<=\s)(?=\S)/).flatMap((word) => (countWords(word) > 1 ? word.match(/.[\p{M}\s]*/gsu)! : word));
}
