import { meanOfPresent, sum } from '../statistics/descriptive.ts';
import type { Study } from '../store/rows.ts';
import { compareConditions, type Measure } from './comparison.ts';
import type { TaskRow } from './trials.ts';
import type { Report } from './types.ts';

function perTask(label: string, value: (task: TaskRow) => number | null): Measure<TaskRow> {
  return { label, of: (tasks) => meanOfPresent(tasks.map(value)) };
}

const MEASURES: Record<string, Measure<TaskRow>> = {
  seconds: perTask('Task seconds', (task) => task.activeMs / 1000),
  queries: perTask('Queries', (task) => task.queries),
  clicks: perTask('Clicks', (task) => task.clicks),
  expansions: perTask('Expansions', (task) => task.expansions),
  dwellSeconds: perTask('Seconds on pages', (task) => task.dwellMs / 1000),
  precision: perTask('Precision', (task) => task.precision),
  rating: perTask('Rating', (task) => task.rating),
};

/** The analysis of a search study, from its analysed tasks. */
export function reportSearches(study: Study, tasks: TaskRow[]): Pick<Report, 'searches' | 'comparisons'> {
  const conditions = study.definition.conditions.map(({ name }) => {
    const own = tasks.filter(({ condition }) => condition === name);
    return {
      name,
      people: new Set(own.map((task) => task.participant)).size,
      tasks: own.length,
      marked: sum(own.map((task) => task.marked)),
      markedUnjudged: sum(own.map((task) => task.markedUnjudged)),
      waitSeconds: meanOfPresent(own.map((task) => task.waitMs / 1000)),
    };
  });
  const { rating: _, ...unrated } = MEASURES;
  const comparisons = compareConditions(study, tasks, study.definition.ratings ? MEASURES : unrated);
  return { searches: { conditions }, comparisons };
}
