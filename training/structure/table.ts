import { mean } from '../../analysis/numbers.ts';
import { mainText, sectionsOf } from '../../analysis/outline.ts';
import type { Outline } from '../../analysis/structure/types.ts';
import type { Table } from '../../presentation/table.ts';
import type { Gold } from '../labels/labelled-pages.ts';
import { contentCounts, type Counts, headingCounts, hierarchyAccuracy, meanScore, pooledScore } from '../measures.ts';

/** How an outline fares on one page, by each measure that the page has labels for. */
export interface PageFigures {
  words?: Counts;
  fourWordRuns?: Counts;
  headings?: Counts;
  hierarchy?: number;
}

export function measurePage(gold: Gold, outline: Outline): PageFigures {
  const answer = { title: outline.title, sections: sectionsOf(outline) };
  const text = mainText(outline);
  return {
    words: gold.mainText ? contentCounts(gold.mainText, text) : undefined,
    fourWordRuns: gold.mainText ? contentCounts(gold.mainText, text, 4) : undefined,
    headings: gold.headings && headingCounts(gold.headings, answer),
    hierarchy: gold.lines && hierarchyAccuracy(gold.lines, answer),
  };
}

/** A row for each group of pages, such as a set or a method on a set. `groupColumns` head the parts of `group`. */
export function structureTable(
  title: string,
  groupColumns: string[],
  pages: (PageFigures & { group: string[] })[],
): Table {
  const groups = new Map<string, typeof pages>();
  for (const page of pages) {
    const key = JSON.stringify(page.group);
    if (!groups.get(key)?.push(page)) groups.set(key, [page]);
  }
  const figure = <T>(values: (T | undefined)[], sumUp: (known: T[]) => number): number | undefined => {
    const known = values.filter((value) => value !== undefined);
    return known.length > 0 ? sumUp(known) : undefined;
  };
  return {
    title,
    columns: [...groupColumns, 'Pages', 'Content F1', '4-gram F1', 'Heading F1', 'Hierarchy'],
    rows: Array.from(groups.values(), (members) => [
      ...members[0].group,
      String(members.length),
      figure(
        members.map(({ words }) => words),
        (counts) => meanScore(counts).f1,
      ),
      figure(
        members.map(({ fourWordRuns }) => fourWordRuns),
        (counts) => meanScore(counts).f1,
      ),
      figure(
        members.map(({ headings }) => headings),
        (counts) => pooledScore(counts).f1,
      ),
      figure(
        members.map(({ hierarchy }) => hierarchy),
        mean,
      ),
    ]),
  };
}
