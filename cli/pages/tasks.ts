import { type AnalysisOptions, checkAnalysisOptions, outlineOf, readSource } from '../../analysis/analyse.ts';
import { factsOf } from '../../analysis/formats/bylines.ts';
import { toChunks } from '../../analysis/formats/chunks.ts';
import { toMarkdown } from '../../analysis/formats/markdown.ts';
import type { Obstacle } from '../../analysis/obstacles/find.ts';
import { commentsOf, mainText, sectionsOf } from '../../analysis/outline.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { loadStructureMethod } from '../../analysis/structure-methods.ts';
import type { Outline } from '../../analysis/structure/types.ts';
import type { Summary } from '../../analysis/summary/types.ts';
import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import { InputError } from '../../files/input-error.ts';
import { printable } from '../messages.ts';
import { type Job, sourceOf } from './jobs.ts';
import { type Terminal, writeTree } from './tree-text.ts';

/** What a command wants of each page. */
export interface Order extends AnalysisOptions, ViewOptions {
  view: string;
  json: boolean;
}

export interface PageTask {
  order: Order;
  job: Job;
  /** The page as a browser laid it out, to be read in place of its bytes. */
  snapshot?: Snapshot;
  /** Look for walls and a meta refresh in the page that this address led to. */
  requestedUrl?: string;
}

interface Answer {
  text: string;
  obstacle?: Obstacle;
  /** Why this is not the whole page. JSON says so in a field. */
  partial?: string;
}

/** Throws now for a fault in the options, which would otherwise fail every job in turn. */
export async function check(order: Order): Promise<void> {
  await VIEWS[order.view].json(await checkAnalysisOptions(order), { ...order, query: order.query ?? '' });
}

/** Does a whole job, from the file to the text to write, so that the main thread has only to write it. */
export async function answer({ order, job, snapshot, requestedUrl }: PageTask): Promise<Answer> {
  const page = snapshot
    ? (await import('../../analysis/read/snapshot/to-page.ts')).pageFromSnapshot(snapshot)
    : await readSource(await sourceOf(job), order);
  const outline = outlineOf(page, await loadStructureMethod(order));
  const obstacle = requestedUrl
    ? (await import('../../analysis/obstacles/find.ts')).findObstacle(page, outline, requestedUrl)
    : undefined;
  const view = VIEWS[order.view];
  const options = { ...order, query: job.query ?? order.query, words: job.words ?? order.words };
  const { title, url, truncated } = outline;
  const teaser = obstacle?.kind === 'teaser' || undefined;
  const empty = page.units.length === 0 || undefined;
  if (order.json) {
    const fields = await view.json(outline, options);
    const facts = factsOf(outline.meta);
    return { obstacle, text: JSON.stringify({ id: job.id, title, url, truncated, teaser, empty, facts, ...fields }) };
  }
  if (empty) return { obstacle, partial: 'The page is empty', text: '' };
  const partial = truncated ? PARTIAL_LABELS['cut-short'] : teaser && PARTIAL_LABELS.teaser;
  return { obstacle, partial, text: await view.readable(outline, options, job.id) };
}

export interface ViewOptions extends Terminal {
  query?: string;
  words?: number;
  /** The name of a summary method. */
  method?: string;
  summaryModel?: string;
}

/** One way to show a page: for people, and as the fields of its line of JSON. */
interface View {
  readable(outline: Outline, options: ViewOptions, id: unknown): string | Promise<string>;
  json(outline: Outline, options: ViewOptions): object | Promise<object>;
}

const VIEWS: Record<string, View> = {
  tree: {
    readable: (outline, options) => writeTree({ title: outline.title, sections: sectionsOf(outline) }, options),
    json: (outline) => ({ sections: sectionsOf(outline), comments: commentsOf(outline) }),
  },
  text: {
    readable: (outline) => printable(mainText(outline)),
    json: (outline) => ({ text: mainText(outline) }),
  },
  markdown: {
    readable: (outline) => printable(toMarkdown(outline)),
    json: (outline) => ({ markdown: toMarkdown(outline) }),
  },
  themes: {
    readable: async (outline) => printable((await import('./themes-text.ts')).writeThemes(outline)),
    json: async (outline) => ({ themes: (await import('../../analysis/papers/chains/themes.ts')).findThemes(outline) }),
  },
  chunks: {
    readable: (outline, { words }, id) =>
      toChunks(outline, words)
        .map((chunk) => JSON.stringify({ id, title: outline.title, url: outline.url, ...chunk }))
        .join('\n'),
    json: (outline, { words }) => ({ chunks: toChunks(outline, words) }),
  },
  summary: {
    async readable(outline, options) {
      const summary = await summaryOf(outline, options);
      return (
        writeTree(summary, options) +
        (summary.matched || !options.query?.trim() ? '' : '\n\n(The page has none of the query’s words.)')
      );
    },
    json: summaryOf,
  },
};

/** `outline` and `extract` start sooner without these. They are kept, as each `import()` resolves its path anew. */
let summariser:
  | Promise<
      [
        typeof import('../../analysis/summary/methods.ts'),
        typeof import('../../analysis/summary/prepare.ts'),
        typeof import('../../analysis/summary/summarize.ts'),
      ]
    >
  | undefined;

async function summaryOf(outline: Outline, { query, words, method, summaryModel }: ViewOptions): Promise<Summary> {
  if (query === undefined) throw new InputError('The job has no "query", and no --query was given.');
  const [{ refuseUnusedModel }, { prepare }, { summarize }] = await (summariser ??= Promise.all([
    import('../../analysis/summary/methods.ts'),
    import('../../analysis/summary/prepare.ts'),
    import('../../analysis/summary/summarize.ts'),
  ]));
  refuseUnusedModel(method, summaryModel);
  return summarize(prepare(outline), { query, words, method, model: summaryModel });
}
