import type { Command } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { countOf } from '../../presentation/labels.ts';
import { deleteRehearsals, deleteStudy, type Losses, lossesOf } from '../../study/lifecycle.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .option('--pilot', 'erase only its scripted participants and previews')
    .option('--yes', 'erase the study; without this, it only says what would be lost');
  addSettingOptions(command, ['data']).action((name: string, { pilot, yes }: { pilot?: true; yes?: true }) =>
    withStudies(command, (db, settings) => {
      if (pilot) return console.log(`Erased ${countOf(deleteRehearsals(db, name), 'scripted or preview session')}.`);
      const losses = describe(lossesOf(db, name));
      if (!yes) {
        throw new InputError(
          `This would erase "${name}" for good, with ${losses}.\n` +
            `Export what you want to keep, then run:\n  ${suggestion(command, `study delete ${name} --yes`)}`,
        );
      }
      deleteStudy(db, name, settings.data);
      console.log(`Erased "${name}", with ${losses}.`);
    }),
  );
}

function describe({ people, outlines, frozenPages }: Losses): string {
  return `${countOf(frozenPages, 'frozen page')}, ${countOf(outlines, 'marked outline')} and the answers of ${countOf(people, 'participant')}`;
}
