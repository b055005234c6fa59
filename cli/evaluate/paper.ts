import { type Command, Option } from 'commander';
import { toOutline } from '../../analysis/outline.ts';
import { applyPaperModel } from '../../analysis/papers/sections/method.ts';
import { loadPaperModel, type PaperModel } from '../../analysis/papers/sections/model.ts';
import type { Configuration } from '../../analysis/papers/sections/variants.ts';
import { readPage } from '../../analysis/read/read.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Table } from '../../presentation/table.ts';
import {
  goldOf,
  type LabelledPage,
  readLabelledSets,
  readLabelledSource,
} from '../../training/labels/labelled-pages.ts';
import { Experiments } from '../../training/paper/experiments.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning/options.ts';
import { measurePage, structureTable } from '../learning/structure-table.ts';
import { readExamples } from '../paper/examples.ts';
import { addConfigurationOptions } from '../paper/options.ts';
import { PAPER_TABLES } from '../paper/tables.ts';

interface Options extends EvaluateOptions, Configuration {
  table?: string[];
  test?: string[];
  model?: string;
}

const WHOLE_PAGES = 'pages';
const TABLES = [...Object.keys(PAPER_TABLES), WHOLE_PAGES];

/** The whole method, from a page's bytes to its outline, by the measures that every structure method is given. */
function wholePageTables(pages: LabelledPage[], modelFor: (page: LabelledPage) => PaperModel): Table[] {
  const progress = showProgress('Measuring pages');
  const figures = pages.map((labelled, done) => {
    progress.update(done, pages.length);
    const page = readPage(readLabelledSource(labelled));
    const outline = toOutline(page, applyPaperModel(page, modelFor(labelled)));
    return { group: [labelled.set], ...measurePage(goldOf(labelled, page.units), outline) };
  });
  progress.finish();
  const typed = pages.flatMap(({ set, pageType }, index) =>
    pageType ? { ...figures[index], group: [set, pageType] } : [],
  );
  const tables = [
    structureTable('Whole pages', ['Set'], figures),
    structureTable('Whole pages by type', ['Set', 'Type'], typed),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

async function evaluate(sets: string[], options: Options): Promise<Table[]> {
  const pages = await readLabelledSets(sets);
  const measured = [...pages, ...(await readLabelledSets(options.test ?? []))];
  if (options.model) return wholePageTables(measured, () => loadPaperModel(options.model));

  const progress = showProgress('Classifiers trained');
  let trained = 0;
  const experiments = new Experiments(readExamples(pages), options, () => progress.update(++trained));
  const tables = TABLES.filter((name) => options.table?.includes(name) ?? true).flatMap((name) =>
    name === WHOLE_PAGES
      ? wholePageTables(measured, (page) => experiments.modelFor(page, options))
      : PAPER_TABLES[name](experiments, options),
  );
  progress.finish();
  return tables;
}

export function define(command: Command): void {
  addConfigurationOptions(addEvaluateOptions(command))
    .addOption(new Option('--table <names...>', 'write only these tables').choices(TABLES))
    .option('--test <sets...>', 'more sets to measure whole pages on, and never to learn from')
    .addOption(new Option('--model <file>', 'measure this model on whole pages, and learn nothing').conflicts('table'))
    .action(async (sets: string[], options: Options) => writeTables(await evaluate(sets, options), options));
}
