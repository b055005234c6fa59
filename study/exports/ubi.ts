import { sha256 } from '../../files/signing.ts';
import type { Subject } from '../report/scoring.ts';
import { readScoredTrials } from '../report/trials.ts';
import type { EventData } from '../sessions/events.ts';
import { readItems, readTopics } from '../store/material.ts';
import type { EventRow, TrialRow } from '../store/rows.ts';
import { readLogged } from './columns.ts';

// User Behavior Insights 1.3.0. A line with `action_name` is an event, and any other is a query.

const APPLICATION = 'skimtree';
const MAX_ID_CHARACTERS = 100;
const MAX_OBJECT_ID_CHARACTERS = 256;

const fitted = (id: string, most: number): string => (id.length > most ? sha256(id) : id);
const objectId = (page: string): string => fitted(page, MAX_OBJECT_ID_CHARACTERS);
const queryId = (...parts: unknown[]): string => fitted(parts.join('/'), MAX_ID_CHARACTERS);

function origin({ study }: Subject, { participant }: TrialRow | EventRow, timestamp: string): object {
  return { application: APPLICATION, client_id: `${study.name}/${participant}`, timestamp };
}

function context({ topic, condition, phase, status, mode }: TrialRow | EventRow): object {
  return { topic, condition, phase, status, scripted: mode === 'pilot' };
}

function snakeCased(fields: object): object {
  const entries = Object.entries(fields);
  return Object.fromEntries(entries.map(([key, value]) => [key.replace(/[A-Z]/g, '_$&').toLowerCase(), value]));
}

/** A query for each participant and topic, whose hits are the topic's pages, and a `judge` event for each answer. */
function* judgmentRecords(subject: Subject): Generator<object> {
  const { db, study } = subject;
  const items = readItems(db, study.name);
  const topics = new Map(
    readTopics(db, study.name).map(({ id, query }) => {
      const pages = items.filter(({ topic }) => topic === id).map(({ page }) => page);
      return [id, { query, pages }];
    }),
  );
  const asked = new Set<string>();
  for (const trial of readScoredTrials(subject)) {
    const { participant, topic, phase, page, answer, relevant, truth, rating, rtMs, hiddenMs, attempt } = trial;
    const added = { givenGrade: trial.givenGrade ?? undefined, otherCondition: trial.otherCondition ?? undefined };
    if (phase === 'check' || page === null) continue;
    const { query, pages } = topics.get(topic)!;
    const id = queryId(study.name, participant, topic);
    const shared = { ...origin(subject, trial, trial.answeredAt), query_id: id, user_query: query };
    if (!asked.has(id)) {
      const attributes = { topic, scripted: trial.mode === 'pilot' };
      yield { ...shared, query_attributes: attributes, query_response_hit_ids: pages.map(objectId) };
      asked.add(id);
    }
    yield {
      action_name: 'judge',
      ...shared,
      event_attributes: {
        position: { ordinal: pages.indexOf(page) + 1 },
        object: { object_id: objectId(page) },
        ...context(trial),
        ...snakeCased({ answer, relevant, truth, rating, rtMs, hiddenMs, attempt, ...added }),
      },
    };
  }
}

/** A query for each results page, an impression for each of its hits, and every other event under its own type. */
function* searchRecords(subject: Subject): Generator<object> {
  let participant = '';
  const asked = new Set<string>();
  for (const event of readLogged(subject)) {
    // The `results` event that follows a query holds all that it does, and the hits.
    if (event.type === 'query') continue;
    if (event.participant !== participant) asked.clear();
    participant = event.participant;
    const { queryId: ownId, page, rank, ...fields } = event.fields as Partial<EventData['click']>;
    const id = ownId && queryId(subject.study.name, participant, ownId);
    // Not spread: a copy that is then added to gets a hidden class of its own, and a million of those swell the heap.
    const shared = Object.assign(origin(subject, event, event.receivedAt), { query_id: id });
    const about = Object.assign(context(event), { elapsed_ms: event.elapsedMs });
    const at = (hit: { page: string; rank: number }): object => ({
      position: { ordinal: hit.rank },
      object: { object_id: objectId(hit.page) },
      ...about,
    });
    if (event.type === 'results') {
      const { query, hits } = event.fields as unknown as EventData['results'];
      const ids = hits.map((hit) => objectId(hit.page));
      const attributes = { ...about, first_rank: hits[0]?.rank };
      if (!asked.has(id!))
        yield { ...shared, user_query: query, query_attributes: attributes, query_response_hit_ids: ids };
      asked.add(id!);
      for (const hit of hits) yield { action_name: 'impression', ...shared, event_attributes: at(hit) };
    } else if (event.type === 'viewed') {
      // Its lines and its scrolling would not fit in the 1,024 characters of a message.
      for (const { visibleMs, hoverMs, ...hit } of (event.fields as EventData['viewed']).results) {
        yield {
          action_name: 'view',
          ...shared,
          event_attributes: Object.assign(at(hit), snakeCased({ visibleMs, hoverMs })),
        };
      }
    } else if (page && rank) {
      yield {
        action_name: event.type,
        ...shared,
        event_attributes: Object.assign(at({ page, rank }), snakeCased(fields)),
      };
    } else {
      // The schema allows no attributes without a position.
      yield { action_name: event.type, ...shared, message: JSON.stringify({ ...about, ...snakeCased(fields) }) };
    }
  }
}

export function ubiRecords(subject: Subject): Iterable<object> {
  return subject.study.definition.kind === 'search' ? searchRecords(subject) : judgmentRecords(subject);
}
