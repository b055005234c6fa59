import { toOutline } from '../../analysis/outline.ts';
import { structureByPerception } from '../../analysis/papers/perception/news.ts';
import { readPage } from '../../analysis/read/read.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import type { Page } from '../../analysis/read/types.ts';
import { findStructure, structureByModel } from '../../analysis/structure/learned/method.ts';
import type { StructureMethod } from '../../analysis/structure/types.ts';
import { RenderError } from '../../fetching/problems.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Table } from '../../presentation/table.ts';
import type { FoldOptions } from '../folds.ts';
import { goldOf, type LabelledPage, readLabelledSets, readLabelledSource } from '../labels/labelled-pages.ts';
import type { Render } from '../segments/labelled-pages.ts';
import { modelsFor } from './evaluate.ts';
import { readStructureExamples } from './examples.ts';
import { measurePage, type PageFigures, structureTable } from './table.ts';

type Measured = PageFigures & { group: string[]; ms: number };

/** For each page, the default method with a model that did not see the page's site. */
async function heldOutMethods(sets: string[], options: FoldOptions): Promise<StructureMethod[]> {
  const models = modelsFor(await readStructureExamples(sets), options);
  return models.map((model) => (page) => structureByModel(page, model));
}

async function measure(labelled: LabelledPage, learned: StructureMethod, render: Render): Promise<Measured[]> {
  const source = await readLabelledSource(labelled);
  const start = performance.now();
  const fast = readPage(source);
  const read = performance.now();
  const snapshot = await render({ source, file: labelled.path });
  if (!snapshot) throw new RenderError('It is not HTML.');
  const rendered = pageFromSnapshot(snapshot);
  const renderMs = performance.now() - read;
  const gold = goldOf(labelled, fast.units);
  const ways: [string, Page, StructureMethod, number][] = [
    ['learned', fast, learned, read - start],
    ['learned, rendered', rendered, learned, renderMs],
    ['perception', rendered, structureByPerception, renderMs],
  ];
  return ways.map(([name, page, method, readMs]) => {
    const before = performance.now();
    const outline = toOutline(page, method(page));
    return { group: [labelled.set, name], ms: readMs + performance.now() - before, ...measurePage(gold, outline) };
  });
}

/** The default method with and without a browser, and extraction by perception. Without `train`, the shipped model is measured. */
export async function evaluateRendering(
  sets: string[],
  options: FoldOptions & { train: boolean },
  render: Render,
): Promise<Table> {
  const pages = await readLabelledSets(sets);
  const methods = options.train ? await heldOutMethods(sets, options) : undefined;
  const progress = showProgress('Rendering');
  const measured: Measured[] = [];
  try {
    for (const [i, page] of pages.entries()) {
      progress.update(i, pages.length);
      try {
        measured.push(...(await measure(page, methods?.[i] ?? findStructure, render)));
      } catch (error) {
        if (!(error instanceof RenderError)) throw error;
        console.error(`skimtree: ${page.where} is left out of every row. ${error.message}`);
      }
    }
  } finally {
    progress.finish();
  }
  const table = structureTable('With and without a browser', ['Set', 'Method'], measured);
  table.columns.push('Median ms');
  for (const row of table.rows) {
    const times = measured.filter(({ group }) => group.every((part, i) => part === row[i])).map(({ ms }) => ms);
    row.push(times.sort((a, b) => a - b)[times.length >> 1].toFixed(1));
  }
  return table;
}
