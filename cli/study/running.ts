import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { countOf } from '../../presentation/labels.ts';
import { showProgress } from '../../presentation/progress.ts';
import { formatTables } from '../../presentation/table.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import { countCompleted } from '../../study/design/stored.ts';
import {
  closeStudy,
  deleteRehearsals,
  deleteStudy,
  launchStudy,
  type Losses,
  lossesOf,
  rehearsable,
  resumeStudy,
} from '../../study/lifecycle.ts';
import { MAX_PILOT_PARTICIPANTS } from '../../study/limits.ts';
import { listStudies } from '../../study/store/material.ts';
import { participantLink, previewLink, renewSecret, researcherLink } from '../../study/store/secret.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

export function defineList(command: Command): void {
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

const USUAL_COUNT = 12;

export function definePilot(command: Command): void {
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
        const { runPilot } = await import('../../server/study/pilot.ts');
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

export function defineLaunch(command: Command): void {
  addSettingOptions(command.argument('<name>'), ['data', 'port', 'publicUrl']).action((name: string) =>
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

export function defineClose(command: Command): void {
  addSettingOptions(command.argument('<name>'), ['data']).action((name: string) =>
    withStudies(command, (db) => {
      closeStudy(db, name);
      console.log(
        `Closed "${name}". Those who have begun can finish. \`${suggestion(command, `study launch ${name}`)}\` opens it again.`,
      );
    }),
  );
}

export function defineResume(command: Command): void {
  addSettingOptions(command.argument('<name>'), ['data']).action((name: string) =>
    withStudies(command, (db) => {
      console.log(
        resumeStudy(db, name)
          ? `"${name}" goes on with this summariser. The export says which version each person had.`
          : `"${name}" is not paused. To open a closed study again, use \`skimtree study launch\`.`,
      );
    }),
  );
}

export function defineDelete(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .option('--pilot', 'erase only its scripted participants and previews')
    .option('--yes', 'erase the study; without this, it only says what would be lost');
  addSettingOptions(command, ['data']).action((name: string, { pilot, yes }: { pilot?: true; yes?: true }) =>
    withStudies(command, (db, settings) => {
      if (pilot) return console.log(`Erased ${countOf(deleteRehearsals(db, name), 'scripted or preview session')}.`);
      const losses = describeLosses(lossesOf(db, name));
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

function describeLosses({ people, outlines, frozenPages }: Losses): string {
  return `${countOf(frozenPages, 'frozen page')}, ${countOf(outlines, 'marked outline')} and the answers of ${countOf(people, 'participant')}`;
}
