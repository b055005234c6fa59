import { InputError } from '../../files/input-error.ts';
import type { Qrels, Run } from '../inputs/trec.ts';
import { mean } from '../statistics/descriptive.ts';
import { type Ranking, RANKING_MEASURES } from '../statistics/retrieval.ts';
import { counted, fixed, noteOf, type Tables } from './cells.ts';
import { byTopicId, pairedTable, valuesByTopic } from './comparison-tables.ts';
import { compare, type Measure, SHARE } from './comparison.ts';
import type { Comparison } from './types.ts';

/** As trec_eval prints its measures. */
const DIGITS = 4;
/** The top of a run, in which the share of judged pages is given. */
const TOP = 10;

export const DEFAULT_MEASURES = ['nDCG@10', 'MAP', 'P@10', 'Recall@100', 'MRR'];

export interface RunOptions {
  /** Such as `MAP` or `nDCG@10`. */
  measures: string[];
  relevantFrom: number;
  /** Whether a judged topic counts even if no run has it. */
  allTopics?: boolean;
}

/** The shape of `evaluate runs --json`. */
export interface RunReport {
  topics: number;
  /** Judged topics that are left out as no run has them. */
  topicsWithoutRun: number;
  runs: { name: string; missingTopics: string[]; unjudgedTopics: number; judgedInTop10: number }[];
  /** Each run is a condition, with a value for each topic. */
  comparisons: Comparison[];
}

type Row = Ranking & { condition: string };

function measureNamed(typed: string): Measure<Row> {
  const [, word = '', cut] = /^([a-z]+)(?:@([1-9]\d*))?$/i.exec(typed) ?? [];
  const found = Object.entries(RANKING_MEASURES).find(([name]) => name.toLowerCase() === word.toLowerCase());
  if (!found || (found[0] === 'P' && !cut)) {
    throw new InputError(
      `There is no measure "${typed}". Choose from nDCG, MAP, Recall and MRR, alone or with a depth as in nDCG@10, and P with a depth.`,
    );
  }
  const [name, measure] = found;
  return { label: cut ? `${name}@${cut}` : name, range: SHARE, of: ([row]) => measure(row, Number(cut ?? Infinity)) };
}

/** Zeros that come from ids spelled another way would look like a bad run. */
function checkIds(name: string, run: Run, qrels: Qrels): void {
  const [topic] = [...run.keys()].filter((id) => qrels.has(id));
  if (topic === undefined) {
    const [[ours = 'none'], [theirs = 'none']] = [run.keys(), qrels.keys()];
    throw new InputError(`No topic of ${name} is judged. Its first is ${ours}, and that of the qrels ${theirs}.`);
  }
  const judged = new Set([...qrels.values()].flatMap((grades) => [...grades.keys()]));
  if ([...run.values()].some((pages) => pages.some((page) => judged.has(page)))) return;
  const [[ours], [theirs]] = [run.get(topic)!, qrels.get(topic)!.keys()];
  throw new InputError(`No page of ${name} is judged. It has ids such as ${ours}, and the qrels such as ${theirs}.`);
}

/** Scores all runs on the same topics, so that they can be paired. A run scores 0 on a topic that it lacks. */
export function evaluateRuns(runs: Map<string, Run>, qrels: Qrels, options: RunOptions): RunReport {
  const { relevantFrom, allTopics } = options;
  const measures = options.measures.map(measureNamed);
  for (const [name, run] of runs) checkIds(name, run, qrels);
  const topics = [...qrels.keys()]
    .filter((topic) => allTopics || [...runs.values()].some((run) => run.has(topic)))
    .sort(byTopicId);
  const rows = new Map(
    topics.map((topic) => {
      const grades = qrels.get(topic)!;
      const judged = [...grades.values()];
      const ranked = (run: Run): Row['ranked'] => (run.get(topic) ?? []).map((page) => grades.get(page));
      return [topic, [...runs].map(([condition, run]) => ({ condition, ranked: ranked(run), judged, relevantFrom }))];
    }),
  );
  return {
    topics: topics.length,
    topicsWithoutRun: qrels.size - topics.length,
    runs: [...runs].map(([name, run], index) => ({
      name,
      missingTopics: topics.filter((topic) => !run.has(topic)),
      unjudgedTopics: [...run.keys()].filter((topic) => !qrels.has(topic)).length,
      judgedInTop10: mean(
        [...rows.values()].flatMap((own) =>
          own[index].ranked.slice(0, TOP).map((grade) => Number(grade !== undefined)),
        ),
      ),
    })),
    comparisons: measures.map((measure) =>
      compare({ unit: 'topic', groups: [[...runs.keys()]] }, rows, measure.label, measure),
    ),
  };
}

export function runTables({ topics, topicsWithoutRun, runs, comparisons }: RunReport, byTopic = false): Tables {
  const means = {
    title: `Means over ${topics} ${topics === 1 ? 'topic' : 'topics'}`,
    columns: ['Run', ...comparisons.map(({ label }) => label), `Judged@${TOP}`],
    rows: runs.map(({ name, judgedInTop10 }, index) => [
      name,
      ...comparisons.map(({ conditions }) => fixed(conditions[index].mean, DIGITS)),
      fixed(judgedInTop10, DIGITS),
    ]),
    note: noteOf(
      `A page that is not judged counts as not relevant. Judged@${TOP} is the share of the top pages that are judged.`,
      ...runs.flatMap(({ name, missingTopics, unjudgedTopics }) => [
        counted(`Topics that ${name} lacks, on which it scores 0`, missingTopics.length),
        counted(`Topics of ${name} that are left out, as they are not judged`, unjudgedTopics),
      ]),
      counted('Judged topics that no run has, which only --all-topics counts', topicsWithoutRun),
    ),
  };
  return {
    means,
    ...(runs.length > 1 && topics > 1 && { pairs: pairedTable(comparisons, 'topic', [], DIGITS) }),
    ...(byTopic && { topics: valuesByTopic(comparisons, 'run', DIGITS) }),
  };
}
