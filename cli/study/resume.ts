import type { Command } from 'commander';
import { resumeStudy } from '../../study/lifecycle.ts';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command.argument('<name>');
  addSettingOptions(command, ['data']).action((name: string) =>
    withStudies(command, (db) => {
      console.log(
        resumeStudy(db, name)
          ? `"${name}" goes on with this summariser. The export says which version each person had.`
          : `"${name}" is not paused. To open a closed study again, use \`skimtree study launch\`.`,
      );
    }),
  );
}
