import { constants } from 'node:os';
import type { Command } from 'commander';
import { exportStudy, FORMATS } from '../../study/exports/formats.ts';
import { addSubjectOptions, type SubjectOptions, subjectOf } from './subject.ts';
import { withStudies } from './with-studies.ts';

function listFormats(kind: 'folder' | 'file'): string {
  const formats = Object.entries(FORMATS).filter(([, format]) => kind in format);
  const lines = formats.map(([name, { holds }]) => `  ${name.padEnd(16)}${holds}`);
  return `\nFormats that write a ${kind}:\n${lines.join('\n')}`;
}

export function define(command: Command): void {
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
