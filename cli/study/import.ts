import type { Command } from 'commander';
import { importBundle } from '../../study/exports/bundle.ts';
import { summariserFault } from '../../study/summariser.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command
    .argument('<bundle>', 'a file from `study export --format bundle`')
    .option('--name <name>', 'give the study another name');
  addSettingOptions(command, ['data']).action((bundle: string, options: { name?: string }) =>
    withStudies(command, async (db) => {
      const study = await importBundle(db, bundle, options.name);
      const { name, hash } = study;
      console.log(`Imported "${name}" as a draft. Its material matches the bundle, and has the hash ${hash}.`);
      console.log('Its consent text, contact and Prolific codes are those of the original study.');
      console.log(summariserFault(study) ?? `Open it with: ${suggestion(command, `study launch ${name}`)}`);
    }),
  );
}
