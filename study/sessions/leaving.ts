import { randomInt } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import { HttpError } from '../../files/input-error.ts';
import { renderView } from '../../presentation/views.ts';
import type { Step } from '../../static/study/protocol.d.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { sayerOf } from '../definition/wording.ts';
import { emptyLog } from '../store/open.ts';
import type { Status, Study } from '../store/rows.ts';
import { scrambledId } from '../store/secret.ts';
import type { Participant } from './participants.ts';
import { countFailedChecks } from './trials.ts';

/** Crockford's alphabet, which has no letter that looks like a digit. */
const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LENGTH = 12;

/** A withdrawal code as it is stored and shown, however it was typed. */
export function spellCode(typed: string): string {
  const characters = typed
    .toUpperCase()
    .replaceAll(/[^\dA-Z]/g, '')
    .replaceAll('O', '0')
    .replaceAll(/[IL]/g, '1');
  return characters.replaceAll(/(.{4})(?=.)/g, '$1-');
}

export function newWithdrawalCode(): string {
  return spellCode(Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join(''));
}

/** When a session ends if nothing more is heard of it. */
export function nextExpiry({ definition }: Study): string {
  return new Date(Date.now() + definition.participants.timeoutMinutes * 60_000).toISOString();
}

/** Does something to each of the people with these pseudonyms or outside IDs. If a name is unknown, nothing changes. */
function changeNamed(db: Database, study: Study, names: string[], change: (id: number) => unknown): void {
  const named = sql<{ id: number }>(
    db,
    `SELECT id FROM participants WHERE study = ? AND mode = 'person' AND ? IN (pseudonym, externalId)`,
  );
  db.transaction(() => {
    const ids = names.map((name) => {
      const found = named.all(study.name, name);
      if (found.length === 1) return found[0].id;
      const fault =
        found.length === 0
          ? `No participant is called "${name}"`
          : `"${name}" is one person's pseudonym and another's ID`;
      throw new HttpError(400, `${fault}, so nothing was changed.`);
    });
    ids.forEach(change);
  }).immediate();
}

/** Leaves people out of the analysis and frees their rows, as for a submission that was returned. Their answers stay. */
export function setAside(db: Database, study: Study, names: string[], note: string): void {
  const isId = sql(db, 'SELECT 1 FROM participants WHERE study = ? AND externalId = ?');
  // A laboratory's short IDs, such as 2, are everyday words too.
  if (note.split(/[^\p{L}\p{N}_-]+/u).some((word) => word.length > 3 && isId.get(study.name, word))) {
    throw new HttpError(400, 'The reason is exported beside the pseudonym, so it must not hold anybody’s ID.');
  }
  const update = sql(db, `UPDATE participants SET setAside = ? WHERE id = ? AND status != 'withdrawn'`);
  changeNamed(db, study, names, (id) => update.run(note, id));
}

/** Undoes `setAside`. Somebody who had not finished, also one whose time ran out, can go on. */
export function takeBack(db: Database, study: Study, names: string[]): void {
  const update = sql(
    db,
    `UPDATE participants SET setAside = NULL, expiresAt = iif(status = 'active', ?, expiresAt) WHERE id = ?`,
  );
  changeNamed(db, study, names, (id) => update.run(nextExpiry(study), id));
}

/** Whether somebody with this Prolific ID has withdrawn. Starting again would wipe out a failed check. */
export function isSpent(db: Database, { name }: Study, externalId: string): boolean {
  const spent = sql(db, 'SELECT 1 FROM spentIds WHERE study = ? AND hash = ?');
  return Boolean(spent.get(name, scrambledId(db, name, externalId)));
}

/** Erases what a person gave, and leaves a row that says only that somebody withdrew. */
function erase(db: Database, { name, definition }: Study, id: number): void {
  const { externalId } = sql<{ externalId: string | null }>(db, 'SELECT externalId FROM participants WHERE id = ?').get(
    id,
  )!;
  if (definition.prolific && externalId) {
    sql(db, 'INSERT OR IGNORE INTO spentIds VALUES (?, ?)').run(name, scrambledId(db, name, externalId));
  }
  for (const table of ['events', 'trials', 'responses', 'openedPages']) {
    sql(db, `DELETE FROM ${table} WHERE participantId = ?`).run(id);
  }
  sql(
    db,
    `UPDATE participants SET status = 'withdrawn', reason = NULL, setAside = NULL, externalId = NULL,
       externalStudy = NULL, externalSession = NULL, summariser = NULL, quizTries = 0, eventCount = 0, startedAt = '',
       expiresAt = '', finishedAt = NULL
     WHERE id = ?`,
  ).run(id);
}

/** A person's own withdrawal. False for an unknown code. */
export function withdraw(db: Database, study: Study, code: string): boolean {
  const byCode = sql<{ id: number }>(db, 'SELECT id FROM participants WHERE study = ? AND withdrawalCode = ?');
  const found = byCode.get(study.name, spellCode(code));
  if (!found) return false;
  db.transaction(erase).immediate(db, study, found.id);
  emptyLog(db);
  return true;
}

/** The researcher's withdrawal of people who asked for it and have lost their codes. */
export function withdrawNamed(db: Database, study: Study, names: string[]): void {
  changeNamed(db, study, names, (id) => erase(db, study, id));
  emptyLog(db);
}

type Codes = NonNullable<StudyDefinition['prolific']>['codes'];

/** The phrases of each ending: its heading and its message. */
const ENDINGS: Record<Exclude<Status, 'active'> | 'paused', [string, string]> = {
  completed: ['thanks', 'finished'],
  excluded: ['thanks', 'finished'],
  'screened-out': ['screenedOutTitle', 'screenedOut'],
  'timed-out': ['timedOutTitle', 'timedOut'],
  paused: ['pausedTitle', 'paused'],
  withdrawn: ['withdrawnTitle', 'withdrawn'],
};

/** The study's code for this outcome and the address that hands it in, if it has one. */
export function completionFor({ definition }: Study, outcome: keyof Codes): { code: string; url: string } | undefined {
  const code = definition.prolific?.codes[outcome];
  if (!code) return undefined;
  const url = new URL(definition.prolific!.completionUrl);
  url.searchParams.set('cc', code);
  return { code, url: url.href };
}

/** The last screen. It follows from the stored status, so a code cannot come before the last answer's commit. */
export function endStep(db: Database, study: Study, participant: Participant, status: keyof typeof ENDINGS): Step {
  const finished = status === 'completed' || status === 'excluded';
  // Being quick is a reason to leave somebody out of the analysis, but no reason not to pay them.
  const inattentive = countFailedChecks(db, participant.id) >= study.definition.exclude.failedChecks;
  let completion = status === 'screened-out' ? completionFor(study, 'screenedOut') : undefined;
  if (finished) completion = (inattentive && completionFor(study, 'failedChecks')) || completionFor(study, 'completed');
  const say = sayerOf(study.definition);
  const [heading, message] = ENDINGS[status].map((phrase) => say(phrase));
  return {
    kind: 'end',
    key: finished ? 'finished' : status,
    position: null,
    html: renderView('study/steps/end', { study, participant, finished, completion, say, heading, message }),
    redirect: participant.mode === 'person' && participant.externalId ? completion?.url : undefined,
  };
}
