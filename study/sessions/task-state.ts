import type { Database } from 'better-sqlite3';
import { sql } from '../../files/statements.ts';
import type { TaskState } from '../../static/study/protocol.d.ts';
import type { EventData, EventRow } from '../store/rows.ts';
import type { Trial } from './trials.ts';

/** Where a search task stood at its last event, so that a reload goes on from there. */
export function taskState(db: Database, { participantId, position }: Trial): TaskState {
  const events = sql<Pick<EventRow, 'type' | 'elapsedMs' | 'data'>>(
    db,
    'SELECT type, elapsedMs, data FROM events WHERE participantId = ? AND position = ? ORDER BY id',
  ).all(participantId, position);
  const state = { elapsedMs: 0, hiddenMs: 0, queryId: '', query: '', pageNumber: 1 };
  const marked = new Set<string>();
  let hiddenSince: number | undefined;
  for (const { type, elapsedMs, data } of events) {
    state.elapsedMs = Math.max(state.elapsedMs, elapsedMs ?? 0);
    if (type === 'visible') state.hiddenMs += state.elapsedMs - (hiddenSince ?? state.elapsedMs);
    // The time between two loads of the page is on neither's clock.
    if (type === 'visible' || type === 'shown') hiddenSince = undefined;
    if (type === 'hidden') hiddenSince = state.elapsedMs;
    if (type === 'query') Object.assign(state, JSON.parse(data) as EventData['query']);
    if (type === 'mark') {
      const { page, relevant } = JSON.parse(data) as EventData['mark'];
      marked[relevant ? 'add' : 'delete'](page);
    }
  }
  return { ...state, marked: [...marked] };
}
