import { readFileSync } from 'node:fs';
import { Argument, type Command } from 'commander';
import { countOf } from '../../presentation/labels.ts';
import { type Progress, showProgress } from '../../presentation/progress.ts';
import { formatTables } from '../../presentation/table.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import { studyJsonSchema } from '../../study/definition/schema.ts';
import { LANGUAGES, shippedFile } from '../../study/definition/wording.ts';
import { importBundle } from '../../study/exports/bundle.ts';
import type { Created } from '../../study/freezing/create.ts';
import { type Readiness, readinessOf } from '../../study/freezing/readiness.ts';
import { summariserFault } from '../../study/store/material.ts';
import type { Study } from '../../study/store/rows.ts';
import { previewLink, researcherLink } from '../../study/store/secret.ts';
import { printable } from '../messages.ts';
import { addSettingOptions } from '../setting-options.ts';
import { suggestion, withStudies } from './with-studies.ts';

function whomToRecruit({ definition }: Study, { balancedBy, designRows, trials }: Readiness): string {
  if (definition.kind === 'assessment') {
    return `Each person gets up to ${trials} steps. The study fills when every pair has ${countOf(definition.assessors ?? 1, 'assessor')}.`;
  }
  const balance = balancedBy > 1 ? `; recruit a multiple of ${balancedBy} people` : '';
  const rotation =
    designRows > balancedBy
      ? ` With a multiple of ${designRows}, every topic also comes early and late equally often.`
      : '';
  return `Each person gets ${trials} steps${balance}.${rotation}`;
}

function describe({ study, unread }: Created, readiness: Readiness): string[] {
  const { topics, pages, conditions, differences, failedPages, warnings, blockers } = readiness;
  const rows = conditions.map((one) => [one.name, String(one.summaries), one.meanWords?.toFixed(0)]);
  const failures = [...unread, ...failedPages.map(({ id, error }) => `${id}: ${error}`)];
  return [
    `Froze the draft "${study.name}": ${topics} topics and ${pages} pages, with the hash ${study.hash!.slice(0, 12)}.\n` +
      whomToRecruit(study, readiness),
    rows.length > 0 && formatTables([{ columns: ['condition', 'summaries', 'mean words'], rows }], 'text').trimEnd(),
    differences.length > 0 && ['The conditions differ in these ways:', ...differences].join('\n  '),
    failures.length > 0 && ['These pages failed and are left out:', ...failures].join('\n  '),
    warnings.map((warning) => `Note: ${warning}`).join('\n'),
    blockers.length > 0 && ['It cannot be launched yet:', ...blockers].join('\n  '),
  ].filter((part): part is string => Boolean(part));
}

export function defineCreate(command: Command): void {
  command
    .argument('<file>', 'the study, in YAML')
    .option('--refetch', 'search and fetch again, instead of keeping what is frozen');
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'port', 'publicUrl']).action(
    (file: string, { refetch, provider }) =>
      withStudies(command, async (db, settings) => {
        const { createStudy } = await import('../../study/freezing/create.ts');
        const bars = new Map<string, Progress>();
        const onProgress = (stage: string, done: number, total?: number): void => {
          if (!bars.has(stage)) bars.set(stage, showProgress(stage));
          bars.get(stage)!.update(done, total);
        };
        const made = await createStudy(db, file, settings, {
          refetch,
          providers: provider && settings.providers,
          onProgress,
        }).finally(() => {
          for (const bar of bars.values()) bar.finish();
        });

        const readiness = readinessOf(db, made.study);
        const parts = describe(made, readiness);
        if (made.replaced) parts.push(`It replaces the draft of the same name that was made from ${made.replaced}.`);
        if (made.droppedSessions > 0) parts.push(`The draft changed, so its earlier pilots and previews were dropped.`);
        const origin = configuredOrigin(settings);
        const { name } = made.study;
        if (readiness.faults.length > 0) process.exitCode = 1;
        else {
          parts.push(
            `With \`${suggestion(command, 'serve')}\` running:\n  Preview     ${previewLink(origin, db, made.study)}\n  Researcher  ${researcherLink(origin, db)}`,
            `Next:\n  ${suggestion(command, `study pilot ${name}`)}\n  ${suggestion(command, `study launch ${name}`)}`,
          );
        }
        console.log(printable(parts.join('\n\n')));
      }),
  );
}

export function defineImport(command: Command): void {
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

export function defineWording(command: Command): void {
  command.addArgument(new Argument('[language]').choices(LANGUAGES).default('en')).action((language: string) => {
    process.stdout.write(readFileSync(shippedFile(language)));
  });
}

export function defineSchema(command: Command): void {
  command.action(() => {
    console.log(JSON.stringify(studyJsonSchema(), null, 2));
  });
}
