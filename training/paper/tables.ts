import {
  type Configuration,
  HEADING_FEATURE_SETS,
  HIERARCHY_FEATURE_SETS,
  SEARCH_VARIANTS,
} from '../../analysis/papers/sections/variants.ts';
import type { Cell, Table } from '../../presentation/table.ts';
import { LEARNERS } from '../learners/classifiers.ts';
import type { Contender, Experiments } from './experiments.ts';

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
export const PAPER_TABLES: Record<string, (experiments: Experiments, base: Configuration) => Table> = {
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
