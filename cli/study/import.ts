import type { Command } from 'commander';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

export function define(study: Command): void {
  const command = study
    .command('import')
    .description("add another machine's study, as a draft with the same pages and summaries")
    .argument('<bundle>', 'a file from `study export --format bundle`')
    .option('--name <name>', 'give the study another name');
  addSettingOptions(command, ['data']).action((bundle: string, options: { name?: string }) =>
    withStudies(command, async (db) => {
      const { importBundle } = await import('../../server/study/exports/bundle.ts');
      const { name, hash } = await importBundle(db, bundle, options.name);
      console.log(`Imported "${name}" as a draft. Its material matches the bundle, and has the hash ${hash}.`);
      console.log('Its consent text, contact and Prolific codes are those of the original study.');
      console.log(`Open it with: skimtree study launch ${name}`);
    }),
  );
}
