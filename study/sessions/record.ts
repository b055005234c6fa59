import type { Database } from 'better-sqlite3';
import { insert, sql } from '../../files/database.ts';
import { HttpError } from '../../files/input-error.ts';
import { countOf } from '../../presentation/labels.ts';
import { KINDS } from '../definition/presets.ts';
import { CHARACTERS_PER_EVENT, MAX_EVENTS_PER_PARTICIPANT } from '../limits.ts';
import { median } from '../statistics/descriptive.ts';
import { TOO_FAST } from '../store/responses.ts';
import type { Status, Study } from '../store/rows.ts';
import type { EventData, StudyEvent } from './events.ts';
import { awaited, formOf, readFields, type StepForm } from './forms.ts';
import { nextExpiry } from './leaving.ts';
import type { Participant } from './participants.ts';
import { countFailedChecks, currentTrial, findTrial, type Trial } from './trials.ts';

/** Prolific asks that people get at least two tries at a comprehension check. */
const QUIZ_TRIES = 2;

/** A `repeat` says again what is stored, under another id, as from a second tab. */
type Outcome = 'new' | 'repeat' | 'conflict';

interface Session {
  db: Database;
  study: Study;
  participant: Participant;
}

const THE_TRIAL = 'WHERE participantId = @participantId AND position = @position';

function end({ db, participant }: Session, status: Status, reason: string | null): void {
  participant.status = status;
  const update = sql(db, 'UPDATE participants SET status = ?, reason = ?, finishedAt = ? WHERE id = ?');
  update.run(status, reason, new Date().toISOString(), participant.id);
}

/** The rule of the study's `exclude` that a finished person broke, if any. */
function brokenRule({ db, study, participant }: Session): string | null {
  const { kind, gold, exclude } = study.definition;
  const { failedChecks, medianMsUnder } = exclude;
  const failed = countFailedChecks(db, participant.id);
  if (failed >= failedChecks) return `failed ${countOf(failed, gold ? 'gold question' : 'attention check')}`;
  const times = sql<{ ms: number }>(
    db,
    `SELECT rtMs - hiddenMs AS ms FROM trials WHERE participantId = ? AND phase = ? AND (phase = 'task' OR attempt <= 1)`,
  ).all(participant.id, KINDS[kind].main);
  const typical = median(times.map(({ ms }) => ms)) ?? Infinity;
  return typical < medianMsUnder ? `${TOO_FAST} ${medianMsUnder} ms` : null;
}

function applyBriefing(session: Session, choices: number[]): Outcome {
  const { participant, study } = session;
  if (participant.briefed) return 'repeat';
  if (participant.status === 'screened-out') return 'conflict';
  const questions = study.definition.comprehension;
  if (questions.length > 0) participant.quizTries++;
  if (questions.every(({ options, answer }, index) => options[choices[index]] === answer)) participant.briefed = 1;
  else if (participant.quizTries >= QUIZ_TRIES) end(session, 'screened-out', 'failed the comprehension check');
  return 'new';
}

/** Null if the browser's own checks would not have let these through. */
function storeAnswer(
  { db }: Session,
  trial: Trial,
  { choices, fields }: StepForm,
  data: EventData['answer'],
): Trial | null {
  const choice = choices.find(({ value }) => value === data.answer);
  const responses = choice && readFields(fields, data.responses);
  if (!responses) return null;
  const { participantId, position } = trial;
  for (const response of responses) insert(db, 'responses', { participantId, position, ...response });
  const after = { ...trial, answer: choice.answer, givenGrade: choice.grade ?? null };
  sql(
    db,
    `UPDATE trials SET answer = @answer, givenGrade = @givenGrade, rtMs = @rtMs, hiddenMs = @hiddenMs,
       clockGap = @clockGap, input = @input, viewportWidth = @viewportWidth, viewportHeight = @viewportHeight,
       answeredAt = @now, attempt = max(attempt, 1)
     ${THE_TRIAL}`,
  ).run({ ...data, ...after, now: new Date().toISOString() });
  return after;
}

