import { renderView } from '../../presentation/views.ts';
import { designOf } from '../design/stored.ts';
import { readinessOf } from '../freezing/readiness.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { sheetsOf, type Subject } from './sheets.ts';

const PHASES: Record<string, string> = {
  practice: 'practice trials',
  summary: 'summaries to judge',
  check: 'attention checks',
  page: 'full pages to judge',
  task: 'search tasks',
};

/** What a study asks of people and keeps about them, from the same definitions as its exports. */
export function ethicsSheet({ db, study }: Omit<Subject, 'audience'>, back?: string): string {
  const plan = readinessOf(db, study).trials > 0 ? designOf(db, study).plan(0, study.definition.seed) : [];
  return renderView('study-results/ethics', {
    study,
    session: [...groupBy(plan, ({ phase }) => phase)].map(([phase, { length }]) => `${PHASES[phase]}: ${length}`),
    sheets: sheetsOf({ db, study, audience: {} }).filter(({ collected }) => collected),
    back,
  });
}
