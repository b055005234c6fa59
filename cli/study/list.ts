import { resolve } from 'node:path';
import type { Command } from 'commander';
import { formatTables } from '../../presentation/table.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import { participantLink, previewLink, researcherLink } from '../../study/links.ts';
import { countCompleted } from '../../study/progress.ts';
import { listStudies } from '../../study/store/material.ts';
import { renewSecret } from '../../study/store/secret.ts';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

export function define(command: Command): void {
  command
    .option('--json', 'print JSON')
    .option('--new-secret', "replace the researcher's secret, which ends all sign-ins and preview links");
  addSettingOptions(command, ['data', 'port', 'publicUrl']).action(({ json, newSecret }) =>
    withStudies(command, (db, settings) => {
      if (newSecret) renewSecret(db);
      const origin = configuredOrigin(settings);
      const studies = listStudies(db).map((one) => ({
        name: one.name,
        kind: one.definition.kind,
        state: one.state,
        completed: countCompleted(db, one, 'person'),
        scripted: countCompleted(db, one, 'pilot'),
        link: one.launchedAt ? participantLink(origin, one) : null,
        preview: previewLink(origin, db, one),
        hash: one.hash,
      }));
      if (json) return console.log(JSON.stringify({ studies, researcher: researcherLink(origin, db) }));
      const columns = ['name', 'kind', 'state', 'completed', 'scripted', 'link'] as const;
      const rows = studies.map((one) => columns.map((column) => String(one[column] ?? one.preview)));
      const table =
        rows.length > 0
          ? formatTables([{ columns: [...columns], rows }], 'text')
          : `There is no study in ${resolve(settings.data)}. Make one with \`skimtree study create FILE\`.\n`;
      console.log(`${table}\nThe researcher's pages: ${researcherLink(origin, db)}`);
    }),
  );
}
