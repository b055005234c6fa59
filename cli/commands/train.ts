import { withTasks } from '../tasks.ts';

export const define = await withTasks('train', {
  structure: 'learn the default method for main content, headings and hierarchy',
  paper: "learn Pembe and Güngör's heading and hierarchy models",
  segments: 'learn where the segments of a rendered page end',
  summary: 'learn the sentence score from marked evidence',
});
