import { InputError } from '../../files/input-error.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { LabelledPage } from '../../training/labels/labelled-pages.ts';
import { type Example, hasHeadingLabels, toPaperExample } from '../../training/paper/examples.ts';
import { warnOfUnmatchedLabels } from '../learning/unmatched-labels.ts';

/** Reads the pages that have labelled headings, and says how many have none. */
export function readExamples(pages: LabelledPage[]): Example[] {
  const usable = pages.filter(hasHeadingLabels);
  if (usable.length === 0)
    throw new InputError(`${pages[0].where}: neither this page nor any other has "lines" or "headings".`);
  if (usable.length < pages.length)
    console.error(`Pages with no labelled headings to learn from: ${pages.length - usable.length}.`);
  const progress = showProgress('Reading pages');
  const examples = usable.map((page, done) => {
    progress.update(done, usable.length);
    const example = toPaperExample(page);
    warnOfUnmatchedLabels(page, example.page.units);
    return example;
  });
  progress.finish();
  return examples;
}
