import { withTasks } from '../tasks.ts';

export const define = await withTasks('study', {
  create: 'freeze the pages and summaries of a study file as a draft, or bring the draft up to date',
  list: "list the studies, and print the link to the researcher's pages",
  pilot: 'run scripted participants through a study; it needs no server',
  launch: 'fix a draft for good, and print its link',
  close: 'admit no more participants',
  resume: 'let a study go on that a new version of the summariser has paused',
  export: "write a study's data, pages or bundle",
  report: "show a study's tables and tests",
  import: "add another machine's study, as a draft with the same pages and summaries",
  delete: 'erase a draft or a closed study, or only its pilots',
  wording: 'print every phrase that participants can see, to change or translate',
  schema: "print the JSON Schema of a study file, for an editor's checks and completion",
});
