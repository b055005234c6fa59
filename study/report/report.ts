import { groupBy, present } from '../statistics/descriptive.ts';
import { readParticipants } from '../store/responses.ts';
import type { ParticipantRow, Study } from '../store/rows.ts';
import { assessmentTables, reportAssessment } from './assessment.ts';
import { counted, type Tables } from './cells.ts';
import { comparisonTables, topicTables } from './comparison-tables.ts';
import { judgmentTables, reportJudgments } from './judgments.ts';
import { preferenceTables, reportPreferences } from './preference.ts';
import { questionnaireTables, reportQuestionnaires } from './questionnaires.ts';
import type { Subject } from './scoring.ts';
import { reportSearches, searchTable } from './searches.ts';
import type { Comparison, Findings, Report } from './types.ts';

const ANALYSES: Record<Study['definition']['kind'], (subject: Subject) => Findings> = {
  judgment: reportJudgments,
  search: reportSearches,
  assessment: reportAssessment,
  preference: reportPreferences,
};

/** Below this, a signed-rank test cannot reach .05 however large the effect. */
const MIN_FOR_RANKS = 6;

function notesOn({ study, rescored }: Subject, analysed: ParticipantRow[], pilotsLeftOut: number): string[] {
  const { kind, design, conditions } = study.definition;
  const { length } = analysed;
  const notes = present([rescored]);
  if (length === 0) notes.push('Nobody has completed this study, so nothing can be computed.');
  else if (length === 1) {
    notes.push(
      'With 1 participant, no interval, test, agreement between people or sample size can be computed: each needs at least 2.',
    );
  } else if (length < MIN_FOR_RANKS && conditions.length > 1 && design !== 'between') {
    notes.push(`With ${length} participants, Wilcoxon's test cannot give a p below ${2 / 2 ** length}.`);
  }
  if (conditions.length < 2 && kind !== 'assessment')
    notes.push('The study has one condition, so nothing is compared.');
  const versions = [...groupBy(analysed, ({ summariser }) => summariser?.replaceAll(' ', ' and ') ?? study.summariser)];
  if (versions.length > 1) {
    const counts = versions.map(([version, people]) => `${people.length} had version ${version}`);
    notes.push(`The summariser changed while the study ran: ${counts.join(', ')}. The export says who had which.`);
  }
  if (pilotsLeftOut > 0) notes.push(`Scripted participants are left out: ${pilotsLeftOut}. --pilot includes them.`);
  return notes;
}

/** All that `study report` says, from one moment of a study that may be running. */
export function reportOn(subject: Subject): Report {
  const { db, study, audience } = subject;
  const { name, state, hash, definition } = study;
  const { title, kind, design, seed } = definition;
  return db.transaction((): Report => {
    const everyone = readParticipants(db, study, { pilot: true });
    const included = everyone.filter(({ mode }) => audience.pilot || mode === 'person');
    const completed = included.filter(({ status }) => status === 'completed');
    const statuses = [...groupBy(included, ({ status }) => status)];
    const questionnaires = reportQuestionnaires(subject);
    const texts = counted('Answers in free text, which only the export holds', questionnaires?.texts ?? 0);
    return {
      version: 1,
      study: { name, title, kind, design, seed, state, hash },
      participants: {
        analysed: completed.length,
        scripted: completed.filter(({ mode }) => mode === 'pilot').length,
        byStatus: Object.fromEntries(statuses.map(([status, group]) => [status, group.length])),
      },
      notes: [...notesOn(subject, completed, everyone.length - included.length), ...(texts ? [texts] : [])],
      ...ANALYSES[kind](subject),
      questionnaires,
    };
  })();
}

/** The sentence that every form of a report with scripted rows must carry. */
export function scriptedWarning({ participants: { scripted, analysed } }: Report): string | undefined {
  if (scripted === 0) return undefined;
  return `Scripted data: ${scripted} of the ${analysed} participants are scripts, not people. These figures test the study and say nothing about summaries.`;
}

export function describeParticipants({ study, participants }: Report): string {
  const statuses = Object.entries(participants.byStatus).map(([status, count]) => `${count} ${status}`);
  return `The ${study.kind} study "${study.name}" (${study.state}). Participants: ${statuses.join(', ') || 'none'}. Only those who completed it are analysed.`;
}

/** Every measure of which each participant gives a value. */
export function measuresOf({ comparisons, questionnaires }: Report): Comparison[] {
  return [...comparisons, ...(questionnaires?.measures ?? [])];
}

export function tablesOf(report: Report): Tables {
  const { participants, judgments, searches, assessment, preferences, questionnaires, comparisons, byTopic } = report;
  if (participants.analysed === 0) return {};
  const tables: Tables = {
    ...(judgments && judgmentTables(judgments)),
    ...(searches && { tasks: searchTable(searches, comparisons) }),
    ...(assessment && assessmentTables(assessment)),
    ...(preferences && preferenceTables(preferences)),
    ...(questionnaires && questionnaireTables(questionnaires)),
    ...(participants.analysed > 1 && comparisonTables(measuresOf(report))),
    ...(byTopic.length > 0 && topicTables(byTopic)),
  };
  // A table is copied into a paper alone, so each one says it.
  const mark = participants.scripted > 0 ? ' (scripted data)' : '';
  return Object.fromEntries(
    Object.entries(tables)
      .filter(([, { rows }]) => rows.length > 0)
      .map(([id, table]) => [id, { ...table, title: table.title + mark }]),
  );
}
