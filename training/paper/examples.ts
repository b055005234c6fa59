import { type LineLabel, nameLines, structureFromLabels } from '../../analysis/labels/labels.ts';
import { indicesOf } from '../../analysis/papers/sections/method.ts';
import { describeLines, type Lines } from '../../analysis/papers/sections/traits.ts';
import type { Page, Unit } from '../../analysis/read/types.ts';
import { contentByRules } from '../../analysis/structure/content/rules.ts';
import { InputError } from '../../files/input-error.ts';
import type { Sited } from '../folds.ts';
import { type LabelledPage, labelledStructure } from '../labels/labelled-pages.ts';
import { type GoldLine, locateTexts } from '../measures.ts';
import { toExample, withProgress } from '../structure/examples.ts';

export interface LabelledLines {
  /** For each of the page's units, whether it is one of the lines. */
  isLine: boolean[];
  lines: Lines;
  isHeading: boolean[];
}

export interface LabelledTree extends LabelledLines {
  /** Each line's parent among the lines, or -1. The headline is a heading, and the top sections hang under it. */
  parents: number[];
}

export interface Example extends Sited {
  page: Page;
  /** The lines that the method would be given, and the labelled content that the rules miss, as far as labels judge them. */
  headings: LabelledLines;
  /** The labelled content, where its hierarchy is labelled too. */
  tree?: LabelledTree;
}

function parentsFromLabels(labelled: LabelledPage, { units }: Page, kept: number[]): number[] {
  const { roles, parents } = labelledStructure(labelled, units);
  const lineOf = new Map(kept.map((unit, line) => [unit, line]));
  const headline = roles.indexOf('headline');
  return kept.map((unit) => lineOf.get(parents[unit] < 0 && headline < unit ? headline : parents[unit]) ?? -1);
}

function parentsFromLevels(wanted: GoldLine[], units: Unit[], isHeading: boolean[]): number[] {
  const headings = indicesOf(isHeading);
  const places = locateTexts(
    headings.map((line) => units[line].text),
    wanted.map(({ text }) => text),
  );
  const labels = nameLines(units).map((name): LineLabel => ({ ...name, role: 'text' }));
  let level: number | undefined;
  headings.forEach((line, index) => {
    level = wanted[places[index]]?.level ?? level;
    Object.assign(labels[line], { role: 'heading', level });
  });
  return structureFromLabels(units, labels).parents;
}

/** Reads the pages that have labelled headings, and says how many have none. */
export function readPaperExamples(pages: LabelledPage[]): Promise<Example[]> {
  const usable = pages.filter(({ labels, headings }) => labels ?? headings?.length);
  if (usable.length === 0)
    throw new InputError(`${pages[0].where}: neither this page nor any other has "lines" or "headings".`);
  if (usable.length < pages.length)
    console.error(`Pages with no labelled headings to learn from: ${pages.length - usable.length}.`);
  return withProgress('Reading pages', usable, toPaperExample);
}

async function toPaperExample(labelled: LabelledPage): Promise<Example> {
  const { id, url, collection, page, gold, content, heading } = await toExample(labelled);
  const labelledLines = (isLine: boolean[]): LabelledLines => ({
    isLine,
    lines: describeLines(page, isLine),
    isHeading: indicesOf(isLine).map((unit) => heading[unit] === 1),
  });
  const isContent = Array.from(content, (share) => share > 0.5);
  const isGiven = contentByRules(page).map((kept, unit) => (kept || isContent[unit]) && !Number.isNaN(heading[unit]));
  const example = { id, url, collection, page, headings: labelledLines(isGiven) };
  if (!gold.lines || !isContent.includes(true)) return example;

  const tree = labelledLines(isContent);
  const kept = indicesOf(isContent);
  const parents = labelled.labels
    ? parentsFromLabels(labelled, page, kept)
    : parentsFromLevels(
        gold.headings!,
        kept.map((unit) => page.units[unit]),
        tree.isHeading,
      );
  return { ...example, tree: { ...tree, parents } };
}
