import type { Command } from 'commander';
import { showProgress } from '../../presentation/progress.ts';
import { runPilot } from '../../server/study/pilot.ts';
import { rehearsable } from '../../study/lifecycle.ts';
import { MAX_PILOT_PARTICIPANTS } from '../../study/limits.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command.argument('<name>').option('--participants <number>', 'how many', wholeNumber(1, MAX_PILOT_PARTICIPANTS), 12);
  addSettingOptions(command, ['data']).action((name: string, { participants }: { participants: number }) =>
    withStudies(command, async (db, settings) => {
      const piloted = await rehearsable(db, name);
      const progress = showProgress('Scripted participants');
      await runPilot(settings, piloted, participants, (done) => progress.update(done, participants)).finally(
        progress.finish,
      );
      console.log(
        `${participants} scripted ${participants === 1 ? 'participant' : 'participants'} completed "${name}". ` +
          'Their answers are made up, and are left out unless you give --pilot:\n' +
          `  ${suggestion(command, `study report ${name} --pilot`)}`,
      );
    }),
  );
}
