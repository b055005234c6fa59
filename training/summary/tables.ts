import { DEFAULT_SUMMARY_METHOD, SUMMARY_METHODS } from '../../analysis/summary/methods.ts';
import type { SummaryMethod } from '../../analysis/summary/ranking.ts';
import { FEATURES, FEATURE_GROUPS } from '../../analysis/summary/tree/feature-names.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Cell, Table } from '../../presentation/table.ts';
import { rankByBm25 } from './bm25.ts';
import {
  type Experiment,
  type HeldOut,
  type Summariser,
  meanRecall,
  summariserOf,
  withoutHeadings,
} from './evaluate.ts';

const ABLATION_BUDGET = 100;

const WITHOUT_STEPS: Record<string, Partial<SummaryMethod>> = {
  'showing headings': { showsHeading: undefined },
  'bringing context': { bringsContext: undefined },
  'cutting sentences': { fill: undefined },
};

const bm25: Summariser = ({ page, query }) => rankByBm25(page.prepared, query);

/** The default method beside BM25, with a model that never saw the set that it is tested on. */
export function leftOutTable(experiment: Experiment, budgets: number[]): Table {
  const learned = summariserOf(experiment.acrossSets());
  return {
    title: 'Share of the evidence shown, with each set left out of training',
    columns: [
      'Set',
      'Queries',
      ...budgets.flatMap((words) => [`BM25, ${words} words`, `${DEFAULT_SUMMARY_METHOD}, ${words} words`]),
    ],
    rows: experiment.sets.map((set) => {
      const trials = experiment.trials.get(set)!;
      const recalls = budgets.flatMap((words) =>
        [bm25, learned].map((summariser) => meanRecall(trials, summariser, words)),
      );
      return [set, String(trials.length), ...recalls];
    }),
  };
}

export function methodTables(experiment: Experiment, learned: HeldOut, budgets: number[]): Table[] {
  const summarisers = new Map<string, Summariser>([['BM25', bm25]]);
  for (const [name, method] of Object.entries(SUMMARY_METHODS)) {
    summarisers.set(name, summariserOf(name === DEFAULT_SUMMARY_METHOD ? learned : () => method));
  }
  if (experiment.sets.length > 1) {
    summarisers.set(`${DEFAULT_SUMMARY_METHOD}, from the other sets`, summariserOf(experiment.acrossSets()));
  }
  return Array.from(experiment.trials, ([set, trials]) => ({
    title: `Share of the evidence shown: ${set} (${trials.length} queries)`,
    columns: ['Method', ...budgets.map((words) => `${words} words`)],
    rows: Array.from(summarisers, ([name, summariser]) => [
      name,
      ...budgets.map((words) => meanRecall(trials, summariser, words)),
    ]),
  }));
}

export function ablationTable(experiment: Experiment, learned: HeldOut): Table {
  const rowOf = (name: string, summariser: Summariser): Cell[] => [
    name,
    ...Array.from(experiment.trials.values(), (trials) => meanRecall(trials, summariser, ABLATION_BUDGET)),
  ];
  const rows = [rowOf('nothing', summariserOf(learned))];
  const groups = Object.entries(FEATURE_GROUPS);
  const progress = showProgress('Leaving out features');
  for (const [done, [group, left]] of groups.entries()) {
    progress.update(done, groups.length);
    rows.push(
      rowOf(`features: ${group}`, summariserOf(experiment.crossValidated(FEATURES.filter((name) => !(name in left))))),
    );
  }
  progress.finish();
  rows.push(rowOf('any headings in the page', (trial, words) => summariserOf(learned)(withoutHeadings(trial), words)));
  for (const [name, change] of Object.entries(WITHOUT_STEPS)) rows.push(rowOf(name, summariserOf(learned, change)));
  return { title: `Ablation at ${ABLATION_BUDGET} words`, columns: ['Without', ...experiment.trials.keys()], rows };
}
