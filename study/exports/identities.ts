import { InputError } from '../../files/input-error.ts';
import type { Subject } from '../report/scoring.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readKey, readRecruits } from '../store/responses.ts';
import type { RecruitRow } from '../store/rows.ts';
import { csvOf } from './csv.ts';

// The only exports that hold people's own IDs. Prolific's lists hold no pseudonym, so they cannot be joined to answers.

const asText = (names: string[]): [string, string][] => names.map((name) => [name, 'text']);

function recruitsOf({ db, study, audience }: Subject): RecruitRow[] {
  if (!study.definition.prolific) throw new InputError(`The study ${study.name} has no \`prolific\` settings.`);
  return readRecruits(db, study, audience);
}

/** Why somebody is not approved outright, if they are not. IDs come from the address bar, and one could pass for two. */
function obstacleOf({ status, externalId }: RecruitRow): string {
  if (status !== 'completed') return status;
  return /^\w[\w-]*$/.test(externalId) ? '' : 'with an ID that is not like those of Prolific';
}

/** One ID a line, for Prolific's bulk approval. */
export function approvalList(subject: Subject): string[] {
  return recruitsOf(subject)
    .filter((recruit) => !obstacleOf(recruit))
    .map(({ externalId }) => `${externalId}\n`);
}

/** Nobody is missing from the list unsaid, as they would go unpaid. */
export function describeApprovals(subject: Subject): string[] {
  const groups = groupBy(recruitsOf(subject), obstacleOf);
  const approved = `To approve: ${groups.get('')?.length ?? 0}.`;
  const others = [...groups].filter(([why]) => why).map(([why, { length }]) => `${length} ${why}`);
  if (others.length === 0) return [approved];
  return [approved, `Not in the list: ${others.join(', ')}. --format submissions names them.`];
}

/** Everyone who came from Prolific and how they ended, to decide on those who are not approved outright. */
export function submissionList(subject: Subject): Iterable<string> {
  return csvOf(
    asText(['prolific_pid', 'study_id', 'session_id', 'status', 'reason']),
    recruitsOf(subject).map((row) => [row.externalId, row.externalStudy, row.externalSession, row.status, row.reason]),
  );
}

/** Which laboratory ID is behind each pseudonym. */
export function keyList({ db, study, audience }: Subject): Iterable<string> {
  if (study.definition.prolific) {
    throw new InputError(
      `The study ${study.name} recruits through Prolific, whose IDs are never exported beside pseudonyms. To pay people, use --format prolific or submissions.`,
    );
  }
  const rows = readKey(db, study, audience).map(({ pseudonym, externalId }) => [pseudonym, externalId]);
  if (rows.length === 0) {
    throw new InputError(`Nobody came to ${study.name} by a link with ?participant=ID, so there is no key.`);
  }
  return csvOf(asText(['participant', 'laboratory_id']), rows);
}
