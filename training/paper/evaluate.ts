import { toOutline } from '../../analysis/outline.ts';
import { applyPaperModel } from '../../analysis/papers/sections/method.ts';
import { loadPaperModel, type PaperModel } from '../../analysis/papers/sections/model.ts';
import type { Configuration } from '../../analysis/papers/sections/variants.ts';
import { readPage } from '../../analysis/read/read.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Table } from '../../presentation/table.ts';
import type { FoldOptions } from '../folds.ts';
import { goldOf, type LabelledPage, readLabelledSets, readLabelledSource } from '../labels/labelled-pages.ts';
import { withProgress } from '../structure/examples.ts';
import { measurePage, structureTable } from '../structure/table.ts';
import { readPaperExamples } from './examples.ts';
import { Experiments } from './experiments.ts';
import { PAPER_TABLES } from './tables.ts';

export interface PaperEvaluation extends FoldOptions, Configuration {
  table?: string[];
  test?: string[];
  model?: string;
}

const WHOLE_PAGES = 'pages';
export const TABLE_NAMES = [...Object.keys(PAPER_TABLES), WHOLE_PAGES];

/** The whole method, from a page's bytes to its outline, by the measures that every structure method is given. */
async function wholePageTables(pages: LabelledPage[], modelFor: (page: LabelledPage) => PaperModel): Promise<Table[]> {
  const figures = await withProgress('Measuring pages', pages, async (labelled) => {
    const page = readPage(await readLabelledSource(labelled));
    const outline = toOutline(page, applyPaperModel(page, modelFor(labelled)));
    return { group: [labelled.set], ...measurePage(goldOf(labelled, page.units), outline) };
  });
  const typed = pages.flatMap(({ set, pageType }, index) =>
    pageType ? { ...figures[index], group: [set, pageType] } : [],
  );
  const tables = [
    structureTable('Whole pages', ['Set'], figures),
    structureTable('Whole pages by type', ['Set', 'Type'], typed),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

export async function evaluatePaper(sets: string[], options: PaperEvaluation): Promise<Table[]> {
  const pages = await readLabelledSets(sets);
  const measured = [...pages, ...(await readLabelledSets(options.test ?? []))];
  if (options.model) return wholePageTables(measured, () => loadPaperModel(options.model));

  const progress = showProgress('Classifiers trained');
  let trained = 0;
  const experiments = new Experiments(await readPaperExamples(pages), options, () => progress.update(++trained));
  const tables: Table[] = [];
  for (const name of TABLE_NAMES.filter((known) => options.table?.includes(known) ?? true)) {
    if (name !== WHOLE_PAGES) tables.push(PAPER_TABLES[name](experiments, options));
    else tables.push(...(await wholePageTables(measured, (page) => experiments.modelFor(page, options))));
  }
  progress.finish();
  return tables;
}
