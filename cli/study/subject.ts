import type { Database } from 'better-sqlite3';
import { type Command, Option } from 'commander';
import { rescore, type Rescoring, type Subject } from '../../study/report/scoring.ts';
import { getStudy } from '../../study/store/material.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';

export interface SubjectOptions extends Rescoring {
  pilot?: true;
}

/** The options that `report` and `export` share: whose answers count, and how they are scored. */
export function addSubjectOptions(command: Command): Command {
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
