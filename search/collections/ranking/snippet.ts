import { readRobotsDirectives } from '../../../analysis/obstacles/robots-directives.ts';
import type { Line, Outline } from '../../../analysis/structure/types.ts';
import { markWords, type QueryWord } from '../../../analysis/text/query.ts';
import { splitSentences } from '../../../analysis/text/sentences.ts';
import { termsOf } from '../../../analysis/text/tokens.ts';
import { SNIPPET_LENGTH, SNIPPET_REACH } from '../limits.ts';

/** How much may come before the first query word. */
const LEAD = 80;

/** A shorter line is seldom a sentence. */
const PROSE_LENGTH = 60;
const PROSE_WORTH = 1.4;

interface Place {
  line: number;
  start: number;
}

/**
 * The stretch of a page with the most query words, from the start of its sentence. Results wait for ten of these, so
 * it reads the outline once instead of preparing the page as a summary does.
 */
export function snippetOf(outline: Outline, words: QueryWord[]): string {
  const { noSnippet, maxSnippet = Infinity } = readRobotsDirectives(outline.meta.robots);
  if (noSnippet) return '';
  const [main, clutter] = [outline.lines, outline.clutter].map((lines) => lines.filter((line) => !line.noSnippet));
  const inMain = bestPlace(main, words);
  // A page that was found by its title alone is better shown by its opening than by its menu.
  const inClutter = inMain || markWords(outline.title, words).length > 0 ? undefined : bestPlace(clutter, words);
  const lines = inClutter || main.length === 0 ? clutter : main;
  const { line, start } = inMain ?? inClutter ?? { line: Math.max(0, lines.findIndex(isProse)), start: 0 };
  return lines[line] ? excerpt(lines.slice(line), start, Math.min(SNIPPET_LENGTH, maxSnippet)) : '';
}

/** For a section that is named by the query, whose first sentence says what the thing is, however short it may be. */
export function openingOf({ lines, meta }: Outline): string {
  const { noSnippet, maxSnippet = Infinity } = readRobotsDirectives(meta.robots);
  const shown = noSnippet ? [] : lines.filter((line) => !line.noSnippet);
  const first = shown.findIndex((line) => isProse(line) || (line.block !== 'code' && /\p{L}[.!?。]$/u.test(line.text)));
  return shown.length > 0 ? excerpt(shown.slice(Math.max(0, first)), 0, Math.min(SNIPPET_LENGTH, maxSnippet)) : '';
}

function isProse({ kind, block, text }: Line): boolean {
  return kind === 'text' && block !== 'code' && block !== 'table-row' && text.length >= PROSE_LENGTH;
}

/** The first prose with all the words. Failing that, a word is worth more the rarer it is in the page. */
function bestPlace(lines: Line[], words: QueryWord[]): Place | undefined {
  const runs = words.map(({ terms }) => ` ${terms.join(' ')} `);
  const counts = runs.map(() => 0);
  const places: (Place & { inSight: number[] })[] = [];
  let read = 0;
  for (const [index, { text }] of lines.entries()) {
    if (read > SNIPPET_REACH) break;
    read += text.length;
    const marks = markWords(text.slice(0, SNIPPET_REACH), words).map(({ start, end }) => {
      const marked = ` ${termsOf(text.slice(start, end)).join(' ')} `;
      return { start, has: runs.flatMap((run, word) => (marked.includes(run) ? word : [])) };
    });
    for (const [first, { start, has }] of marks.entries()) {
      const inSight = new Set<number>();
      for (const word of has) counts[word]++;
      for (let at = first; marks[at]?.start < start + SNIPPET_LENGTH - LEAD; at++)
        marks[at].has.forEach((word) => inSight.add(word));
      if (inSight.size === words.length && isProse(lines[index])) return { line: index, start };
      places.push({ line: index, start, inSight: [...inSight] });
    }
  }
  const scoreOf = ({ line, inSight }: (typeof places)[number]): number =>
    inSight.reduce((sum, word) => sum + 1 / Math.log2(2 + counts[word]), 0) * (isProse(lines[line]) ? PROSE_WORTH : 1);
  return places.reduce((best, place) => (scoreOf(place) > scoreOf(best) ? place : best), places[0]);
}

function excerpt([first, ...rest]: Line[], mark: number, length: number): string {
  const sentence = splitSentences(first.text.slice(0, mark + 1)).at(-1)?.start ?? 0;
  let text = first.text.slice(sentence, mark + length + 1);
  if (mark - sentence > LEAD) {
    const lead = first.text.slice(mark - LEAD / 2, mark).replace(/^(\S*\s|\p{Cs})/u, '');
    text = `… ${lead}${first.text.slice(mark, mark + length + 1)}`;
  }
  for (const line of rest) {
    if (text.length > length / 2) break;
    text += (/[.!?:;,。！？]$/.test(text) ? ' ' : ' · ') + line.text.slice(0, length + 1);
  }
  text = text.replace(/[\s\p{Cc}]+/gu, ' ');
  return text.length > length ? `${text.slice(0, length - 1).replace(/ \S{0,30}$|\p{Cs}$/u, '')}…` : text;
}
