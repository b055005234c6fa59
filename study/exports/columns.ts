import { type TaskRow, hasValidTime, isAnalysed } from '../report/trials.ts';
import type { EventRow, Mode, ParticipantRow, TrialRow } from '../store/rows.ts';

// Each exported variable is defined here once, for the CSV and JSON Lines files, the codebook and the ethics sheet.

export type Value = string | number | null | undefined;

export type Column<Row> = readonly [
  name: string,
  type: 'text' | 'integer' | 'number' | '0/1' | 'time' | 'json',
  meaning: string,
  value: (row: Row) => Value,
];

/** An event with its data parsed. */
export type Logged = EventRow & { fields: Record<string, unknown> };

/** A result as it was shown on a results page. */
export type Shown = Logged & { hit: { page: string; rank: number; title: string; snippet: string; summary: Value } };

const bit = (value: unknown): Value => (value === undefined ? null : Number(value));
const tenths = (ms: number | null): Value => ms && Math.round(ms * 10) / 10;

const PSEUDONYM = 'A pseudonym, numbered in the order of arrival.';
const SCRIPTED: Column<{ mode: Mode }> = [
  'scripted',
  '0/1',
  '1 for a script of `study pilot`, which is not a person.',
  (row) => bit(row.mode === 'pilot'),
];
const STATUS: Column<Pick<TrialRow, 'status'>> = [
  'status',
  'text',
  "The participant's: completed, active, timed-out, excluded, screened-out or withdrawn.",
  (row) => row.status,
];

const PLACE: Column<TrialRow | EventRow>[] = [
  ['participant', 'text', PSEUDONYM, (row) => row.participant],
  SCRIPTED,
  ['position', 'integer', "The trial's place in the participant's session, from 1.", (row) => row.position],
  ['phase', 'text', 'summary, page (the full page), task (a search), practice or check.', (row) => row.phase],
  ['condition', 'text', "The condition's name. Empty for a full page.", (row) => row.condition],
  ['topic', 'text', "The topic's id.", (row) => row.topic],
];

const TRIAL: Column<TrialRow>[] = [
  ...PLACE,
  STATUS,
  ['analysed', '0/1', '1 unless it is practice, a check, or the status is not completed.', (t) => bit(isAnalysed(t))],
  ['block', 'integer', 'The block of the design, from 1.', (t) => t.block],
  ['rating', 'integer', 'From 1 (not helpful) to 5 (very helpful).', (t) => t.rating],
  ['rt_ms', 'number', "Milliseconds from the trial's paint to the answer.", (t) => tenths(t.rtMs)],
  ['hidden_ms', 'number', 'The part of rt_ms in which the page was hidden.', (t) => tenths(t.hiddenMs)],
  ['active_ms', 'number', 'rt_ms less hidden_ms. The report uses this.', (t) => t.activeMs],
  ['attempt', 'integer', 'How often the trial was shown before its answer; over 1 after a reload.', (t) => t.attempt],
  ['clock_gap', '0/1', "1 if the browser's clocks disagreed by over a second, as after sleep.", (t) => t.clockGap],
  ['input', 'text', 'keyboard, mouse or touch.', (t) => t.input],
  ['viewport_width', 'integer', "The browser window's width in CSS pixels.", (t) => t.viewportWidth],
  ['viewport_height', 'integer', "The browser window's height in CSS pixels.", (t) => t.viewportHeight],
  ['answered_at', 'time', 'When the server received the answer.', (t) => t.answeredAt],
];

export const JUDGMENT_COLUMNS: Column<TrialRow>[] = TRIAL.toSpliced(
  TRIAL.findIndex(([name]) => name === 'rating'),
  0,
  ['page', 'text', "The page's id.", (t) => t.page],
  ['answer', 'text', 'relevant, irrelevant or cannot-judge.', (t) => t.answer],
  ['relevant', '0/1', 'The answer as a number. Empty for cannot-judge.', (t) => t.relevant],
  ['truth', '0/1', "page_relevant, or the grade against relevantFrom, by the study's setting.", (t) => t.truth],
  [
    'correct',
    '0/1',
    'Whether the answer to a summary equals the truth, or that to a check the one asked for.',
    ({ phase, relevant, truth, expected }) => {
      if (phase === 'check') return bit(relevant === expected);
      return phase === 'page' || relevant === null || truth === null ? null : bit(relevant === truth);
    },
  ],
  ['page_relevant', '0/1', "The same participant's answer to the full page.", (t) => t.pageRelevant],
  ['grade', 'integer', "The page's grade in the qrels. Empty if it is not judged.", (t) => t.grade],
  ['words', 'integer', 'The words shown.', (t) => t.words],
  ['stimulus_hash', 'text', 'SHA-256 of the summary or page shown.', (t) => t.stimulusHash],
  ['valid_time', '0/1', '1 for a first showing with no clock gap. Only such times count.', (t) => bit(hasValidTime(t))],
);

