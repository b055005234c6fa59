import { constants } from 'node:os';
import type { Database } from 'better-sqlite3';
import { type Command, Option } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { formatTables } from '../../presentation/table.ts';
import { standalone } from '../../presentation/views.ts';
import { exportStudy, FORMATS } from '../../study/exports/formats.ts';
import { writeOutput } from '../../study/exports/write.ts';
import { reportHtml } from '../../study/report/html.ts';
import { tablesLatex } from '../../study/report/latex.ts';
import { describeParticipants, reportOn, scriptedWarning, tablesOf } from '../../study/report/report.ts';
import { rescore, type Rescoring, type Subject } from '../../study/report/scoring.ts';
import type { Report } from '../../study/report/types.ts';
import { getStudy } from '../../study/store/material.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

export interface SubjectOptions extends Rescoring {
  pilot?: true;
}

/** The options that `report` and `export` share: whose answers count, and how they are scored. */
function addSubjectOptions(command: Command): Command {
  command
    .option('--pilot', 'include the scripted participants of pilots')
    .option('--qrels <file>', "score against these judgments instead of the study's own")
    .option('--relevant-from <grade>', 'the lowest grade that counts as relevant', wholeNumber(0, 127))
    .addOption(
      new Option('--unjudged <as>', 'what a page that the qrels lack counts as').choices(['unscored', 'irrelevant']),
    );
  return addSettingOptions(command, ['data']);
}

export function subjectOf(db: Database, name: string, options: SubjectOptions): Promise<Subject> {
  return rescore({ db, study: getStudy(db, name), audience: { pilot: options.pilot } }, options);
}

function listFormats(kind: 'folder' | 'file'): string {
  const formats = Object.entries(FORMATS).filter(([, format]) => kind in format);
  const lines = formats.map(([name, { holds }]) => `  ${name.padEnd(16)}${holds}`);
  return `\nFormats that write a ${kind}:\n${lines.join('\n')}`;
}

export function defineExport(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .option('--format <format>', 'see below', 'csv')
    .requiredOption('--out <path>', 'the folder or file to write')
    .addHelpText('after', `${listFormats('folder')}\n${listFormats('file')}`);
  addSubjectOptions(command).action((name: string, options: SubjectOptions & { format: string; out: string }) =>
    withStudies(command, async (db) => {
      // A signal alone would end the process without the exit that removes half-written files.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
        process.once(signal, () => process.exit(128 + constants.signals[signal]));
      }
      const notes = await exportStudy(await subjectOf(db, name, options), options.format.toLowerCase(), options.out);
      console.error([`Wrote ${options.out}.`, ...notes].join(' '));
    }),
  );
}

interface Options extends SubjectOptions {
  json?: true;
  html?: true;
  latex?: true;
  out?: string;
}

const FORMS = {
  text(report: Report): string {
    const opening = [report.study.title, describeParticipants(report), scriptedWarning(report), ...report.notes];
    const tables = formatTables(Object.values(tablesOf(report)), 'text');
    return `${`${opening.filter(Boolean).join('\n')}\n\n${tables}`.trimEnd()}\n`;
  },
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  html: (report: Report): string => standalone(reportHtml(report)),
  latex: (report: Report): string => tablesLatex(tablesOf(report), report.study.name, report.notes),
};

const EXTENSIONS = { json: /\.json$/i, html: /\.html?$/i, latex: /\.tex$/i };

function formOf(options: Options): keyof typeof FORMS {
  const foreign = /\.(pdf|docx?|xlsx?|csv)$/i.exec(options.out ?? '')?.[0];
  if (foreign) throw new InputError(`A report cannot be a ${foreign} file. Choose .html, .tex, .json or .txt.`);
  const forms = Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[];
  return (
    forms.find((form) => options[form]) ?? forms.find((form) => EXTENSIONS[form].test(options.out ?? '')) ?? 'text'
  );
}

export function defineReport(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .addOption(new Option('--json', 'give every figure as JSON').conflicts(['html', 'latex']))
    .addOption(new Option('--html', 'give one HTML file, with plots').conflicts('latex'))
    .option('--latex', 'give the tables as LaTeX')
    .option('--out <file>', 'write to a file; one that ends in .html, .tex or .json gets that form');
  addSubjectOptions(command).action((name: string, options: Options) =>
    withStudies(command, async (db) => {
      const subject = await subjectOf(db, name, options);
      const output = FORMS[formOf(options)](reportOn(subject));
      if (!options.out) return void process.stdout.write(output);
      await writeOutput(subject, [[options.out, [output]]]);
      console.error(`Wrote ${options.out}.`);
    }),
  );
}
