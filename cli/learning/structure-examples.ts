import { showProgress } from '../../presentation/progress.ts';
import { readLabelledSets } from '../../training/labels/labelled-pages.ts';
import { distrustMarkupLabels, toExample, type Example } from '../../training/structure/examples.ts';
import { warnOfUnmatchedLabels } from './unmatched-labels.ts';

const NO_CHILDREN: never[] = [];

/** Reads labelled sets and their pages, ready for the default structure method to learn from. */
export async function readStructureExamples(sets: string[]): Promise<Example[]> {
  const pages = await readLabelledSets(sets);
  const progress = showProgress('Reading pages');
  const examples = pages.map((page, done) => {
    progress.update(done, pages.length);
    const example = toExample(page);
    warnOfUnmatchedLabels(page, example.page.units);
    // All the pages are held at once, and nothing from here on goes down their trees.
    for (const element of example.page.elements) element.children = NO_CHILDREN;
    return example;
  });
  progress.finish();
  distrustMarkupLabels(examples);
  return examples;
}
