import { outlineOf, readSource } from '../analysis/analyse.ts';
import { type Assets, viewOf } from '../analysis/frozen/view.ts';
import { type LineLabel, structureFromLabels } from '../analysis/labels/labels.ts';
import { mainText, toOutline } from '../analysis/outline.ts';
import { loadStructureMethod } from '../analysis/structure-methods.ts';
import type { Outline } from '../analysis/structure/types.ts';
import { summarizeToLength } from '../analysis/summary/match-length.ts';
import { prepare } from '../analysis/summary/prepare.ts';
import { summarize } from '../analysis/summary/summarize.ts';
import type { Summary, SummaryOptions } from '../analysis/summary/types.ts';
import { countWords } from '../analysis/text/words.ts';
import type { PageSource } from '../files/file-type.ts';
import { InputError } from '../files/input-error.ts';

export interface SummaryJob extends SummaryOptions {
  structure?: string;
  /** A marked outline, which takes the place of a structure method. */
  labels?: LineLabel[];
  /** The page's text without its headings. */
  flat?: boolean;
  /** `words` is a length to come near, from either side, and not a limit. */
  nearest?: boolean;
}

export { assetsOf } from '../analysis/frozen/view.ts';

/** Read as text, a heading such as "Description" would be picked as a sentence that says nothing. */
function flattened(outline: Outline): Outline {
  const lines = outline.lines.filter(({ kind }) => kind === 'text').map((line) => ({ ...line, parent: -1 }));
  return { ...outline, lines };
}

export async function freezePage(input: {
  source: PageSource;
  assets: Assets;
}): Promise<{ title: string; words: number; view: string }> {
  const outline = outlineOf(await readSource(input.source));
  const words = countWords(mainText(outline));
  if (words === 0) throw new InputError('The page has no text.');
  return { title: outline.title, words, view: await viewOf(input) };
}

export async function summarizePage({ source, jobs }: { source: PageSource; jobs: SummaryJob[] }): Promise<Summary[]> {
  const page = await readSource(source);
  const prepared = new Map<unknown, ReturnType<typeof prepare>>();
  const methods = await Promise.all(
    jobs.map(({ structure, labels }) => (labels ? undefined : loadStructureMethod({ structure }))),
  );
  return jobs.map(({ structure, labels, flat, nearest, ...options }, job) => {
    const key = labels ?? flat ?? structure;
    if (!prepared.has(key)) {
      const outline = labels ? toOutline(page, structureFromLabels(page.units, labels)) : outlineOf(page, methods[job]);
      prepared.set(key, prepare(flat ? flattened(outline) : outline));
    }
    if (!nearest) return summarize(prepared.get(key)!, options);
    return summarizeToLength(prepared.get(key)!, { ...options, words: options.words! });
  });
}
