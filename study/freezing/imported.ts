import { resolve } from 'node:path';
import type { Summary, SummaryNode } from '../../analysis/summary/types.ts';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { countWords } from '../../analysis/text/words.ts';
import type { Condition } from '../definition/schema.ts';
import { readImportedSummaries } from '../inputs/summaries.ts';
import type { ImportedNode, ImportedSummary } from '../inputs/types.ts';
import type { PageRow } from '../store/rows.ts';

/** Finds the summary that a condition's file has for a page. */
export type FindImported = (topic: string, page: PageRow) => ImportedSummary | undefined;

export async function readImported({ file }: Condition, folder: string): Promise<FindImported> {
  const summaries = await readImportedSummaries(resolve(folder, file!));
  const byKey = new Map(summaries.map((summary) => [`${summary.topic ?? ''} ${summary.page}`, summary]));
  return (topic, { id, url }) =>
    [`${topic} ${id}`, `${topic} ${url}`, ` ${id}`, ` ${url}`].map((key) => byKey.get(key)).find(Boolean);
}

/** Gives another summariser's text our shape, with the query's words marked as in every other condition. */
export function toSummary({ sections }: ImportedSummary, query: string, page: PageRow): Summary {
  const wanted = queryWords(query);
  let words = 0;
  const toNode = ({ kind, text, children }: ImportedNode): SummaryNode => {
    words += countWords(text);
    const place = { budget: 0, line: -1, start: 0, end: text.length };
    const block = kind === 'heading' ? 'heading' : 'paragraph';
    return { kind, text, block, marks: markWords(text, wanted), ...place, children: children?.map(toNode) };
  };
  const nodes = sections.map(toNode);
  const remarks = { language: '', missing: [], matched: true, truncated: false };
  return { title: page.title, sections: nodes, folded: [], words, pageWords: page.words ?? 0, ...remarks };
}