function repeats(trial: Trial, { choices }: StepForm, event: StudyEvent): boolean {
  if (event.type === 'rating') return event.data.rating === trial.rating;
  if (event.type !== 'answer') return Boolean(trial.done);
  const choice = choices.find(({ value }) => value === event.data.answer);
  // What was filled in under a second tab may differ, and its person should hear that it does not count.
  return !event.data.responses && choice?.answer === trial.answer && (choice.grade ?? null) === trial.givenGrade;
}

/** An answer, a rating or a "continue": the first of each for a step stands, and only in its turn. */
function applyResponse(session: Session, trial: Trial, event: StudyEvent): Outcome {
  const { db, study, participant } = session;
  const form = formOf(study, trial);
  if (awaited(form, trial) !== event.type) return repeats(trial, form, event) ? 'repeat' : 'conflict';
  if (!participant.briefed && !form.beforeBriefing) return 'conflict';
  if (findTrial(db, participant.id, trial.position - 1)?.done === 0) return 'conflict';

  const after =
    event.type === 'answer'
      ? storeAnswer(session, trial, form, event.data)
      : { ...trial, ...(event.type === 'rating' && event.data) };
  if (!after) return 'conflict';
  const done = event.type === 'continue' || !awaited(form, after) ? 1 : 0;
  sql(db, `UPDATE trials SET rating = @rating, done = @done ${THE_TRIAL}`).run({ ...after, done });
  if (done && !currentTrial(db, participant.id)) {
    const reason = brokenRule(session);
    end(session, reason ? 'excluded' : 'completed', reason);
  }
  return 'new';
}

function apply(session: Session, event: StudyEvent): Outcome {
  const { db, participant } = session;
  if (event.type === 'briefed') return applyBriefing(session, event.data.choices);
  const trial = findTrial(db, participant.id, event.position ?? 0);
  if (!trial) return 'conflict';
  if (['answer', 'rating', 'continue'].includes(event.type)) return applyResponse(session, trial, event);
  if (event.type === 'shown' && trial.answer === null) {
    sql(db, `UPDATE trials SET attempt = attempt + 1 ${THE_TRIAL}`).run(trial);
  }
  return 'new';
}

/**
 * Stores each event once and brings the participant up to date. Returns the ids of those that contradict what is
 * stored. What a session that has timed out still had in its outbox is kept too. Call it in a transaction.
 */
export function recordEvents(db: Database, study: Study, participant: Participant, events: StudyEvent[]): string[] {
  if (events.length === 0 || participant.status === 'withdrawn') return [];
  const stored = sql(db, 'SELECT 1 FROM events WHERE participantId = ? AND eventId = ?');
  const conflicts: string[] = [];
  for (const event of events) {
    if (stored.get(participant.id, event.id)) continue;
    const outcome = apply({ db, study, participant }, event);
    if (outcome === 'conflict') conflicts.push(event.id);
    if (outcome !== 'new') continue;
    const data = JSON.stringify({ ...event.data, responses: undefined });
    participant.eventCount += Math.ceil(data.length / CHARACTERS_PER_EVENT);
    if (participant.eventCount > MAX_EVENTS_PER_PARTICIPANT) {
      throw new HttpError(413, `A session may store at most ${MAX_EVENTS_PER_PARTICIPANT} events.`);
    }
    insert(db, 'events', {
      participantId: participant.id,
      eventId: event.id,
      position: event.position,
      type: event.type,
      elapsedMs: event.elapsedMs,
      clientAt: new Date(event.at).toISOString(),
      receivedAt: new Date().toISOString(),
      data,
    });
  }
  sql(
    db,
    `UPDATE participants SET briefed = @briefed, quizTries = @quizTries, eventCount = @eventCount,
       expiresAt = iif(@status = 'active', @expiresAt, expiresAt) WHERE id = @id`,
  ).run({ ...participant, expiresAt: nextExpiry(study) });
  return conflicts;
}
