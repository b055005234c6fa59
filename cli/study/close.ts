import type { Command } from 'commander';
import { closeStudy } from '../../study/lifecycle.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command.argument('<name>');
  addSettingOptions(command, ['data']).action((name: string) =>
    withStudies(command, (db) => {
      closeStudy(db, name);
      console.log(
        `Closed "${name}". Those who have begun can finish. \`${suggestion(command, `study launch ${name}`)}\` opens it again.`,
      );
    }),
  );
}
