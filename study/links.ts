import type { Database } from 'better-sqlite3';
import type { Study } from './store/rows.ts';
import { researcherSecret, tokenFor } from './store/secret.ts';

/** The link for participants. For Prolific it has the placeholders that Prolific fills in. */
export function participantLink(origin: string, { name, definition }: Study): string {
  if (!definition.prolific) return `${origin}/study/${name}`;
  const { participant, study, session } = definition.prolific.parameters;
  const query = `${participant}={{%PROLIFIC_PID%}}&${study}={{%STUDY_ID%}}&${session}={{%SESSION_ID%}}`;
  return `${origin}/study/${name}?${query}`;
}

/** Opens one study, also a draft, and nothing else: it can be given to a colleague. */
export function previewLink(origin: string, db: Database, { name }: Study): string {
  return `${origin}/study/${name}?preview=${tokenFor(db, `preview ${name}`)}`;
}

export function researcherLink(origin: string, db: Database): string {
  return `${origin}/researcher?secret=${researcherSecret(db)}`;
}
