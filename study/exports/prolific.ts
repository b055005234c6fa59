import { InputError } from '../../files/input-error.ts';
import { readRecruits } from '../store/responses.ts';
import type { RecruitRow } from '../store/rows.ts';
import { csvOf } from './csv.ts';
import type { Subject } from './sheets.ts';

// These hold Prolific's ids, for paying people. They hold no pseudonym, so they cannot be joined to any answer.

function recruitsOf({ db, study, audience }: Subject): RecruitRow[] {
  if (!study.definition.prolific) throw new InputError(`The study ${study.name} has no \`prolific\` settings.`);
  return readRecruits(db, study, audience);
}

/** One id a line, for Prolific's bulk approval. Ids come from the address bar: one that could be two is left out. */
export function approvalList(subject: Subject): string[] {
  return recruitsOf(subject)
    .filter(({ status, externalId }) => status === 'completed' && /^\w[\w-]*$/.test(externalId))
    .map(({ externalId }) => `${externalId}\n`);
}

/** Everyone who came from Prolific and how they ended, to decide on those who are not approved outright. */
export function submissionList(subject: Subject): Iterable<string> {
  return csvOf(
    ['prolific_pid', 'study_id', 'session_id', 'status', 'reason'].map((name) => [name, 'text']),
    recruitsOf(subject).map((row) => [row.externalId, row.externalStudy, row.externalSession, row.status, row.reason]),
  );
}
