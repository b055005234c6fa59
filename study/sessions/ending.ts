import type { Database } from 'better-sqlite3';
import { renderView } from '../../presentation/views.ts';
import type { Step } from '../../static/study/protocol.d.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { sayerOf } from '../definition/wording.ts';
import type { Status, Study } from '../store/rows.ts';
import type { Participant } from './participants.ts';
import { countFailedChecks } from './trials.ts';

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
