import { type Command, Option } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { standalone } from '../../presentation/standalone.ts';
import { formatTables } from '../../presentation/table.ts';
import { writeOutput } from '../../study/exports/write.ts';
import { reportHtml } from '../../study/report/html.ts';
import { reportLatex } from '../../study/report/latex.ts';
import { buildReport } from '../../study/report/report.ts';
import { describeParticipants, scriptedWarning, tablesOf } from '../../study/report/tables.ts';
import type { Report } from '../../study/report/types.ts';
import { getStudy } from '../../study/store/material.ts';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

interface Options {
  json?: true;
  html?: true;
  latex?: true;
  out?: string;
  pilot?: true;
}

const FORMS = {
  text(report: Report): string {
    const opening = [report.study.title, describeParticipants(report), scriptedWarning(report), ...report.notes];
    const tables = tablesOf(report).map(({ title, head, rows, notes }) => {
      return `\n${formatTables([{ title, columns: head, rows, note: notes.join('\n') }], 'text')}`;
    });
    return `${opening.filter(Boolean).join('\n')}\n${tables.join('')}`;
  },
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  html: (report: Report): string => standalone(reportHtml(report)),
  latex: reportLatex,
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

export function define(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .addOption(new Option('--json', 'give every figure as JSON').conflicts(['html', 'latex']))
    .addOption(new Option('--html', 'give one HTML file, with plots').conflicts('latex'))
    .option('--latex', 'give the tables as LaTeX')
    .option('--out <file>', 'write to a file; one that ends in .html, .tex or .json gets that form')
    .option('--pilot', 'include the scripted participants of pilots');
  addSettingOptions(command, ['data']).action((name: string, options: Options) =>
    withStudies(command, async (db) => {
      const output = FORMS[formOf(options)](buildReport(db, getStudy(db, name), options));
      if (!options.out) return void process.stdout.write(output);
      await writeOutput(db, [[options.out, [output]]]);
      console.error(`Wrote ${options.out}.`);
    }),
  );
}
