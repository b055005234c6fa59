import type { Database } from 'better-sqlite3';
import type { EventRow, ParticipantRow, RecruitRow, Study, TrialRow } from './rows.ts';

/** Whose rows to read: people's, and with `pilot` the scripts' too. Previews are never read. */
export interface Audience {
  pilot?: boolean;
}

/** The one status of the participant `p`. A session times out by the clock, with or without a server. */
export const STATUS = `iif(p.status = 'active' AND p.expiresAt < strftime('%Y-%m-%dT%H:%M:%fZ'), 'timed-out', p.status)`;

const AUDIENCE = `p.study = @study AND (p.mode = 'person' OR (@pilot AND p.mode = 'pilot'))`;

function asBit(answer: string): string {
  return `CASE ${answer} WHEN 'relevant' THEN 1 WHEN 'irrelevant' THEN 0 END`;
}

/** Whether the trial `t` is a failed attention check. */
export const FAILED_CHECK = `t.phase = 'check' AND t.answer IS NOT NULL AND ${asBit('t.answer')} IS NOT t.expected`;

// `+p.study` and CROSS JOIN make SQLite walk the participants by id, so that rows come in order without a sort.
const IN_ORDER = AUDIENCE.replace('p.study', '+p.study');

function stream<Row>(db: Database, source: string, study: Study, { pilot }: Audience): IterableIterator<Row> {
  const { truth, relevantFrom } = study.definition;
  return db.prepare<[object], Row>(source).iterate({ study: study.name, pilot: pilot ? 1 : 0, truth, relevantFrom });
}

export function readParticipants(db: Database, study: Study, audience: Audience = {}): ParticipantRow[] {
  const source = `
    SELECT p.pseudonym, p.mode, ${STATUS} AS status, p.reason, p.consentVersion, p.designRow, p.seed, p.quizTries,
      count(t.position) AS trials, total(t.done) AS trialsDone, total(${FAILED_CHECK}) AS failedChecks,
      nullif(p.startedAt, '') AS startedAt, p.finishedAt
    FROM participants p LEFT JOIN trials t ON t.participantId = p.id
    WHERE ${IN_ORDER} GROUP BY p.id ORDER BY p.id`;
  return [...stream<ParticipantRow>(db, source, study, audience)];
}

/** The ids that a recruiting service gave, apart from the pseudonyms so that no export links the two. */
export function readRecruits(db: Database, study: Study, audience: Audience = {}): RecruitRow[] {
  const source = `
    SELECT p.externalId, p.externalStudy, p.externalSession, ${STATUS} AS status, p.reason FROM participants p
    WHERE ${AUDIENCE} AND p.externalId IS NOT NULL ORDER BY p.externalId`;
  return [...stream<RecruitRow>(db, source, study, audience)];
}

/** Every answered trial, by participant and position, whatever the participant's status. */
export function readTrials(db: Database, study: Study, audience: Audience = {}): IterableIterator<TrialRow> {
  const source = `
    SELECT p.pseudonym AS participant, p.mode, ${STATUS} AS status, t.position, t.phase, t.block, t.topic, t.page,
      t.condition, t.expected, t.attempt, t.answer, ${asBit('t.answer')} AS relevant, t.rating, t.rtMs, t.hiddenMs,
      round(t.rtMs - t.hiddenMs, 1) AS activeMs, t.clockGap, t.input, t.viewportWidth, t.viewportHeight, t.answeredAt,
      iif(t.phase = 'page', g.words, s.words) AS words, iif(t.phase = 'page', g.viewHash, s.hash) AS stimulusHash,
      ${asBit('f.answer')} AS pageRelevant, q.grade,
      iif(@truth = 'own', ${asBit('f.answer')}, q.grade >= @relevantFrom) AS truth
    FROM participants p CROSS JOIN trials t ON t.participantId = p.id
    LEFT JOIN trials f INDEXED BY pageTrials
      ON f.participantId = p.id AND f.phase = 'page' AND f.topic = t.topic AND f.page = t.page
    LEFT JOIN pages g ON g.study = p.study AND g.id = t.page
    LEFT JOIN summaries s ON s.study = p.study AND s.topic = t.topic AND s.page = t.page AND s.condition = t.condition
    LEFT JOIN qrels q ON q.study = p.study AND q.topic = t.topic AND q.page = t.page
    WHERE ${IN_ORDER} AND t.answer IS NOT NULL ORDER BY p.id, t.position`;
  return stream(db, source, study, audience);
}

/** Every event, by participant and then in the order of arrival, in constant memory. */
export function readEvents(db: Database, study: Study, audience: Audience = {}): IterableIterator<EventRow> {
  const source = `
    SELECT p.pseudonym AS participant, p.mode, ${STATUS} AS status, e.eventId, e.position, t.phase, t.topic, t.condition,
      e.type, e.elapsedMs, e.clientAt, e.receivedAt, e.data
    FROM participants p CROSS JOIN events e INDEXED BY participantEvents ON e.participantId = p.id
    LEFT JOIN trials t ON t.participantId = p.id AND t.position = e.position
    WHERE ${IN_ORDER} ORDER BY p.id, e.id`;
  return stream(db, source, study, audience);
}
