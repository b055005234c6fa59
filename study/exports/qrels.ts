import { InputError } from '../../files/input-error.ts';
import { pairKey } from '../design/design.ts';
import { agreedGrade } from '../report/assessment.ts';
import { qrelsId, type Subject } from '../report/scoring.ts';
import { isAnalysed, readTasks } from '../report/trials.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readItems, readPool } from '../store/material.ts';
import { readTrials } from '../store/responses.ts';

interface Verdict {
  /** The second column: a participant, or 0. */
  judge: string;
  topic: string;
  page: string;
  grade: number;
}

/** The answers to full pages; in a search, the pages that were marked (1) or opened and left unmarked (0). */
function* readVerdicts(subject: Subject): Generator<Verdict> {
  const { db, study, audience } = subject;
  const { kind, truth } = study.definition;
  if (kind === 'preference' || (kind === 'judgment' && truth === 'qrels')) {
    const why = kind === 'preference' ? 'asks for preferences' : 'takes its truth from qrels';
    throw new InputError(`The study ${study.name} ${why}, so nobody judged its full pages.`);
  }
  if (kind === 'search') {
    for (const task of readTasks(subject)) {
      if (!isAnalysed(task)) continue;
      const { participant: judge, topic } = task;
      for (const [page, { marked }] of task.visits) yield { judge, topic, page, grade: Number(marked) };
    }
    return;
  }
  for (const trial of readTrials(db, study, audience)) {
    const { participant: judge, phase, topic, page } = trial;
    const grade = trial.givenGrade ?? trial.relevant;
    if (isAnalysed(trial) && phase === 'page' && page && grade !== null) yield { judge, topic, page, grade };
  }
}

function sortedLines(verdicts: Verdict[]): string[] {
  return verdicts.map(({ topic, judge, page, grade }) => `${topic} ${judge} ${qrelsId(page)} ${grade}\n`).sort();
}

function agreedVerdicts(subject: Subject): Verdict[] {
  const pairs = [...groupBy(readVerdicts(subject), pairKey).values()];
  const agreed = pairs.map((own) => ({ ...own[0], judge: '0', grade: agreedGrade(own.map(({ grade }) => grade)) }));
  // Gold pairs are not dealt to assessors, and would be holes in the pool without their known grades. They are
  // not enough for a topic that nobody has judged yet.
  const gold = readItems(subject.db, subject.study.name).flatMap(({ topic, page, gold: grade }) =>
    grade === null ? [] : [{ judge: '0', topic, page, grade }],
  );
  const topics = new Set(agreed.map(({ topic }) => topic));
  return [...agreed, ...gold.filter(({ topic }) => topics.has(topic))];
}

/** Each pair's median grade. With yes and no, a page is relevant if at least half of those who judged it said so. */
export function agreedQrels(subject: Subject): string[] {
  return sortedLines(agreedVerdicts(subject));
}

/** A pair that is missing would be scored as not relevant, so their number is said. */
export function describeQrels(subject: Subject): string[] {
  const { db, study } = subject;
  if (study.definition.kind === 'search') return [];
  const judged = new Set(agreedVerdicts(subject).map(pairKey));
  const open = readPool(db, study.name).filter((item) => !judged.has(pairKey(item)));
  return [`Pairs judged: ${judged.size}.`, ...(open.length > 0 ? [`Still without a judgment: ${open.length}.`] : [])];
}

/** With the participant in the second column, as `trec_eval -R qrels_jg` reads it. */
export function qrelsByJudge(subject: Subject): string[] {
  return sortedLines([...readVerdicts(subject)]);
}
