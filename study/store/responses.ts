import type { Database } from 'better-sqlite3';
import { TYPED_ANSWER } from '../definition/questionnaires.ts';
import type { EventType } from '../sessions/events.ts';
import type { EventRow, ParticipantRow, RecruitRow, ResponseRow, Study, TrialRow } from './rows.ts';

/** Whose rows to read: people's, and with `pilot` the scripts' too. Previews are never read. */
export interface Audience {
  pilot?: boolean;
}

/**
 * The one status of the participant `p`. A session times out by the clock, with or without a server. Setting a person
 * aside leaves the stored status alone, so that it can be undone.
 */
export const STATUS = `CASE
  WHEN p.status = 'active' AND (p.setAside NOT NULL OR p.expiresAt < strftime('%Y-%m-%dT%H:%M:%fZ')) THEN 'timed-out'
  WHEN p.status = 'completed' AND p.setAside NOT NULL THEN 'excluded'
  ELSE p.status END`;

/** The start of the reason of somebody who was left out only for being quick. */
export const TOO_FAST = 'median time under';

const AUDIENCE = `p.study = @study AND (p.mode = 'person' OR (@pilot AND p.mode = 'pilot'))`;

function asBit(answer: string): string {
  return `CASE ${answer} WHEN 'relevant' THEN 1 WHEN 'irrelevant' THEN 0 END`;
}

/** Whether the trial `t` is a failed attention check or gold question. */
export const FAILED_CHECK = `t.phase = 'check' AND t.answer IS NOT NULL
  AND t.answer NOT IN (iif(t.expected, 'relevant', 'irrelevant'), iif(t.expected, 'left', 'right'))`;

// `+p.study` and CROSS JOIN make SQLite walk the participants by id, so that rows come in order without a sort.
const IN_ORDER = AUDIENCE.replace('p.study', '+p.study');

function stream<Row>(db: Database, source: string, study: Study, { pilot }: Audience): IterableIterator<Row> {
  const { truth, relevantFrom, unjudged } = study.definition;
  const scoring = { truth, relevantFrom, unjudged: unjudged === 'irrelevant' ? 0 : null };
  return db.prepare<[object], Row>(source).iterate({ study: study.name, pilot: pilot ? 1 : 0, ...scoring });
}

export function readParticipants(db: Database, study: Study, audience: Audience = {}): ParticipantRow[] {
  const source = `
    SELECT p.pseudonym, p.mode, ${STATUS} AS status, coalesce(p.setAside, p.reason) AS reason, p.consentVersion,
      p.designRow, p.groupName AS "group", p.summariser, p.seed, p.quizTries,
      count(t.position) AS trials, total(t.done) AS trialsDone, total(${FAILED_CHECK}) AS failedChecks,
      nullif(p.startedAt, '') AS startedAt, p.finishedAt
    FROM participants p LEFT JOIN trials t ON t.participantId = p.id
    WHERE ${IN_ORDER} GROUP BY p.id ORDER BY p.id`;
  return [...stream<ParticipantRow>(db, source, study, audience)];
}

/** The ids that a recruiting service gave, apart from the pseudonyms so that no export links the two. */
export function readRecruits(db: Database, study: Study, audience: Audience = {}): RecruitRow[] {
  const onlyFast = `p.setAside IS NULL AND p.reason LIKE '${TOO_FAST}%'`;
  const source = `
    SELECT p.externalId, p.externalStudy, p.externalSession, iif(${onlyFast}, 'completed', ${STATUS}) AS status,
      CASE WHEN p.setAside NOT NULL THEN 'set aside by the researcher' WHEN ${onlyFast} THEN NULL
        WHEN p.status = 'excluded' THEN 'failed the checks' ELSE p.reason END AS reason
    FROM participants p WHERE ${AUDIENCE} AND p.externalId IS NOT NULL ORDER BY p.externalId`;
  return [...stream<RecruitRow>(db, source, study, audience)];
}

type KeyRow = { pseudonym: string; externalId: string };

