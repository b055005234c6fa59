import { InputError } from '../../files/input-error.ts';
import { rankBySections, rankFlat } from './paper.ts';
import type { SummaryMethod } from './ranking.ts';
import { SNIPPET_WORDS, fragmentsAroundMatch, rankByQueryWords } from './snippet.ts';
import { treeMethod } from './tree/method.ts';
import { loadSummaryModel } from './tree/model.ts';

export const DEFAULT_SUMMARY_METHOD = 'tree';

export const SUMMARY_METHODS: Readonly<Record<string, SummaryMethod>> = {
  snippet: {
    description: "Fragments around the query's words, as search engines show them",
    rank: rankByQueryWords,
    cuts: fragmentsAroundMatch,
    mostWords: SNIPPET_WORDS,
  },
  flat: {
    description: "The paper's sentence scores on the main content, without structure",
    rank: (page, matches) => rankFlat(page, matches, false),
  },
  'flat-cluttered': {
    description: "The paper's sentence scores on the whole page, without structure",
    rank: (page, matches) => rankFlat(page, matches, true),
  },
  paper: {
    description: "The paper's sentence scores and section quotas, under every heading above a sentence",
    rank: rankBySections,
    showsHeading: () => true,
  },
  tree: treeMethod(loadSummaryModel),
};

/** Throws for a model that its method would pass over without a word. */
export function refuseUnusedModel(method: string = DEFAULT_SUMMARY_METHOD, model?: string): void {
  if (!model || !SUMMARY_METHODS[method] || SUMMARY_METHODS[method].takesModel) return;
  throw new InputError(`The summary method "${method}" takes no model. A summary model is for the method "tree".`);
}