export const TASK_COLUMNS: Column<TaskRow>[] = [
  ...TRIAL,
  ['queries', 'integer', 'Queries made, without their later results pages.', (t) => t.queries],
  ['clicks', 'integer', 'Results opened.', (t) => t.clicks],
  ['expansions', 'integer', 'Sections of summaries opened, and uses of "More".', (t) => t.expansions],
  ['dwell_ms', 'number', 'Milliseconds on opened pages, without hidden time.', (t) => tenths(t.dwellMs)],
  ['wait_ms', 'number', 'The part of rt_ms between a query and its results.', (t) => tenths(t.waitMs)],
  ['marked', 'integer', 'Pages marked as relevant when the task ended.', (t) => t.marked],
  ['marked_relevant', 'integer', 'Those of them that the qrels call relevant.', (t) => t.markedRelevant],
  ['marked_unjudged', 'integer', 'Those of them that the qrels do not judge.', (t) => t.markedUnjudged],
  ['precision', 'number', 'marked_relevant over the marked pages that are judged.', (t) => t.precision],
];

export const PARTICIPANT_COLUMNS: Column<ParticipantRow>[] = [
  ['participant', 'text', PSEUDONYM, (p) => p.pseudonym],
  SCRIPTED,
  STATUS,
  ['reason', 'text', 'Why they were excluded or screened out.', (p) => p.reason],
  ['consent_version', 'text', 'The version of the consent text that they agreed to.', (p) => p.consentVersion],
  ['design_row', 'integer', 'Their row of the design, from 0.', (p) => p.designRow],
  ['seed', 'integer', 'The seed that shuffled their trials.', (p) => p.seed],
  ['quiz_tries', 'integer', 'Tries at the comprehension check.', (p) => p.quizTries],
  ['trials', 'integer', 'Trials planned for them.', (p) => p.trials],
  ['trials_done', 'integer', 'Trials that they finished.', (p) => p.trialsDone],
  ['failed_checks', 'integer', 'Attention checks that they failed.', (p) => p.failedChecks],
  ['started_at', 'time', 'When they consented.', (p) => p.startedAt],
  ['finished_at', 'time', 'When their last answer was stored.', (p) => p.finishedAt],
];

const field =
  (name: string) =>
  ({ fields }: Logged): Value =>
    fields[name] as Value;

const QUERY: Column<Logged>[] = [
  ['query_id', 'text', 'Joins a query, its results page and what was done there.', field('queryId')],
  ['query', 'text', 'The query as the participant typed it.', field('query')],
];

const OWN_COLUMNS = new Set(['queryId', 'query', 'page', 'rank', 'section', 'relevant', 'dwellMs', 'hiddenMs', 'hits']);

function otherFields({ fields }: Logged): Value {
  const others = Object.entries(fields).filter(([name]) => !OWN_COLUMNS.has(name));
  return others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : null;
}

export const EVENT_COLUMNS: Column<Logged>[] = [
  ...PLACE,
  ['event_id', 'text', "Unique among a participant's events.", (e) => e.eventId],
  [
    'type',
    'text',
    'briefed, shown, answer, rating, continue, hidden, visible, blur, focus, expand, collapse and, in a search, query, results, click, dwell or mark.',
    (e) => e.type,
  ],
  ['elapsed_ms', 'number', "Milliseconds since the trial's paint.", (e) => tenths(e.elapsedMs)],
  ['client_at', 'time', "By the participant's clock, which may be wrong.", (e) => e.clientAt],
  ['received_at', 'time', 'When the server received it, which is late after a spell offline.', (e) => e.receivedAt],
  ...QUERY,
  ['page', 'text', "The result's page.", field('page')],
  ['rank', 'integer', "The result's rank, from 1.", field('rank')],
  ['section', 'text', 'The heading that was opened or closed.', field('section')],
  ['relevant', '0/1', 'Of a mark: 1 sets it and 0 takes it back.', ({ fields }) => bit(fields.relevant)],
  ['dwell_ms', 'number', 'Milliseconds for which a page was open.', field('dwellMs')],
  ['hidden_ms', 'number', 'The hidden part of a dwell or of the time to an answer.', field('hiddenMs')],
  ['details', 'json', "The event's other fields, such as the target of a click.", otherFields],
];

export const SHOWN_COLUMNS: Column<Shown>[] = [
  ...PLACE,
  ['event_id', 'text', 'The `results` event of this showing.', (e) => e.eventId],
  ...QUERY,
  ['rank', 'integer', "The result's rank, from 1.", ({ hit }) => hit.rank],
  ['page', 'text', "The result's page.", ({ hit }) => hit.page],
  ['title', 'text', 'The title shown.', ({ hit }) => hit.title],
  ['snippet', 'text', 'The snippet shown.', ({ hit }) => hit.snippet],
  ['summary', 'text', "The summary's text. Empty in a condition without summaries.", ({ hit }) => hit.summary],
];
