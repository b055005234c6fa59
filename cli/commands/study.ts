import type { Command } from 'commander';
import { defineCreate, defineImport, defineSchema, defineWording } from '../study/making.ts';
import { defineExport, defineReport } from '../study/results.ts';
import { defineClose, defineDelete, defineLaunch, defineList, definePilot, defineResume } from '../study/running.ts';

export function define(command: Command): void {
  const task = (name: string, description: string): Command => command.command(name).description(description);
  defineCreate(
    task('create', 'freeze the pages and summaries of a study file as a draft, or bring the draft up to date'),
  );
  defineList(task('list', "list the studies, and print the link to the researcher's pages"));
  definePilot(task('pilot', 'run scripted participants through a study; it needs no server'));
  defineLaunch(task('launch', 'fix a draft for good, and print its link'));
  defineClose(task('close', 'admit no more participants'));
  defineResume(task('resume', 'let a study go on that a new version of the summariser has paused'));
  defineExport(task('export', "write a study's data, pages or bundle"));
  defineReport(task('report', "show a study's tables and tests"));
  defineImport(task('import', "add another machine's study, as a draft with the same pages and summaries"));
  defineDelete(task('delete', 'erase a draft or a closed study, or only its pilots'));
  defineWording(task('wording', 'print every phrase that participants can see, to change or translate'));
  defineSchema(task('schema', "print the JSON Schema of a study file, for an editor's checks and completion"));
}
