import type { Command } from 'commander';
import { exportStudy } from '../../study/exports/formats.ts';
import { getStudy } from '../../study/store/material.ts';
import { addSettingOptions } from '../setting-options.ts';
import { withStudies } from './with-studies.ts';

const FORMATS = `
Formats that write a folder:
  csv             trials, events, participants, a codebook and an R script
  psych-ds        the same tables, laid out for a data repository
  pages           the frozen pages, to write imported summaries from
  labels          the outlines marked in the editor, for skimtree train

Formats that write a file:
  jsonl           every table, with its text untouched
  qrels           the majority's verdict on each page
  qrels-by-judge  each participant's verdicts
  ubi             User Behavior Insights queries and events
  prolific        the Prolific ids to approve
  submissions     every Prolific id, with how its session ended
  bundle          the study without its participants, for skimtree study import
  ethics          a sheet of the data collected, as HTML`;

export function define(command: Command): void {
  command
    .argument('<name>', "the study's name")
    .option('--format <format>', 'see below', 'csv')
    .requiredOption('--out <path>', 'the folder or file to write')
    .option('--pilot', 'include the scripted participants of pilots')
    .addHelpText('after', FORMATS);
  addSettingOptions(command, ['data']).action((name: string, options: { format: string; out: string; pilot?: true }) =>
    withStudies(command, async (db) => {
      const subject = { db, study: getStudy(db, name), audience: { pilot: options.pilot } };
      const notes = await exportStudy(subject, options.format.toLowerCase(), options.out);
      console.error([`Wrote ${options.out}.`, ...notes].join(' '));
    }),
  );
}
