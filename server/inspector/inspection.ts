import { depthsOf } from '../../analysis/formats/depths.ts';
import { toOutline } from '../../analysis/outline.ts';
import { findThemes, type Theme } from '../../analysis/papers/chains/themes.ts';
import type { Page, Unit } from '../../analysis/read/types.ts';
import { explainStructure, type Reason } from '../../analysis/structure/explain.ts';
import type { Line, Outline, Role, Structure } from '../../analysis/structure/types.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { explain } from '../../analysis/summary/summarize.ts';
import type { Explanation } from '../../analysis/summary/types.ts';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { countWords } from '../../analysis/text/words.ts';
import { markedHtml } from '../../presentation/text.ts';

const REASONS_SHOWN = 4;

export interface InspectionOptions {
  query: string;
  words?: number;
  /** The summary method and the structure method, and a model for the latter. */
  method?: string;
  structure?: string;
  model?: string;
}

/** A line of the page. Its `index` is its place among all of them, clutter included. */
interface Row {
  index: number;
  unit: number;
  role: Role;
  text: string;
  depth: number;
  words: number;
  /** How sure the method is that it is main content, and that it is a heading. */
  contentScore?: number;
  headingScore?: number;
  /** Of a heading: its markup and look in words. */
  look?: string;
}

/** A heading, or lines of text or of clutter that follow each other. */
interface Run {
  role: Role;
  depth: number;
  rows: Row[];
  words: number;
  /** What the score of the heading, or of the longest line, rests on. */
  reasons: Reason[];
}

export interface Inspection {
  title: string;
  truncated: boolean;
  runs: Run[];
  counts: { headings: number; words: number; clutterWords: number };
  picks: (Explanation & { row?: number; html: string })[];
  themes: (Theme & { rows: number[] })[];
}

export function describeLook({ headingTag, node, look, boldShare, linkShare }: Unit): string {
  const traits = { bold: boldShare > 0.5, italic: look.italic, capitals: look.uppercase, centred: look.centered };
  const present = Object.entries({ ...traits, link: linkShare > 0.5 }).flatMap(([name, has]) => (has ? name : []));
  return [`<${headingTag ? `h${headingTag}` : node.tag}>`, `${Math.round(look.fontSize)} px`, ...present].join(' · ');
}

function mainReasons(reasons: Reason[]): Reason[] {
  return reasons
    .filter(({ value }) => Math.abs(value) >= 0.005)
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, REASONS_SHOWN);
}

function rowsOf(page: Page, structure: Structure, outline: Outline): { rows: Row[]; rowOfLine: number[] } {
  const depths = depthsOf(outline.lines);
  const headlines = [structure.roles.indexOf('headline'), structure.secondHeadline ?? -1].filter((unit) => unit >= 0);
  const entries: (Pick<Line, 'unit' | 'text'> & { role: Role; line?: number })[] = [
    ...headlines.map((unit) => ({ unit, text: page.units[unit].text, role: 'headline' as const })),
    ...outline.lines.map(({ unit, text, kind }, line) => ({ unit, text, role: kind, line })),
    ...outline.clutter.map(({ unit, text }) => ({ unit, text, role: 'clutter' as const })),
  ];
  const rowOfLine: number[] = [];
  const rows = entries
    .sort((a, b) => a.unit - b.unit)
    .map(({ unit, text, role, line }, index): Row => {
      if (line !== undefined) rowOfLine[line] = index;
      const heads = role === 'heading' || role === 'headline';
      return {
        index,
        unit,
        role,
        text,
        depth: line === undefined ? 0 : depths[line],
        words: countWords(text),
        contentScore: structure.contentScores?.[unit],
        headingScore: structure.headingScores?.[unit],
        look: heads ? describeLook(page.units[unit]) : undefined,
      };
    });
  return { rows, rowOfLine };
}

function runsOf(rows: Row[], reasonsFor: (unit: number) => Reason[]): Run[] {
  const runs: Run[] = [];
  for (const row of rows) {
    const { role, depth } = row;
    const last = runs.at(-1);
    if (row.look || last?.role !== role || last.depth !== depth)
      runs.push({ role, depth, rows: [], words: 0, reasons: [] });
    runs.at(-1)!.rows.push(row);
    runs.at(-1)!.words += row.words;
  }
  for (const run of runs) {
    const longest = run.rows.reduce((a, b) => (b.words > a.words ? b : a));
    if (run.role !== 'headline') run.reasons = mainReasons(reasonsFor(longest.unit));
  }
  return runs;
}

/** Why a page was read and summarised as it was. */
export async function inspectPage(page: Page, options: InspectionOptions): Promise<Inspection> {
  const { query, words, method } = options;
  const { structure, reasons } = await explainStructure(page, options);
  const outline = toOutline(page, structure);
  const { rows, rowOfLine } = rowsOf(page, structure, outline);
  const prepared = prepare(outline);
  const asked = queryWords(query, prepared.language);
  const wordsIn = (some: Row[]): number => some.reduce((sum, row) => sum + row.words, 0);
  const clutterWords = wordsIn(rows.filter(({ role }) => role === 'clutter'));
  return {
    title: outline.title,
    truncated: outline.truncated,
    runs: runsOf(rows, reasons),
    counts: {
      headings: rows.filter(({ role }) => role === 'heading').length,
      words: wordsIn(rows) - clutterWords,
      clutterWords,
    },
    picks: explain(prepared, { query, words, method }).map((pick) => ({
      ...pick,
      row: rowOfLine[pick.line] ?? rows.find(({ role, text }) => role === 'clutter' && text.includes(pick.text))?.index,
      html: markedHtml(pick.text, markWords(pick.text, asked, prepared.language)),
      reasons: mainReasons(pick.reasons),
    })),
    themes: findThemes(outline).map((theme) => ({ ...theme, rows: theme.lines.map((line) => rowOfLine[line]) })),
  };
}
