import { outlineOf, readSource } from '../analysis/analyse.ts';
import { fileTypeOf } from '../analysis/formats/file-type.ts';
import { type Assets, frozenView, listAssets, plainView } from '../analysis/frozen/view.ts';
import { InputError } from '../analysis/input-error.ts';
import { type LineLabel, structureFromLabels } from '../analysis/learning/labels.ts';
import { mainText, toOutline } from '../analysis/outline.ts';
import type { PageSource } from '../analysis/page/types.ts';
import type { Line, Outline } from '../analysis/structure/types.ts';
import { prepare } from '../analysis/summary/prepare.ts';
import { summarize } from '../analysis/summary/summarize.ts';
import type { Summary, SummaryOptions } from '../analysis/summary/types.ts';
import { countWords } from '../analysis/text/words.ts';

export interface SummaryJob extends SummaryOptions {
  structure?: string;
  /** A marked outline, which takes the place of a structure method. */
  labels?: LineLabel[];
  /** Headings are to be read as text like any other. */
  flat?: boolean;
  /** `words` is a length to come near, from either side, and not a limit. */
  nearest?: boolean;
}

/** A summary ends at a sentence, so it falls short of its budget. A larger one may come nearer. */
const BUDGET_STRETCHES = [1, 1.04, 1.08, 1.15, 1.25, 1.5];

function flattened(outline: Outline): Outline {
  const lines = outline.lines.map((line): Line => ({
    ...line,
    kind: 'text',
    parent: -1,
    block: line.block === 'heading' ? 'paragraph' : line.block,
  }));
  return { ...outline, lines };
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
  return jobs.map(({ structure, labels, flat, nearest, ...options }) => {
    const key = labels ?? flat ?? structure;
    if (!prepared.has(key)) {
      const outline = labels
        ? toOutline(page, structureFromLabels(page.units, labels))
        : outlineOf(page, { structure });
      prepared.set(key, prepare(flat ? flattened(outline) : outline));
    }
    if (!nearest) return summarize(prepared.get(key)!, options);
    const miss = ({ words }: Summary): number => Math.abs(words - options.words!);
    const budgets = BUDGET_STRETCHES.map((stretch) => Math.floor(options.words! * stretch));
    return budgets
      .map((words) => summarize(prepared.get(key)!, { ...options, words }))
      .sort((a, b) => miss(a) - miss(b))[0];
  });
}
