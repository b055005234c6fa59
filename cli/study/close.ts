import type { Command } from 'commander';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

export function define(study: Command): void {
  const command = study.command('close').description('admit no more participants').argument('<name>');
  addSettingOptions(command, ['data']).action((name: string) =>
    withStudies(command, async (db) => {
      (await import('../../server/study/lifecycle.ts')).closeStudy(db, name);
      console.log(
        `Closed "${name}". Those who have begun can finish. \`skimtree study launch ${name}\` opens it again.`,
      );
    }),
  );
}
