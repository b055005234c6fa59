import { winnerOf } from '../report/preference.ts';
import type { Subject } from '../report/scoring.ts';
import { hasValidTime, isAnalysed, type TaskRow } from '../report/trials.ts';
import type { EventType } from '../sessions/events.ts';
import { readEvents } from '../store/responses.ts';
import type { EventRow, Mode, ParticipantRow, ResponseRow, Study, TrialRow } from '../store/rows.ts';

// Each exported variable is defined here once, for the CSV and JSON Lines files, the codebook and the ethics sheet.
// A new column goes at the end of its table, so that older scripts find theirs where they were.

export type Value = string | number | null | undefined;

export type Column<Row> = readonly [
  name: string,
  type: 'text' | 'integer' | 'number' | '0/1' | 'time' | 'json',
  meaning: string,
  value: (row: Row) => Value,
];

/** An event with its data parsed. */
export type Logged = EventRow & { fields: Record<string, unknown> };

export interface Sheet {
  name: string;
  /** What one row is. */
  record: string;
  columns: readonly Column<never>[];
  rows(): Iterable<Value[]>;
}

export function sheet<Row>(name: string, record: string, columns: Column<Row>[], read: () => Iterable<Row>): Sheet {
  return {
    name,
    record,
    columns,
    *rows() {
      for (const row of read()) yield columns.map((column) => column[3](row));
    },
  };
}

export const bit = (value: unknown): Value => (value === undefined ? null : Number(value));
export const tenths = (ms: number | null): Value => ms && Math.round(ms * 10) / 10;

export const QUERY_ID = 'Joins a query, its results page and what was done there.';
export const RANK = "The result's rank, from 1. It goes on counting on later results pages.";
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

export const PLACE: Column<TrialRow | EventRow | ResponseRow>[] = [
  ['participant', 'text', PSEUDONYM, (row) => row.participant],
  SCRIPTED,
  ['position', 'integer', "The trial's place in the participant's session, from 1.", (row) => row.position],
  [
    'phase',
    'text',
    'summary, page (the full page), pair (a preference), task (a search), questionnaire, practice or check.',
    (row) => row.phase,
  ],
  [
    'condition',
    'text',
    "The condition's name. Of a pair, that of the left side. Empty for a full page.",
    (row) => row.condition,
  ],
  ['topic', 'text', "The topic's id.", (row) => row.topic],
];

const STEP: Column<TrialRow | ResponseRow>[] = [
  ...PLACE,
  STATUS,
  ['analysed', '0/1', '1 unless it is practice, a check, or the status is not completed.', (t) => bit(isAnalysed(t))],
  ['block', 'integer', 'The block of the design, from 1.', (t) => t.block],
];