/** Who is behind each pseudonym, by the `participant` in their link. It is to be kept apart from the data. */
export function readKey(db: Database, study: Study, audience: Audience = {}): KeyRow[] {
  const source = `
    SELECT p.pseudonym, p.externalId FROM participants p WHERE ${AUDIENCE} AND p.externalId IS NOT NULL ORDER BY p.id`;
  return [...stream<KeyRow>(db, source, study, audience)];
}

/** Every answered step but the questionnaires, by participant and position, whatever the participant's status. */
export function readTrials(db: Database, study: Study, audience: Audience = {}): IterableIterator<TrialRow> {
  const source = `
    SELECT p.pseudonym AS participant, p.mode, ${STATUS} AS status, t.position, t.phase, t.block, t.topic, t.page,
      t.condition, t.otherCondition, t.questionnaire, t.givenGrade, o.words AS otherWords, o.hash AS otherStimulusHash,
      t.expected, t.attempt, t.answer, ${asBit('t.answer')} AS relevant, t.rating, t.rtMs, t.hiddenMs,
      round(t.rtMs - t.hiddenMs, 1) AS activeMs, t.clockGap, t.input, t.viewportWidth, t.viewportHeight, t.answeredAt,
      iif(t.condition IS NULL, g.words, s.words) AS words, iif(t.condition IS NULL, g.viewHash, s.hash) AS stimulusHash,
      ${asBit('f.answer')} AS pageRelevant, q.grade,
      iif(@truth = 'own', ${asBit('f.answer')}, 
        coalesce(q.grade >= @relevantFrom, iif(t.page NOT NULL, @unjudged, NULL))) AS truth
    FROM participants p CROSS JOIN trials t ON t.participantId = p.id
    LEFT JOIN trials f INDEXED BY pageTrials
      ON f.participantId = p.id AND f.phase = 'page' AND f.topic = t.topic AND f.page = t.page
    LEFT JOIN pages g ON g.study = p.study AND g.id = t.page
    LEFT JOIN summaries s ON s.study = p.study AND s.topic = t.topic AND s.page = t.page AND s.condition = t.condition
    LEFT JOIN summaries o
      ON o.study = p.study AND o.topic = t.topic AND o.page = t.page AND o.condition = t.otherCondition
    LEFT JOIN qrels q ON q.study = p.study AND q.topic = t.topic AND q.page = t.page
    WHERE ${IN_ORDER} AND t.answer IS NOT NULL AND t.phase != 'questionnaire' ORDER BY p.id, t.position`;
  return stream(db, source, study, audience);
}

/** Every answer to a question, by participant and then in the order asked. */
export function readResponses(db: Database, study: Study, audience: Audience = {}): IterableIterator<ResponseRow> {
  const source = `
    SELECT p.pseudonym AS participant, p.mode, ${STATUS} AS status, t.position, t.phase, t.block, t.topic, t.page,
      t.condition, coalesce(t.questionnaire, '${TYPED_ANSWER.questionnaire}') AS questionnaire, r.question, r.value, r.text,
      round(t.rtMs - t.hiddenMs, 1) AS activeMs, t.answeredAt
    FROM participants p CROSS JOIN responses r INDEXED BY participantResponses ON r.participantId = p.id
    JOIN trials t ON t.participantId = p.id AND t.position = r.position
    WHERE ${IN_ORDER} ORDER BY p.id, r.rowid`;
  return stream(db, source, study, audience);
}

/** Every event, or those of some types, by participant and then in the order of arrival, in constant memory. */
export function readEvents(
  db: Database,
  study: Study,
  audience: Audience = {},
  types?: EventType[],
): IterableIterator<EventRow> {
  const ofTypes = types ? `AND e.type IN ('${types.join("', '")}')` : '';
  const source = `
    SELECT p.pseudonym AS participant, p.mode, ${STATUS} AS status, e.eventId, e.position, t.phase, t.topic, t.condition,
      e.type, e.elapsedMs, e.clientAt, e.receivedAt, e.data
    FROM participants p CROSS JOIN events e INDEXED BY participantEvents ON e.participantId = p.id
    LEFT JOIN trials t ON t.participantId = p.id AND t.position = e.position
    WHERE ${IN_ORDER} ${ofTypes} ORDER BY p.id, e.id`;
  return stream(db, source, study, audience);
}
