import { toChunks } from '../../analysis/formats/chunks.ts';
import { toMarkdown } from '../../analysis/formats/markdown.ts';
import { commentsOf, mainText, sectionsOf } from '../../analysis/outline.ts';
import type { Outline } from '../../analysis/structure/types.ts';
import type { Summary } from '../../analysis/summary/types.ts';
import { InputError } from '../../files/input-error.ts';
import { printable } from '../messages.ts';
import { type Terminal, writeTree } from './tree-text.ts';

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

export const VIEWS: Record<string, View> = {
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
