import { readLabelledSets } from '../analysis/learning/labelled-pages.ts';
import { distrustMarkupLabels, toExample, type Example } from '../analysis/structure/learned/training/examples.ts';
import { showProgress } from './progress.ts';

/** Reads labelled sets and their pages, ready for the default structure method to learn from. */
export async function readStructureExamples(sets: string[]): Promise<Example[]> {
  const pages = await readLabelledSets(sets);
  const progress = showProgress('Reading pages');
  const examples = pages.map((page, done) => {
    progress.update(done, pages.length);
    return toExample(page);
  });
  progress.finish();
  distrustMarkupLabels(examples);
  return examples;
}
