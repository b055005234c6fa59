import { type Command, Option } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { standalone } from '../../presentation/standalone.ts';
import { formatTables } from '../../presentation/table.ts';
import { writeOutput } from '../../study/exports/write.ts';
import { reportHtml } from '../../study/report/html.ts';
import { tablesLatex } from '../../study/report/latex.ts';
import { describeParticipants, reportOn, scriptedWarning, tablesOf } from '../../study/report/report.ts';
import type { Report } from '../../study/report/types.ts';
import { addSubjectOptions, type SubjectOptions, subjectOf } from './subject.ts';
import { withStudies } from './with-studies.ts';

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

export function define(command: Command): void {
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
