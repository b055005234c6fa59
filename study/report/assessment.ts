import { pairKey } from '../design/design.ts';
import { alphaInterval, cohenKappa, fleissKappa, type Items, krippendorffAlpha } from '../statistics/agreement.ts';
import { groupBy, meanOfPresent, median, present } from '../statistics/descriptive.ts';
import { readPool } from '../store/material.ts';
import type { TrialRow } from '../store/rows.ts';
import { counted, fixed, MISSING, noteOf, type Tables, withInterval } from './cells.ts';
import { byTopicId } from './comparison-tables.ts';
import type { Subject } from './scoring.ts';
import { isAnalysed, readScoredTrials, relevanceOf, secondsOf } from './trials.ts';
import type { Assessment, Findings } from './types.ts';

/** The middle grade, or the higher of the two in the middle: the highest that at least half gave or passed. */
export function agreedGrade(grades: readonly number[]): number {
  return grades.toSorted((a, b) => a - b)[Math.floor(grades.length / 2)];
}

const gradesOf = (trials: TrialRow[]): number[] => present(trials.map((trial) => trial.givenGrade));

export function reportAssessment(subject: Subject): Findings {
  const { db, study } = subject;
  const { grades: labels = [], assessors = 1 } = study.definition;
  const completed = [...readScoredTrials(subject)].filter(({ status }) => status === 'completed');
  const trials = completed.filter(isAnalysed);
  const pairs = groupBy(
    trials.filter(({ givenGrade }) => givenGrade !== null),
    pairKey,
  );
  const itemsOf = (own: TrialRow[][]): Items => own.map(gradesOf);
  const items = itemsOf([...pairs.values()]);
  const binary = items.map((grades) => grades.map((grade) => relevanceOf(study, grade)!));
  const agreed = items.map(agreedGrade);

  const againstQrels = [...pairs.values()]
    .map(([{ grade }], index) => present([relevanceOf(study, agreed[index]), relevanceOf(study, grade)]))
    .filter((both) => both.length === 2 && Boolean(subject.qrels ?? study.definition.qrels));

  function assessor([name, own]: [string, TrialRow[]]): Assessment['assessors'][number] {
    const pages = own.filter(isAnalysed);
    const gold = own.filter(({ phase }) => phase === 'check');
    const gaps = pages.flatMap((trial) => {
      const others = gradesOf(pairs.get(pairKey(trial))?.filter((other) => other !== trial) ?? []);
      return trial.givenGrade === null ? [] : others.map((grade) => trial.givenGrade! - grade);
    });
    return {
      name,
      pages: pages.length,
      medianSeconds: median(secondsOf(pages)),
      meanGrade: meanOfPresent(gradesOf(pages)),
      sameAsOthers: meanOfPresent(gaps.map((gap) => Number(gap === 0))),
      aboveOthers: meanOfPresent(gaps),
      gold: gold.length,
      goldPassed: gold.filter(({ relevant, expected }) => relevant === expected).length,
    };
  }

  const assessment: Assessment = {
    pool: readPool(db, study.name).length,
    graded: items.length,
    wanted: assessors,
    complete: items.filter(({ length }) => length >= assessors).length,
    cannotJudge: trials.filter(({ givenGrade }) => givenGrade === null).length,
    grades: labels.map((label, grade) => ({
      label,
      given: items.flat().filter((given) => given === grade).length,
      pairs: agreed.filter((given) => given === grade).length,
    })),
    agreement: {
      pairs: items.filter(({ length }) => length > 1).length,
      ordinalAlpha: krippendorffAlpha(items, 'ordinal'),
      ordinalInterval: alphaInterval(items, 'ordinal'),
      nominalAlpha: krippendorffAlpha(items, 'nominal'),
      binaryAlpha: krippendorffAlpha(binary, 'nominal'),
      fleiss: fleissKappa(items),
      qrelsPairs: againstQrels.length,
      qrelsKappa: cohenKappa(againstQrels),
    },
    assessors: [...groupBy(completed, ({ participant }) => participant)].map(assessor),
    topics: [...groupBy(pairs.values(), ([{ topic }]) => topic)]
      .sort(([a], [b]) => byTopicId(a, b))
      .map(([topic, own]) => ({
        topic,
        graded: own.length,
        relevant: itemsOf(own).filter((grades) => relevanceOf(study, agreedGrade(grades))).length,
        ordinalAlpha: krippendorffAlpha(itemsOf(own), 'ordinal'),
      })),
  };
  return { assessment, comparisons: [], byTopic: [] };
}

export function assessmentTables({ grades, agreement, assessors, topics, ...counts }: Assessment): Tables {
  const { pairs, qrelsPairs } = agreement;
  return {
    grades: {
      title: 'Grades',
      columns: ['Grade', 'Times given', 'Pairs that end with it'],
      rows: grades.map((row, grade) => [`${grade}: ${row.label}`, String(row.given), String(row.pairs)]),
      note: noteOf(
        `Pairs of a topic and a page: ${counts.pool} in the pool, ${counts.graded} graded, and ${counts.complete} with as many grades as are wanted (${counts.wanted}).`,
        'A pair ends with its median grade, or the higher of the two in the middle, as in the exported qrels.',
        counted('Left out as "cannot judge"', counts.cannotJudge),
      ),
    },
    agreement: {
      title: 'Agreement',
      columns: ['Coefficient', 'Pairs', 'Value'],
      rows: [
        ["Krippendorff's α, ordinal", String(pairs), withInterval(agreement.ordinalAlpha, agreement.ordinalInterval)],
        ["Krippendorff's α, nominal", String(pairs), fixed(agreement.nominalAlpha)],
        ["Krippendorff's α, relevant or not", String(pairs), fixed(agreement.binaryAlpha)],
        ["Fleiss' κ", String(pairs), fixed(agreement.fleiss)],
        ...(qrelsPairs > 0
          ? [["Cohen's κ with the qrels, relevant or not", String(qrelsPairs), fixed(agreement.qrelsKappa)]]
          : []),
      ],
      note: "Agreement between assessors rests on the pairs that two or more graded, and Fleiss' κ needs as many grades for every pair. The 95% interval is over pairs.",
    },
    assessors: {
      title: 'By assessor',
      columns: ['Assessor', 'Pages', 'Median seconds', 'Mean grade', 'Same as others', 'Above others', 'Gold passed'],
      rows: assessors.map((one) => [
        one.name,
        String(one.pages),
        ...[one.medianSeconds, one.meanGrade, one.sameAsOthers, one.aboveOthers].map((value) => fixed(value)),
        one.gold > 0 ? `${one.goldPassed} of ${one.gold}` : MISSING,
      ]),
      note: "Each grade is set against every other assessor's for that pair: the share that are the same, and the mean difference.",
    },
    topics: {
      title: 'By topic',
      columns: ['Topic', 'Pages graded', 'Relevant', 'Ordinal α'],
      rows: topics.map((one) => [one.topic, String(one.graded), String(one.relevant), fixed(one.ordinalAlpha)]),
    },
  };
}
