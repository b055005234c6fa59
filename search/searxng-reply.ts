import { summaryText } from '../analysis/summary/plain-text.ts';
import type { SummaryNode } from '../analysis/summary/types.ts';
import { PARTIAL_LABELS } from '../fetching/problems.ts';
import { linkInto } from '../presentation/text-fragment.ts';
import type { Settings } from '../settings/schema.ts';
import type { SummaryAnswer } from './summaries.ts';
import type { SearchReply, SearchResult } from './types.ts';

export interface JsonSearch {
  query: string;
  reply: SearchReply;
  /** One for each result, or none. */
  answers: SummaryAnswer[];
  /** The server's own address, before the links of a collection's pages. */
  origin: string;
}

/** A search in the shape of SearXNG's JSON, with summaries added. docs/openapi.yaml describes it. */
export function searxngReply({ query, reply, answers, origin }: JsonSearch, settings: Settings): object {
  const scores = scoresOf(reply.results);
  return {
    query,
    number_of_results: reply.results.length,
    results: reply.results.map((result, index) => ({
      ...resultFields(result, origin, answers[index]),
      score: scores[index],
      ...summaryFields(answers[index], settings.summaryInContent),
    })),
    ...reply.passedOn,
    corrections: reply.corrections,
    correctedQuery: reply.correctedQuery,
    suggestions: reply.suggestions,
    unresponsive_engines: reply.failures.map(({ provider, reason }) => [provider, reason]),
    hasMore: reply.hasMore,
    credits: reply.credits,
  };
}

/** SearXNG's formula, by which its clients set their thresholds. None is lower than a later one, as some sort by it. */
function scoresOf(results: SearchResult[]): number[] {
  const scores = results.map(({ positions }) => positions.reduce((sum, at) => sum + positions.length / at, 0));
  return scores.map((_, index) => Math.max(...scores.slice(index)));
}

function resultFields(result: SearchResult, origin: string, answer?: SummaryAnswer): object {
  const url = linkInto(result.url.startsWith('/') ? origin + result.url : result.url, result.section?.anchor);
  const { facts, thread } = (answer && !answer.problem && answer.summary) || {};
  const { protocol, host, pathname, search, hash } = new URL(url);
  return {
    category: 'general',
    template: 'default.html',
    thumbnail: '',
    img_src: '',
    ...result.passedOn,
    url,
    title: result.title,
    content: result.snippet,
    engine: result.providers[0],
    engines: result.providers,
    positions: result.positions,
    parsed_url: [protocol.slice(0, -1), host, pathname, '', search.slice(1), hash.slice(1)],
    publishedDate: facts?.published ?? result.publishedAt ?? null,
    originalUrl: result.originalUrl,
    section: result.section && { anchor: result.section.anchor, headings: result.section.headings },
    facts: (facts || thread) && { ...facts, replies: thread?.replies, acceptedAnswer: thread?.accepted },
    // A provider that is itself a Skimtree has these too.
    summary: undefined,
    summaryError: undefined,
  };
}

function summaryFields(answer: SummaryAnswer | undefined, inContent: boolean): object {
  if (!answer) return {};
  if (answer.problem) return { summaryError: answer.problem.message };
  const { title, sections, words, pageWords, language, missing, offTopic } = answer.summary;
  const partial = answer.page.partial && PARTIAL_LABELS[answer.page.partial];
  return {
    ...(inContent && sections.length > 0 && { content: summaryText(answer.summary) }),
    summary: { title, sections: sections.map(nodeFields), words, pageWords, language, missing, offTopic, partial },
  };
}

function nodeFields(node: SummaryNode): object {
  const { kind, text, block, anchor, ordinal, budget, marks, post, cells, labels, children } = node;
  const fields = { kind, text, block, anchor, ordinal, budget, marks, post, cells, labels };
  return { ...fields, children: children?.map(nodeFields) };
}
