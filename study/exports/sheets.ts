import { renderView } from '../../presentation/views.ts';
import { searchesLive } from '../definition/presets.ts';
import { designOf } from '../design/stored.ts';
import { readinessOf } from '../freezing/readiness.ts';
import { questionnairesOf, scoresOf } from '../report/questionnaires.ts';
import type { Subject } from '../report/scoring.ts';
import { readScoredTrials, readTasks } from '../report/trials.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readPages, readTopics } from '../store/material.ts';
import { readParticipants, readResponses } from '../store/responses.ts';
import type { ResponseRow } from '../store/rows.ts';
import {
  assessmentColumns,
  EVENT_COLUMNS,
  JUDGMENT_COLUMNS,
  PARTICIPANT_COLUMNS,
  PREFERENCE_COLUMNS,
  readLogged,
  RESPONSE_COLUMNS,
  SCORE_COLUMNS,
  type Sheet,
  sheet,
  TASK_COLUMNS,
} from './columns.ts';
import { searchSheets } from './search-sheets.ts';

function questionSheet({ study }: Subject): Sheet[] {
  const rows = questionnairesOf(study).flatMap((form) => form.questions.map((question) => ({ ...question, form })));
  if (rows.length === 0) return [];
  const isScale = ({ type }: { type: string }): boolean => type === 'scale';
  return [
    sheet(
      'questions',
      'question',
      [
        ['questionnaire', 'text', "The questionnaire's name.", (q) => q.form.name],
        ['when', 'text', 'before, after-task, after-condition or end.', (q) => q.form.when],
        ['question', 'text', "The question's name.", (q) => q.name],
        ['type', 'text', 'scale, choice, number or text.', (q) => q.type],
        ['wording', 'text', 'The question as it was asked.', (q) => q.text],
        ['min', 'integer', "A scale's first point, or the least number.", (q) => q.min ?? (isScale(q) ? 1 : null)],
        ['max', 'integer', "A scale's last point, or the greatest number.", (q) => q.max ?? (isScale(q) ? 5 : null)],
        ['low', 'text', "The label of a scale's first point.", (q) => q.low],
        ['high', 'text', "The label of a scale's last point.", (q) => q.high],
        ['options', 'json', "A choice's options, in order.", (q) => q.options && JSON.stringify(q.options)],
      ],
      () => rows,
    ),
  ];
}

function materialSheets(subject: Subject): Sheet[] {
  const { db, study } = subject;
  return [
    sheet(
      'conditions',
      'condition',
      [
        ['condition', 'text', "The condition's name, in the order of the study file.", (c) => c.name],
        ['show', 'text', 'summary, snippet or imported.', (c) => c.show],
        ['method', 'text', 'The summary method. Empty for the default.', (c) => c.method],
        ['structure', 'text', 'The structure method. Empty for the default.', (c) => c.structure],
        ['budget', 'integer', 'The most words in a summary. Empty for the default.', (c) => c.words],
        ['group', 'text', 'In a mixed design, the group that gets it.', (c) => c.group],
        ['level', 'text', 'In a mixed design, its level of the factor that varies within people.', (c) => c.level],
      ],
      () => study.definition.conditions,
    ),
    sheet(
      'topics',
      'topic',
      [
        ['topic', 'text', "The topic's id.", (t) => t.id],
        ['query', 'text', "The topic's query.", (t) => t.query],
        ['description', 'text', 'What is sought.', (t) => t.description],
        ['narrative', 'text', 'What counts as relevant.', (t) => t.narrative],
        ['practice', '0/1', '1 if it is used only for practice.', (t) => t.practice],
        ['answer', 'text', 'The right answer to its task, with | between spellings.', (t) => t.answer],
      ],
      () => readTopics(db, study.name),
    ),
    sheet(
      'pages',
      'page',
      [
        ['page', 'text', "The page's id.", (p) => p.id],
        ['url', 'text', 'Its address.', (p) => p.url],
        ['title', 'text', 'Its title.', (p) => p.title],
        ['words', 'integer', 'The words of its main content.', (p) => p.words],
        ['page_hash', 'text', 'SHA-256 of its bytes.', (p) => p.hash],
        ['frozen_at', 'time', 'When it was frozen.', (p) => p.frozenAt],
        ['error', 'text', 'Why it could not be frozen.', (p) => p.error],
      ],
      () => readPages(db, study.name),
    ),
    ...questionSheet(subject),
  ];
}

function trialSheet(subject: Subject): Sheet {
  const { kind } = subject.study.definition;
  if (kind === 'search') return sheet('trials', 'trial', TASK_COLUMNS, () => readTasks(subject));
  const columns = {
    judgment: JUDGMENT_COLUMNS,
    assessment: assessmentColumns(subject.study),
    preference: PREFERENCE_COLUMNS,
  };
  return sheet('trials', 'trial', columns[kind], () => readScoredTrials(subject));
}

/** The tables of what participants did. No row is read until it is asked for. */
function collectedSheets(subject: Subject): Sheet[] {
  const { db, study, audience } = subject;
  const { kind, tasks, questionnaires = [] } = study.definition;
  const responses = (): Iterable<ResponseRow> => readResponses(db, study, audience);
  return [
    trialSheet(subject),
    sheet('participants', 'participant', PARTICIPANT_COLUMNS, () => readParticipants(db, study, audience)),
    sheet('events', 'event', EVENT_COLUMNS, () => readLogged(subject)),
    ...(kind === 'search' ? searchSheets(subject) : []),
    ...(tasks?.answer || questionnaires.some(({ link }) => !link)
      ? [sheet('responses', 'response', RESPONSE_COLUMNS, responses)]
      : []),
    ...(questionnaires.some(({ preset }) => preset)
      ? [sheet('scores', 'score', SCORE_COLUMNS, () => scoresOf(study, responses()))]
      : []),
  ];
}

export function sheetsOf(subject: Subject): Sheet[] {
  return [...collectedSheets(subject), ...materialSheets(subject)];
}

const PHASES: Record<string, string> = {
  practice: 'practice trials',
  summary: 'summaries to judge',
  check: 'attention checks or gold questions',
  pair: 'pairs of summaries to choose between',
  questionnaire: 'questionnaires',
  page: 'full pages to judge',
  task: 'search tasks',
};

/** What a study asks of people and keeps about them, from the same definitions as its exports. */
export function ethicsSheet({ db, study }: Omit<Subject, 'audience'>, back?: string): string {
  const plan = readinessOf(db, study).trials > 0 ? designOf(db, study).plan(0, study.definition.seed) : [];
  return renderView('study-results/ethics', {
    study,
    session: [...groupBy(plan, ({ phase }) => phase)].map(([phase, { length }]) => `${PHASES[phase]}: ${length}`),
    forms: questionnairesOf(study),
    live: searchesLive(study.definition),
    sheets: collectedSheets({ db, study, audience: {} }),
    back,
  });
}
