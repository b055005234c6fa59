import type { Database } from 'better-sqlite3';
import { readTasks } from '../report/trials.ts';
import { readPages, readTopics } from '../store/material.ts';
import { type Audience, readEvents, readParticipants, readTrials } from '../store/responses.ts';
import type { EventData, Study } from '../store/rows.ts';
import {
  type Column,
  EVENT_COLUMNS,
  JUDGMENT_COLUMNS,
  type Logged,
  PARTICIPANT_COLUMNS,
  type Shown,
  SHOWN_COLUMNS,
  TASK_COLUMNS,
  type Value,
} from './columns.ts';

/** What is being exported. */
export interface Subject {
  db: Database;
  study: Study;
  audience: Audience;
}

export interface Sheet {
  name: string;
  /** What one row is. */
  record: string;
  /** It holds what participants did, and not the study's material. */
  collected: boolean;
  columns: readonly Column<never>[];
  rows(): Iterable<Value[]>;
}

function sheet<Row>(name: string, record: string, columns: Column<Row>[], read: () => Iterable<Row>): Sheet {
  return {
    name,
    record,
    collected: true,
    columns,
    *rows() {
      for (const row of read()) yield columns.map((column) => column[3](row));
    },
  };
}

export function* readLogged({ db, study, audience }: Subject): Generator<Logged> {
  for (const event of readEvents(db, study, audience)) yield Object.assign(event, { fields: JSON.parse(event.data) });
}

function* readShown({ db, study, audience }: Subject): Generator<Shown> {
  for (const event of readEvents(db, study, audience)) {
    if (event.type !== 'results') continue;
    const fields = JSON.parse(event.data) as EventData['results'];
    for (const hit of fields.hits) yield { ...event, fields, hit };
  }
}

function materialSheets({ db, study }: Subject): Sheet[] {
  const sheets = [
    sheet(
      'conditions',
      'condition',
      [
        ['condition', 'text', "The condition's name, in the order of the study file.", (c) => c.name],
        ['show', 'text', 'summary, snippet or imported.', (c) => c.show],
        ['method', 'text', 'The summary method. Empty for the default.', (c) => c.method],
        ['structure', 'text', 'The structure method. Empty for the default.', (c) => c.structure],
        ['budget', 'integer', 'The most words in a summary. Empty for the default.', (c) => c.words],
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
  ];
  return sheets.map((material) => ({ ...material, collected: false }));
}

/** The tables of a study's export. No row is read until it is asked for. */
export function sheetsOf(subject: Subject): Sheet[] {
  const { db, study, audience } = subject;
  const isSearch = study.definition.kind === 'search';
  return [
    isSearch
      ? sheet('trials', 'trial', TASK_COLUMNS, () => readTasks(db, study, audience))
      : sheet('trials', 'trial', JUDGMENT_COLUMNS, () => readTrials(db, study, audience)),
    sheet('participants', 'participant', PARTICIPANT_COLUMNS, () => readParticipants(db, study, audience)),
    sheet('events', 'event', EVENT_COLUMNS, () => readLogged(subject)),
    ...(isSearch ? [sheet('results', 'result', SHOWN_COLUMNS, () => readShown(subject))] : []),
    ...materialSheets(subject),
  ];
}
