import { lettersOf, plainWords } from '../analysis/labels/labels.ts';
import { mean } from '../analysis/numbers.ts';

export interface GoldLine {
  text: string;
  /** Only headings have one; 1 is the top. */
  level?: number;
  /** The text of its heading, or null at the top. Without it, the levels decide. */
  under?: string | null;
}

interface AnswerNode {
  kind: 'heading' | 'text';
  text: string;
  children?: readonly AnswerNode[];
}

/** An outline or a summary, as the command line gives them. */
export interface Answer {
  title?: string;
  sections?: readonly AnswerNode[];
}

export interface Counts {
  hits: number;
  found: number;
  wanted: number;
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** A title may carry this many letters besides the headline, such as the site's name. */
const TITLE_SLACK = 200;
/** A line of this many letters is taken to be unique on its page, and is looked up by its opening. */
const LONG_LINE = 30;
const OPENING = 50;

export function scoreOf({ hits, found, wanted }: Counts): Score {
  return { precision: hits && hits / found, recall: hits && hits / wanted, f1: hits && (2 * hits) / (found + wanted) };
}

/** Every page weighs the same. This is the figure for main content. */
export function meanScore(pages: readonly Counts[]): Score {
  const scores = pages.map(scoreOf);
  const meanOf = (name: keyof Score): number => mean(scores.map((score) => score[name]));
  return { precision: meanOf('precision'), recall: meanOf('recall'), f1: meanOf('f1') };
}

/** Every item weighs the same. This is the figure for headings. */
export function pooledScore(pages: readonly Counts[]): Score {
  const sumOf = (name: keyof Counts): number => pages.reduce((sum, page) => sum + page[name], 0);
  return scoreOf({ hits: sumOf('hits'), found: sumOf('found'), wanted: sumOf('wanted') });
}

/** Headings match whether or not their number is part of the text. */
export function headingName(text: string): string {
  const letters = lettersOf(text);
  return letters.slice(Math.max(0, letters.search(/\D/)));
}

/** Each run of `size` words. A shorter text is one run. */
export function wordRuns(text: string, size: number): string[] {
  const words = plainWords(text);
  const length = words.length === 0 ? 0 : Math.max(1, words.length - size + 1);
  return size === 1 ? words : Array.from({ length }, (_, start) => words.slice(start, start + size).join(' '));
}

function compareBags(wanted: string[], found: string[]): Counts {
  const surplus = new Map<string, number>();
  for (const item of wanted) surplus.set(item, (surplus.get(item) ?? 0) + 1);
  for (const item of found) surplus.set(item, (surplus.get(item) ?? 0) - 1);
  let missed = 0;
  for (const count of surplus.values()) missed += Math.max(0, count);
  return { hits: wanted.length - missed, found: found.length, wanted: wanted.length };
}

type ShownLine = Pick<AnswerNode, 'kind' | 'text'> & { under?: string };

function linesShown({ sections = [] }: Answer): ShownLine[] {
  const lines: ShownLine[] = [];
  const visit = ({ kind, text, children = [] }: AnswerNode, under?: string): void => {
    // A post's section has no heading of its own.
    if (text) lines.push({ kind, text, under });
    for (const child of children) visit(child, text || under);
  };
  for (const node of sections) visit(node);
  return lines;
}

/** The name of the first labelled heading, if the answer gives that as its title. */
function headingInTitle(headings: readonly GoldLine[], { title = '' }: Answer): string | undefined {
  const name = headingName(headings[0]?.text ?? '');
  const letters = lettersOf(title);
  return name !== '' && letters.length - name.length <= TITLE_SLACK && letters.includes(name) ? name : undefined;
}

/** Compares main content as bags of words, or of runs of `runLength` words. */
export function contentCounts(mainText: string, found: string, runLength: number = 1): Counts {
  return compareBags(wordRuns(mainText, runLength), wordRuns(found, runLength));
}

export function headingCounts(headings: readonly GoldLine[], answer: Answer): Counts {
  const found = linesShown(answer).flatMap(({ kind, text }) => (kind === 'heading' ? headingName(text) : []));
  const title = headingInTitle(headings, answer);
  const wanted = headings.map(({ text }) => headingName(text));
  return compareBags(wanted, title === undefined || found.includes(title) ? found : [...found, title]);
}

/** For each wanted text, the index of the found text in which it starts, or -1. The two may be split differently. */
export function locateTexts(wanted: readonly string[], found: readonly string[]): number[] {
  const parts = found.map(lettersOf);
  const whole = parts.join('');
  const partAt = new Int32Array(whole.length);
  let filled = 0;
  parts.forEach(({ length }, index) => partAt.fill(index, filled, (filled += length)));

  // Long lines are placed first. A short one, which may recur, must then lie before the next long one.
  const sought = wanted.map(lettersOf);
  let from = 0;
  const anchors = sought.map((letters) => {
    if (letters.length < LONG_LINE) return -1;
    const opening = letters.slice(0, OPENING);
    let start = whole.indexOf(opening, from);
    if (start < 0) start = whole.indexOf(opening);
    if (start >= 0) from = start + opening.length;
    return start;
  });
  from = 0;
  return sought.map((letters, index) => {
    let start = anchors[index];
    if (letters !== '' && letters.length < LONG_LINE) {
      let next = index + 1;
      while (anchors[next] < from) next++;
      start = whole.indexOf(letters, from);
      if (start >= (anchors[next] ?? Infinity)) return -1;
    }
    if (start < 0) return -1;
    from = start + (whole.startsWith(letters, start) ? letters.length : 1);
    return partAt[start];
  });
}

function headingsAbove(lines: readonly GoldLine[]): (string | undefined)[] {
  let path: GoldLine[] = [];
  return lines.map((line) => {
    const { level, under } = line;
    if (level) path = path.filter((heading) => heading.level! < level);
    const above = under === undefined ? path.at(-1)?.text : under;
    if (level) path.push(line);
    return (above && headingName(above)) ?? undefined;
  });
}

/** The share of a page's labelled lines that hang under the right heading. A line left out is wrong. */
export function hierarchyAccuracy(lines: readonly GoldLine[], answer: Answer): number {
  const shown = linesShown(answer);
  const places = locateTexts(
    lines.map(({ text }) => text),
    shown.map(({ text }) => text),
  );
  const title = headingInTitle(
    lines.filter(({ level }) => level),
    answer,
  );
  const verdicts = headingsAbove(lines).map((wanted, index) => {
    const isTitle = lines[index].level && !wanted && headingName(lines[index].text) === title;
    if (isTitle || places[index] < 0) return Boolean(isTitle);
    const { under } = shown[places[index]];
    return under === undefined ? !wanted || wanted === title : headingName(under) === wanted;
  });
  return mean(verdicts.map(Number));
}

/** The share of the evidence's three-word runs within the first `budget` words of a summary, headings included. */
export function evidenceRecall(evidence: readonly string[], answer: Answer, budget: number): number {
  const words = linesShown(answer).flatMap(({ text }) => text.match(/\S+/g) ?? []);
  const shown = wordRuns(words.slice(0, budget).join(' '), 3);
  const wanted = new Set(evidence.flatMap((passage) => wordRuns(passage, 3)));
  return scoreOf(compareBags([...wanted], shown)).recall;
}
