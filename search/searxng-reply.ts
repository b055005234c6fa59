import { summaryText } from '../analysis/summary/plain-text.ts';
import type { SummaryNode } from '../analysis/summary/types.ts';
import { PARTIAL_LABELS } from '../fetching/problems.ts';
import type { SummaryAnswer } from './summaries.ts';
import type { SearchReply, SearchResult } from './types.ts';

export interface JsonSearch {
  query: string;
  reply: SearchReply;
  /** One for each result, or none. */
  answers: SummaryAnswer[];
  /** The server's own address, before the links of a collection's pages. */
  origin: string;
  summaryInContent: boolean;
}

/** A search in the shape of SearXNG's JSON, with summaries added. docs/openapi.yaml describes it. */
export function searxngReply({ query, reply, answers, origin, summaryInContent }: JsonSearch): object {
  return {
    query,
    number_of_results: reply.results.length,
    results: reply.results.map((result, index) => ({
      ...resultFields(result, origin),
      ...summaryFields(answers[index], summaryInContent),
    })),
    answers: [],
    corrections: reply.corrections,
    infoboxes: [],
    suggestions: reply.suggestions,
    unresponsive_engines: reply.failures.map(({ provider, reason }) => [provider, reason]),
    hasMore: reply.hasMore,
    credits: reply.credits,
  };
}

function resultFields(result: SearchResult, origin: string): object {
  const url = result.stored ? origin + result.url : result.url;
  const { protocol, host, pathname, search, hash } = new URL(url);
  return {
    url,
    title: result.title,
    content: result.snippet,
    engine: result.providers[0],
    engines: result.providers,
    positions: result.positions,
    score: result.score,
    category: 'general',
    template: 'default.html',
    parsed_url: [protocol.slice(0, -1), host, pathname, '', search.slice(1), hash.slice(1)],
    publishedDate: result.publishedAt ?? null,
    thumbnail: '',
    img_src: '',
    originalUrl: result.originalUrl,
  };
}

function summaryFields(answer: SummaryAnswer | undefined, inContent: boolean): object {
  if (!answer) return {};
  if (answer.problem) return { summaryError: answer.problem.message };
  const { title, sections, words, pageWords, language, missing } = answer.summary;
  const partial = answer.page.partial && PARTIAL_LABELS[answer.page.partial];
  return {
    ...(inContent && sections.length > 0 && { content: summaryText(answer.summary) }),
    summary: { title, sections: sections.map(nodeFields), words, pageWords, language, missing, partial },
  };
}

function nodeFields({ kind, text, block, anchor, ordinal, budget, marks, children }: SummaryNode): object {
  return { kind, text, block, anchor, ordinal, budget, marks, children: children?.map(nodeFields) };
}