const TRIAL: Column<TrialRow>[] = [
  ...STEP,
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

/** The columns of every trial, with those of a kind of study in the place of the rating or before it. */
function trialColumns(own: Column<TrialRow>[], { rated }: { rated: boolean }): Column<TrialRow>[] {
  const page: Column<TrialRow> = ['page', 'text', "The page's id.", (t) => t.page];
  const shown: Column<TrialRow>[] = [
    ['words', 'integer', 'The words shown.', (t) => t.words],
    ['stimulus_hash', 'text', 'SHA-256 of the summary or page shown.', (t) => t.stimulusHash],
    [
      'valid_time',
      '0/1',
      '1 for a first showing with no clock gap. Only such times count.',
      (t) => bit(hasValidTime(t)),
    ],
  ];
  return TRIAL.toSpliced(STEP.length, rated ? 0 : 1, page, ...own, ...shown);
}

const ANSWER: Column<TrialRow>[] = [
  ['answer', 'text', 'relevant, irrelevant or cannot-judge.', (t) => t.answer],
  ['relevant', '0/1', 'The answer as a number. Empty for cannot-judge.', (t) => t.relevant],
];
const GRADE: Column<TrialRow> = [
  'grade',
  'integer',
  "The page's grade in the qrels. Empty if it is not judged.",
  (t) => t.grade,
];

export const JUDGMENT_COLUMNS = trialColumns(
  [
    ...ANSWER,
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
    GRADE,
  ],
  { rated: true },
);

export function assessmentColumns({ definition }: Study): Column<TrialRow>[] {
  return trialColumns(
    [
      ['given_grade', 'integer', "The assessor's grade, from 0. Empty for cannot-judge.", (t) => t.givenGrade],
      ['given_label', 'text', "That grade's label.", (t) => definition.grades![t.givenGrade ?? -1]],
      ...ANSWER,
      [
        'correct',
        '0/1',
        'Of a gold question: whether the answer agrees with the known grade that the page is relevant, or is not.',
        (t) => (t.phase === 'check' ? bit(t.relevant === t.expected) : null),
      ],
      GRADE,
    ],
    { rated: false },
  );
}

export const PREFERENCE_COLUMNS = trialColumns(
  [
    ['other_condition', 'text', 'The condition on the right side.', (t) => t.otherCondition],
    ['answer', 'text', 'left, right or tie.', (t) => t.answer],
    ['winner', 'text', 'The condition that was preferred. Empty for a tie.', winnerOf],
    [
      'correct',
      '0/1',
      'Of a check: whether the answer is the one asked for.',
      (t) => (t.phase === 'check' ? bit(t.answer === (t.expected ? 'left' : 'right')) : null),
    ],
    ['other_words', 'integer', 'The words on the right side.', (t) => t.otherWords],
    ['other_stimulus_hash', 'text', 'SHA-256 of the summary on the right side.', (t) => t.otherStimulusHash],
  ],
  { rated: false },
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
  ['precision', 'number', 'marked_relevant over the marked pages that can be scored.', (t) => t.precision],
  ['relevant_pages', 'integer', "The topic's relevant pages in the qrels.", (t) => t.relevantPages],
  ['recall', 'number', 'marked_relevant over relevant_pages.', (t) => t.recall],
  [
    'first_relevant_ms',
    'number',
    'Milliseconds until a relevant page was opened or marked.',
    (t) => tenths(t.firstRelevantMs),
  ],
  ['typed_answer', 'text', 'The answer that the participant typed.', (t) => t.typedAnswer],
  [
    'success',
    '0/1',
    "Whether typed_answer holds the topic's answer or, where there is none, whether a relevant page is marked.",
    (t) => t.success,
  ],
  ['time_up', '0/1', '1 if the time limit ended the task.', (t) => bit(t.answer === 'time-up')],
];

const FORM: Column<ResponseRow>[] = [
  ...STEP,
  ['page', 'text', 'The page that was asked about, if any.', (r) => r.page],
  ['questionnaire', 'text', "The questionnaire's name, or `task` for a task's typed answer.", (r) => r.questionnaire],
];

export const RESPONSE_COLUMNS: Column<ResponseRow>[] = [
  ...FORM,
  ['question', 'text', "The question's name. One that was skipped has no row.", (r) => r.question],
  [
    'value',
    'number',
    "A scale's point, a number, or an option's place from 1. Each option chosen has a row.",
    (r) => r.value,
  ],
  ['text', 'text', 'What the participant typed, or the option.', (r) => r.text],
  ['active_ms', 'number', 'Milliseconds for the whole questionnaire or task, without hidden time.', (r) => r.activeMs],
  ['answered_at', 'time', 'When the server received the answer.', (r) => r.answeredAt],
];

export const SCORE_COLUMNS: Column<ResponseRow & { preset: string }>[] = [
  ...FORM,
  ['preset', 'text', 'sus or nasa-tlx.', (r) => r.preset],
  [
    'score',
    'number',
    'The SUS score, or the mean of the six loads of the TLX. Both run from 0 to 100.',
    (r) => r.value,
  ],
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
  ['group', 'text', 'Their group in a between-subjects or mixed design.', (p) => p.group],
  [
    'summariser',
    'text',
    "The summariser's version behind what they saw. Several are parted by a space.",
    (p) => p.summariser,
  ],
];

const field =
  (name: string) =>
  ({ fields }: Logged): Value =>
    fields[name] as Value;

const QUERY: Column<Logged>[] = [
  ['query_id', 'text', QUERY_ID, field('queryId')],
  ['query', 'text', 'The query as the participant typed it.', field('query')],
];

/** The fields that have a column or a table of their own. */
const OWN_COLUMNS = new Set('queryId query page rank section relevant dwellMs hiddenMs hits results scroll'.split(' '));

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
    'briefed, shown, answer, rating, continue, hidden, visible, blur, focus, expand, collapse and, in a search, query, results, viewed, click, dwell or mark.',
    (e) => e.type,
  ],
  ['elapsed_ms', 'number', "Milliseconds since the trial's paint.", (e) => tenths(e.elapsedMs)],
  ['client_at', 'time', "By the participant's clock, which may be wrong.", (e) => e.clientAt],
  ['received_at', 'time', 'When the server received it, which is late after a spell offline.', (e) => e.receivedAt],
  ...QUERY,
  ['page', 'text', "The result's page.", field('page')],
  ['rank', 'integer', RANK, field('rank')],
  ['section', 'text', 'The heading that was opened or closed.', field('section')],
  ['relevant', '0/1', 'Of a mark: 1 sets it and 0 takes it back.', ({ fields }) => bit(fields.relevant)],
  ['dwell_ms', 'number', 'Milliseconds for which a page was open.', field('dwellMs')],
  ['hidden_ms', 'number', 'The hidden part of a dwell or of the time to an answer.', field('hiddenMs')],
  [
    'details',
    'json',
    "The event's other fields, such as the target of a click or how far down an opened page was seen.",
    otherFields,
  ],
];

export function* readLogged({ db, study, audience }: Subject, types?: EventType[]): Generator<Logged> {
  for (const event of readEvents(db, study, audience, types))
    yield Object.assign(event, { fields: JSON.parse(event.data) });
}
