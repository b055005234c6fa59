import { renderView } from '../../presentation/views.ts';
import { liveProviders } from '../definition/presets.ts';
import { designOf } from '../design/stored.ts';
import { readinessOf } from '../freezing/readiness.ts';
import { questionnairesOf } from '../report/questionnaires.ts';
import type { Subject } from '../report/scoring.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { collectedSheets } from './sheets.ts';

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
    live: study.definition.conditions.some((condition) => liveProviders(study.definition, condition)),
    sheets: collectedSheets({ db, study, audience: {} }),
    back,
  });
}
