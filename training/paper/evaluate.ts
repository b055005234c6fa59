import { toOutline } from '../../analysis/outline.ts';
import { applyPaperModel } from '../../analysis/papers/sections/method.ts';
import { loadPaperModel, type PaperModel } from '../../analysis/papers/sections/model.ts';
import {
  type Configuration,
  HEADING_FEATURE_SETS,
  HIERARCHY_FEATURE_SETS,
  SEARCH_VARIANTS,
} from '../../analysis/papers/sections/variants.ts';
import { readPage } from '../../analysis/read/read.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Cell, Table } from '../../presentation/table.ts';
import type { FoldOptions } from '../folds.ts';
import { goldOf, type LabelledPage, readLabelledSets, readLabelledSource } from '../labels/labelled-pages.ts';
import { LEARNERS } from '../learners/classifiers.ts';
import { withProgress } from '../structure/examples.ts';
import { measurePage, structureTable } from '../structure/table.ts';
import { readPaperExamples } from './examples.ts';
import { type Contender, Experiments } from './experiments.ts';

export interface PaperEvaluation extends FoldOptions, Configuration {
  table?: string[];
  test?: string[];
  model?: string;
}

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

const NONLINEAR = ['svm-polynomial', 'svm-rbf'];
const BEAMS = [1, 10, 20, 50, 100];

function headingTable(experiments: Experiments, base: Configuration): Table {
  const row = (name: string, features: string | undefined, contender: Contender): Cell[] => {
    const { recall, precision, f1 } = experiments.headingScore(contender);
    return [name, features, recall, precision, f1];
  };
  const learned = (headingLearner: string, sets: string[]): Cell[][] =>
    sets.map((headingFeatures) =>
      row(headingLearner, HEADING_FEATURE_SETS[headingFeatures].label, { ...base, headingLearner, headingFeatures }),
    );
  const sets = Object.keys(HEADING_FEATURE_SETS);
  const single = sets.filter((name) => HEADING_FEATURE_SETS[name].offsets.length === 1);
  const combined = sets.filter((name) => !single.includes(name));
  return {
    title: 'Table 4: heading extraction',
    columns: ['Method', 'Features', 'Recall', 'Precision', 'F1'],
    rows: [
      ...Object.keys(LEARNERS).flatMap((learner) => learned(learner, combined)),
      row('rules', undefined, 'rules'),
      ...learned(base.headingLearner, single),
    ],
  };
}

/** A table of hierarchy accuracy with a row for each learner, and a column for each change to the configuration. */
function byLearner(
  title: string,
  learners: string[],
  columns: [string, Partial<Configuration>][],
): (experiments: Experiments, base: Configuration) => Table {
  return (experiments, base) => ({
    title,
    columns: ['Learner', ...columns.map(([name]) => name)],
    rows: learners.map((hierarchyLearner) => [
      hierarchyLearner,
      ...columns.map(([, change]) => experiments.hierarchyAccuracy({ ...base, hierarchyLearner, ...change })),
    ]),
  });
}

function labelledHeadingTable(experiments: Experiments, base: Configuration): Table {
  const contenders: [string, Contender][] = [
    ['rules', 'rules'],
    ['perceptron', { ...base, hierarchyLearner: 'perceptron' }],
    [base.hierarchyLearner, base],
  ];
  return {
    title: 'Table 9: hierarchy accuracy with found and with labelled headings',
    columns: ['Method', 'Found', 'Labelled'],
    rows: [...new Map(contenders)].map(([name, contender]) => [
      name,
      experiments.hierarchyAccuracy(contender, 'found'),
      experiments.hierarchyAccuracy(contender, 'labelled'),
    ]),
  };
}

/** The counterparts of the paper's tables, by their numbers. Its tables 6 and 7 are of the main algorithm, M0. */
const PAPER_TABLES: Record<string, (experiments: Experiments, base: Configuration) => Table> = {
  4: headingTable,
  6: byLearner(
    'Table 6: hierarchy accuracy by feature set, under M0',
    Object.keys(LEARNERS),
    Object.entries(HIERARCHY_FEATURE_SETS).map(([hierarchyFeatures, { label }]) => [
      label,
      { hierarchyFeatures, search: 'm0' },
    ]),
  ),
  7: byLearner(
    'Table 7: hierarchy accuracy by beam width, under M0',
    NONLINEAR,
    BEAMS.map((beam) => [String(beam), { beam, search: 'm0' }]),
  ),
  8: byLearner(
    'Table 8: hierarchy accuracy by search variant',
    NONLINEAR,
    Object.keys(SEARCH_VARIANTS).map((search) => [search.toUpperCase(), { search }]),
  ),
  9: labelledHeadingTable,
};

const WHOLE_PAGES = 'pages';
export const TABLE_NAMES = [...Object.keys(PAPER_TABLES), WHOLE_PAGES];
