import type { Command } from 'commander';
import { configuredOrigin } from '../../settings/origins.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { participantLink, researcherLink } from '../../study/links.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command.argument('<name>');
  addSettingOptions(command, ['data', 'port', 'publicUrl']).action((name: string) =>
    withStudies(command, async (db, settings) => {
      const launched = await launchStudy(db, name);
      const origin = configuredOrigin(settings);
      console.log(
        `Launched "${name}" with the hash ${launched.hash}.\n\n` +
          `  Participants  ${participantLink(origin, launched)}\n` +
          `  Researcher    ${researcherLink(origin, db)}\n\n` +
          'The links work while `skimtree serve` runs. To let others in without giving them the search:\n' +
          `  ${suggestion(command, `serve --study-only --listen ADDRESS --public-url ${settings.publicUrl ?? 'URL'}`)}`,
      );
    }),
  );
}
