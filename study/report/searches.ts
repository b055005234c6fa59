import type { Table } from '../../presentation/table.ts';
import { meanOfPresent, sum } from '../statistics/descriptive.ts';
import { counted, fixed, noteOf, withInterval } from './cells.ts';
import { hasValues } from './comparison-tables.ts';
import { AMOUNT, compareConditions, type Measure, RATING, SHARE } from './comparison.ts';
import type { Subject } from './scoring.ts';
import { isAnalysed, readTasks, type TaskRow } from './trials.ts';
import type { Comparison, Findings, Searches } from './types.ts';

/** Every task is held at once, so each is without its visits, which are most of its size. */
type Task = Omit<TaskRow, 'visits'>;

function perTask(label: string, value: (task: Task) => number | null, range = AMOUNT): Measure<Task> {
  return { label, range, of: (tasks) => meanOfPresent(tasks.map(value)) };
}

const MEASURES: Record<string, Measure<Task>> = {
  seconds: perTask('Task seconds', (task) => task.activeMs / 1000),
  queries: perTask('Queries', (task) => task.queries),
  clicks: perTask('Clicks', (task) => task.clicks),
  expansions: perTask('Expansions', (task) => task.expansions),
  dwellSeconds: perTask('Seconds on pages', (task) => task.dwellMs / 1000),
  precision: perTask('Precision', (task) => task.precision, SHARE),
  rating: perTask('Rating', (task) => task.rating, RATING),
  found: perTask('Relevant found', (task) => (task.relevantPages === null ? null : task.markedRelevant)),
  recall: perTask('Recall', (task) => task.recall, SHARE),
  firstRelevantSeconds: perTask('Seconds to relevant', ({ firstRelevantMs: ms }) => ms && ms / 1000),
  success: perTask('Success', (task) => task.success, SHARE),
};

export function reportSearches(subject: Subject): Findings {
  const { study } = subject;
  const { unjudged = 'unscored' } = study.definition;
  const tasks: Task[] = [];
  for (const { visits: _, ...task } of readTasks(subject)) if (isAnalysed(task)) tasks.push(task);
  const conditions = study.definition.conditions.map(({ name }) => {
    const own = tasks.filter(({ condition }) => condition === name);
    return {
      name,
      people: new Set(own.map((task) => task.participant)).size,
      tasks: own.length,
      timeUp: own.filter(({ answer }) => answer === 'time-up').length,
      withoutRelevant: own.filter((task) => task.relevantPages && task.firstRelevantMs === null).length,
      withoutQrels: own.filter((task) => task.relevantPages === null).length,
      marked: sum(own.map((task) => task.marked)),
      markedUnjudged: sum(own.map((task) => task.markedUnjudged)),
      waitSeconds: meanOfPresent(own.map((task) => task.waitMs / 1000)),
    };
  });

  return { searches: { unjudged, conditions }, ...compareConditions(study, tasks, MEASURES) };
}

export function searchTable({ conditions, unjudged }: Searches, comparisons: Comparison[]): Table {
  type Count = Exclude<keyof Searches['conditions'][number], 'name' | 'waitSeconds'>;
  const column = (count: Count): number[] => conditions.map((condition) => condition[count]);
  const counts = (label: string, count: Count): string[] => [label, ...column(count).map(String)];
  const ifAny = (label: string, count: Count): string[][] => (sum(column(count)) > 0 ? [counts(label, count)] : []);
  const measures = comparisons.filter((one) => Object.hasOwn(MEASURES, one.measure) && hasValues(one));
  const has = (measure: string): boolean => measures.some((one) => one.measure === measure);
  const judged = has('found');
  return {
    title: 'Search tasks by condition',
    columns: ['Measure', ...conditions.map(({ name }) => name)],
    rows: [
      counts('Participants', 'people'),
      counts('Tasks', 'tasks'),
      ...ifAny('Tasks that ran out of time', 'timeUp'),
      ...ifAny('Tasks that reached no relevant page', 'withoutRelevant'),
      counts('Pages marked', 'marked'),
      ...(judged ? [counts('Pages marked but unjudged', 'markedUnjudged')] : []),
      ['Seconds waiting', ...conditions.map(({ waitSeconds }) => fixed(waitSeconds))],
      ...measures.map((one) => [
        one.label,
        ...conditions.map(({ name }) => {
          const { mean, interval } = one.conditions.find((condition) => condition.name === name)!;
          return withInterval(mean, interval);
        }),
      ]),
    ],
    note: noteOf(
      'Measures are means over participants of their mean for a task, with 95% intervals. Task seconds include the waiting for results.',
      judged
        ? `A page is found if it is marked when the task ends. Precision ${unjudged === 'irrelevant' ? 'takes unjudged pages as not relevant' : 'leaves out unjudged pages'}, and recall is the share found of the topic's relevant pages in the qrels.`
        : 'Precision, recall and the relevant pages found need judgments: give them with --qrels.',
      judged && counted('Tasks left out of these, as the qrels lack their topic', sum(column('withoutQrels'))),
      has('firstRelevantSeconds') &&
        'Seconds to relevant run until a relevant page is first opened or marked, in the tasks that reached one.',
      has('success') &&
        "A task succeeds if its typed answer holds the topic's answer or, where there is none, if a relevant page is found.",
    ),
  };
}
