import type { Database } from 'better-sqlite3';
import { groupBy } from '../statistics/descriptive.ts';
import { type Audience, readParticipants, readTrials } from '../store/responses.ts';
import type { Study } from '../store/rows.ts';
import { reportJudgments } from './judgments.ts';
import { reportSearches } from './searches.ts';
import { isAnalysed, readTasks } from './trials.ts';
import type { Report } from './types.ts';

/** Below this, an exact signed-rank test cannot reach .05 however large the effect. */
const FEWEST_FOR_RANKS = 6;

function notesOn(study: Study, analysed: number, pilotsLeftOut: number): string[] {
  const notes = [];
  if (analysed === 0) notes.push('Nobody has completed this study, so nothing can be computed.');
  else if (analysed === 1) {
    notes.push(
      'With 1 participant, no interval, test, agreement between people or sample size can be computed: each needs at least 2.',
    );
  } else if (analysed < FEWEST_FOR_RANKS) {
    notes.push(
      `With ${analysed} participants, bootstrap intervals run narrow, and an exact Wilcoxon test cannot give a p below ${2 / 2 ** analysed}.`,
    );
  }
  if (study.definition.conditions.length < 2) notes.push('The study has one condition, so nothing is compared.');
  if (pilotsLeftOut > 0) notes.push(`Scripted participants are left out: ${pilotsLeftOut}. --pilot includes them.`);
  return notes;
}

/** All that `study report` says, from one moment of a study that may be running. */
export function buildReport(db: Database, study: Study, audience: Audience = {}): Report {
  const { name, state, hash, definition } = study;
  const { title, kind, design, seed } = definition;
  return db.transaction((): Report => {
    const everyone = readParticipants(db, study, { pilot: true });
    const included = everyone.filter(({ mode }) => audience.pilot || mode === 'person');
    const completed = included.filter(({ status }) => status === 'completed');
    const statuses = [...groupBy(included, ({ status }) => status)];
    return {
      version: 1,
      study: { name, title, kind, design, seed, state, hash },
      participants: {
        analysed: completed.length,
        scripted: completed.filter(({ mode }) => mode === 'pilot').length,
        byStatus: Object.fromEntries(statuses.map(([status, group]) => [status, group.length])),
      },
      notes: notesOn(study, completed.length, everyone.length - included.length),
      ...(kind === 'search'
        ? reportSearches(study, [...readTasks(db, study, audience)].filter(isAnalysed))
        : reportJudgments(study, [...readTrials(db, study, audience)].filter(isAnalysed))),
    };
  })();
}
