import type { Table } from '../../presentation/table.ts';
import { bradleyTerry } from '../statistics/bradley-terry.ts';
import { columnsOf, groupBy, mean, pairsOf, ratio, sum } from '../statistics/descriptive.ts';
import { jackknifeIntervals, shareInterval } from '../statistics/intervals.ts';
import { wilcoxon } from '../statistics/paired.ts';
import type { TrialRow } from '../store/rows.ts';
import { counted, fixed, noteOf, pValue, type Tables, withInterval } from './cells.ts';
import { byTopicId } from './comparison-tables.ts';
import { withHolm } from './comparison.ts';
import type { Subject } from './scoring.ts';
import { isAnalysed, readScoredTrials } from './trials.ts';
import type { Contest, Findings, Preferences, Wins } from './types.ts';

/** What each answer gives the left side. */
const LEFT_SCORES: Partial<Record<TrialRow['answer'], number>> = { left: 1, tie: 0.5, right: 0 };

/** The condition that was preferred, if one was. */
export function winnerOf({ answer, condition, otherCondition }: TrialRow): string | null {
  return answer === 'left' ? condition : answer === 'right' ? otherCondition : null;
}

/** What `one` scored in each of its meetings with `other`, on either side. */
function scoresOf(trials: TrialRow[], one: string, other: string): number[] {
  return trials.flatMap(({ answer, condition, otherCondition }) => {
    if (condition === one && otherCondition === other) return [LEFT_SCORES[answer]!];
    return condition === other && otherCondition === one ? [1 - LEFT_SCORES[answer]!] : [];
  });
}

/** From the scores of each person, or of each topic. */
function winsOf(units: number[][]): Wins {
  const all = units.flat();
  const [wins, ties, losses] = [1, 0.5, 0].map((score) => all.filter((given) => given === score).length);
  const interval = shareInterval(units.map((scores) => [sum(scores), scores.length]));
  return { wins, ties, losses, share: ratio(sum(all), all.length), interval };
}

function contestsOf(units: Map<string, TrialRow[]>, names: string[]): Contest[] {
  const contests = pairsOf(names).map(([first, second]) => {
    const met = [...units]
      .map(([unit, trials]) => ({ unit, scores: scoresOf(trials, first, second) }))
      .filter(({ scores }) => scores.length > 0);
    const values = Object.fromEntries(met.map(({ unit, scores }) => [unit, mean(scores)]));
    return { first, second, n: met.length, ...winsOf(met.map(({ scores }) => scores)), values };
  });
  // One person's answers are not independent, so each person's lead counts once.
  const tests = withHolm(contests.map(({ values }) => wilcoxon(Object.values(values).map((share) => share - 0.5))));
  return contests.map((contest, index) => ({ ...contest, wilcoxon: tests[index] }));
}

function strengthsOf(people: TrialRow[][], names: string[]): Preferences['strengths'] {
  const rows = people.map((trials) => names.flatMap((one) => names.map((other) => sum(scoresOf(trials, one, other)))));
  const fit = (wins: readonly number[]): (number | null)[] =>
    bradleyTerry(names.map((_, row) => wins.slice(row * names.length, (row + 1) * names.length))) ??
    names.map(() => null);
  const strengths = rows.length > 0 ? fit(columnsOf(rows).map(sum)) : [];
  const intervals = jackknifeIntervals(rows, fit);
  return names.map((name, index) => ({ name, strength: strengths[index] ?? null, interval: intervals[index] ?? null }));
}

export function reportPreferences(subject: Subject): Findings {
  const names = subject.study.definition.conditions.map(({ name }) => name);
  const answered = [...readScoredTrials(subject)].filter(isAnalysed);
  const trials = answered.filter(({ answer }) => answer in LEFT_SCORES);
  const byPerson = groupBy(trials, ({ participant }) => participant);
  const people = [...byPerson.values()];
  const topics = [...groupBy(trials, ({ topic }) => topic)].sort(([a], [b]) => byTopicId(a, b));
  const preferences: Preferences = {
    pairs: contestsOf(byPerson, names),
    left: winsOf(people.map((own) => own.map(({ answer }) => LEFT_SCORES[answer]!))),
    cannotJudge: answered.length - trials.length,
    identical: trials.filter((trial) => trial.stimulusHash === trial.otherStimulusHash).length,
    strengths: strengthsOf(people, names),
    pairsOverTopics: contestsOf(new Map(topics), names),
    topics: topics.flatMap(([topic, own]) =>
      pairsOf(names).map(([first, second]) => ({ topic, first, second, ...winsOf([scoresOf(own, first, second)]) })),
    ),
  };
  return { preferences, comparisons: [], byTopic: [] };
}

const WINS_COLUMNS = ['Wins', 'Ties', 'Losses', 'Share'];

function winsCells({ wins, ties, losses, share, interval }: Wins): string[] {
  return [...[wins, ties, losses].map(String), withInterval(share, interval)];
}

function contestTable(contests: Contest[], unit: string, ...remarks: (string | false)[]): Table {
  return {
    title: `Preferences, tested over ${unit}s`,
    columns: ['Pair', ...WINS_COLUMNS, 'n', 'Wilcoxon V', 'p', 'Holm p'],
    rows: contests.map(({ first, second, n, wilcoxon: test, ...wins }) => [
      `${first} against ${second}`,
      ...winsCells(wins),
      String(n),
      fixed(test?.v, 1),
      pValue(test?.p),
      pValue(test?.pHolm),
    ]),
    note: noteOf(
      `The share is that of the first condition, with a tie as half a win, and has a 95% interval. The two-sided test sets each ${unit}'s share against a half.`,
      ...remarks,
    ),
  };
}

export function preferenceTables({ pairs, left, strengths, pairsOverTopics, topics, ...counts }: Preferences): Tables {
  const ranked = strengths.length > 2 ? strengths.toSorted((a, b) => b.strength! - a.strength!) : [];
  return {
    wins: contestTable(
      pairs,
      'participant',
      `The left side had a share of ${withInterval(left.share, left.interval)}, where a half means that the side does not matter.`,
      counted('Answers to two summaries that were the same, which are included', counts.identical),
      counted('Left out as "cannot judge"', counts.cannotJudge),
    ),
    strengths: {
      title: 'Bradley-Terry strengths',
      columns: ['Condition', 'Strength'],
      rows: ranked.map(({ name, strength, interval }) => [name, withInterval(strength, interval)]),
      note: noteOf(
        'Strengths have a mean of 0, and the difference of two is the log odds that the first is preferred. A tie is half a win. The 95% intervals are over participants.',
        strengths.some(({ interval }) => !interval) &&
          'A strength needs every condition to win and to lose, and an interval needs that of more than one participant.',
      ),
    },
    topics: {
      title: 'By topic',
      columns: ['Topic and pair', ...WINS_COLUMNS],
      rows: topics
        .filter(({ share }) => share !== null)
        .map((row) => [`${row.topic}: ${row.first} against ${row.second}`, ...winsCells(row)]),
    },
    'topic-wins': contestTable(
      pairsOverTopics.filter(({ n }) => n > 1),
      'topic',
    ),
  };
}
