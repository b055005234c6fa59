import { InputError } from '../../files/input-error.ts';
import { isAnalysed, readTasks } from '../report/trials.ts';
import { groupBy, sum } from '../statistics/descriptive.ts';
import { readTrials } from '../store/responses.ts';
import type { Subject } from './sheets.ts';

interface Verdict {
  participant: string;
  topic: string;
  page: string;
  relevant: number;
}

/** The answers to full pages; in a search, the pages that were marked (1) or opened and left unmarked (0). */
function* readVerdicts({ db, study, audience }: Subject): Generator<Verdict> {
  if (study.definition.kind === 'search') {
    for (const task of readTasks(db, study, audience)) {
      if (!isAnalysed(task)) continue;
      const { participant, topic } = task;
      for (const [page, marked] of task.verdicts) yield { participant, topic, page, relevant: Number(marked) };
    }
  } else if (study.definition.truth === 'qrels') {
    throw new InputError(`The study ${study.name} takes its truth from qrels, so nobody judged its full pages.`);
  } else {
    for (const trial of readTrials(db, study, audience)) {
      const { participant, phase, topic, page, relevant } = trial;
      if (isAnalysed(trial) && phase === 'page' && page && relevant !== null)
        yield { participant, topic, page, relevant };
    }
  }
}

function sortedLines(lines: [topic: string, group: string, page: string, grade: number][]): string[] {
  // A file's path may hold white space, which would part a line's columns.
  return lines
    .map((line) => `${line.map((cell) => String(cell).replace(/\s/g, encodeURIComponent)).join(' ')}\n`)
    .sort();
}

/** A page is relevant if at least half of those who judged it said so. */
export function majorityQrels(subject: Subject): string[] {
  const pages = [...groupBy(readVerdicts(subject), ({ topic, page }) => `${topic} ${page}`).values()];
  const grade = (verdicts: Verdict[]): number => Number(2 * sum(verdicts.map((v) => v.relevant)) >= verdicts.length);
  return sortedLines(pages.map((verdicts) => [verdicts[0].topic, '0', verdicts[0].page, grade(verdicts)]));
}

/** With the participant in the second column, as `trec_eval -R qrels_jg` reads it. */
export function qrelsByJudge(subject: Subject): string[] {
  return sortedLines([...readVerdicts(subject)].map((v) => [v.topic, v.participant, v.page, v.relevant]));
}
