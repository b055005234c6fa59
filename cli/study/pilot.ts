import type { Command } from 'commander';
import { countOf } from '../../presentation/labels.ts';
import { showProgress } from '../../presentation/progress.ts';
import { runPilot } from '../../server/study/pilot.ts';
import { rehearsable } from '../../study/lifecycle.ts';
import { MAX_PILOT_PARTICIPANTS } from '../../study/limits.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

const USUAL_COUNT = 12;

export function define(command: Command): void {
  command
    .argument('<name>')
    .option(
      '--participants <number>',
      `how many: ${USUAL_COUNT}, or as many as an assessment needs`,
      wholeNumber(1, MAX_PILOT_PARTICIPANTS),
    );
  addSettingOptions(command, ['data', 'allowHosts']).action(
    (name: string, { participants }: { participants?: number }) =>
      withStudies(command, async (db, settings) => {
        const piloted = await rehearsable(db, name);
        const wanted = participants ?? (piloted.definition.kind === 'assessment' ? undefined : USUAL_COUNT);
        const progress = showProgress('Scripted participants');
        const count = await runPilot(settings, piloted, wanted ?? MAX_PILOT_PARTICIPANTS, (done) =>
          progress.update(done, wanted),
        ).finally(progress.finish);
        if (count < (wanted ?? Infinity)) console.log('Every pair has all its scripted assessors.');
        console.log(
          `${countOf(count, 'scripted participant')} completed "${name}". ` +
            'Their answers are made up, and are left out unless you give --pilot:\n' +
            `  ${suggestion(command, `study report ${name} --pilot`)}`,
        );
      }),
  );
}
