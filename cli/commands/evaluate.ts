import { withTasks } from '../tasks.ts';

export const define = await withTasks('evaluate', {
  structure: 'measure main content, headings and hierarchy',
  paper: "compare the variants of Pembe and Güngör's method, as their tables 4 and 6 to 9 do",
  summary: 'measure how much marked evidence summaries show',
  rendering: 'measure what a browser adds to main content and headings, and at what cost',
  runs: 'score TREC runs against qrels, with nDCG, MAP, precision and paired tests',
  segments: 'measure visual segmentation',
});
