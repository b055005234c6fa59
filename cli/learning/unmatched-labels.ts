import { type LabelledPage, labelledStructure } from '../../training/labels/labelled-pages.ts';

/** Says which of a page's labels name no line of it. They are left out, and may be a slip of the keyboard. */
export function warnOfUnmatchedLabels(page: LabelledPage, units: readonly { text: string }[]): void {
  const unmatched = page.labels ? labelledStructure(page, units).unmatched : [];
  if (unmatched.length === 0) return;
  const first = `lines[${page.labels!.indexOf(unmatched[0])}]`;
  const which = unmatched.length > 1 ? `${first} and ${unmatched.length - 1} more are` : `${first} is`;
  console.error(`skimtree: ${page.where}: ${which} not on the page, and left out.`);
}
