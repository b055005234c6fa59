import { outlineOf, readSource } from '../analysis/analyse.ts';
import { fileTypeOf } from '../analysis/formats/file-type.ts';
import { type Assets, frozenView, listAssets, plainView } from '../analysis/frozen/view.ts';
import { InputError } from '../analysis/input-error.ts';
import { type LineLabel, structureFromLabels } from '../analysis/learning/labels.ts';
import { mainText, toOutline } from '../analysis/outline.ts';
import type { PageSource } from '../analysis/page/types.ts';
import { prepare } from '../analysis/summary/prepare.ts';
import { summarize } from '../analysis/summary/summarize.ts';
import type { Summary, SummaryOptions } from '../analysis/summary/types.ts';
import { countWords } from '../analysis/text/words.ts';

export interface SummaryJob extends SummaryOptions {
  structure?: string;
  /** A marked outline, which takes the place of a structure method. */
  labels?: LineLabel[];
}

function isHtml({ bytes, contentType }: PageSource): boolean {
  return fileTypeOf(bytes, contentType).kind === 'markup' && !/^\s*text\/(?!html)/i.test(contentType ?? '');
}

export function assetsOf(source: PageSource): string[] {
  return isHtml(source) ? listAssets(source) : [];
}

export async function freezePage(input: {
  source: PageSource;
  assets: Assets;
}): Promise<{ title: string; words: number; view: string }> {
  const { source, assets } = input;
  const outline = outlineOf(await readSource(source));
  const words = countWords(mainText(outline));
  if (words === 0) throw new InputError('The page has no text.');
  return { title: outline.title, words, view: isHtml(source) ? frozenView(source, assets) : plainView(outline) };
}

export async function summarizePage({ source, jobs }: { source: PageSource; jobs: SummaryJob[] }): Promise<Summary[]> {
  const page = await readSource(source);
  const prepared = new Map<unknown, ReturnType<typeof prepare>>();
  return jobs.map(({ structure, labels, ...options }) => {
    const key = labels ?? structure;
    if (!prepared.has(key)) {
      const marked = labels && toOutline(page, structureFromLabels(page.units, labels));
      prepared.set(key, prepare(marked ?? outlineOf(page, { structure })));
    }
    return summarize(prepared.get(key)!, options);
  });
}
