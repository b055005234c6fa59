import { deserialize, serialize } from 'node:v8';
import { type AnalysisOptions, checkAnalysisOptions, outlineOf, readSource } from '../analysis/analyse.ts';
import { unpackAnalysis } from '../analysis/formats/stored.ts';
import { findObstacle, type Obstacle } from '../analysis/obstacles/find.ts';
import { readRobotsDirectives, type RobotsDirectives } from '../analysis/obstacles/robots-directives.ts';
import { type PageText, pageTextOf, type Quote, quotesOf } from '../analysis/quotes.ts';
import { pageFromSnapshot } from '../analysis/read/snapshot/to-page.ts';
import type { Snapshot } from '../analysis/read/snapshot/types.ts';
import { type ReadOptions, readReply } from '../analysis/replies/read-reply.ts';
import { listSections, type Section } from '../analysis/replies/sections.ts';
import { loadStructureMethod } from '../analysis/structure-methods.ts';
import type { Outline } from '../analysis/structure/types.ts';
import { nodesInOrder } from '../analysis/summary/plain-text.ts';
import { prepare } from '../analysis/summary/prepare.ts';
import type { PreparedPage } from '../analysis/summary/prepared-page.ts';
import { summarize } from '../analysis/summary/summarize.ts';
import type { Summary, SummaryNode, SummaryOptions } from '../analysis/summary/types.ts';
import { fileTypeOf, type PageSource } from '../files/file-type.ts';

/** A page's bytes, or its analysis from `packAnalysis`. */
export type StoredPage = PageSource | { analysis: Uint8Array };

/** What holds for a page whatever the query. */
export interface PageFacts {
  /** After redirects: links into the page start with this. A stored page has its original URL, if any. */
  url?: string;
  format: 'markup' | 'pdf';
  /** Only the page's start was read, or it shows only a teaser. `PARTIAL_LABELS` has the words. */
  partial?: 'cut-short' | 'teaser';
  robots: RobotsDirectives;
}

export interface AnalysisTask {
  page: StoredPage | { snapshot: Snapshot };
  options: AnalysisOptions;
  /** Given for a page from the web, which is checked for walls. */
  reply?: { requestedUrl: string; robotsHeaders: string[] };
}

export interface AnalysedPage {
  /** A serialised PreparedPage and PageText. The main thread keeps it and hands it back without reading it. */
  prepared: Uint8Array;
  /** The Outline as JSON, for the reader view. */
  outline: Uint8Array;
  facts: PageFacts;
  obstacle?: Obstacle;
}

export async function check(options: AnalysisOptions & Pick<SummaryOptions, 'method'>): Promise<void> {
  summarize(prepare(await checkAnalysisOptions(options)), { method: options.method, query: 'text' });
}

export async function analysePage(task: AnalysisTask): Promise<AnalysedPage> {
  const { outline, obstacle } = await read(task);
  const { page, reply } = task;
  const facts: PageFacts = {
    url: outline.url,
    format: 'bytes' in page && fileTypeOf(page.bytes, page.contentType).kind === 'pdf' ? 'pdf' : 'markup',
    partial: obstacle?.kind === 'teaser' ? 'teaser' : outline.truncated ? 'cut-short' : undefined,
    robots: readRobotsDirectives([
      ...outline.meta.robots,
      ...(reply?.robotsHeaders ?? (page as PageSource).robotsTags ?? []),
    ]),
  };
  return {
    prepared: new Uint8Array(serialize([prepare(outline), pageTextOf(outline)])),
    outline: new TextEncoder().encode(JSON.stringify(outline)),
    facts,
    obstacle,
  };
}

async function read({ page, options, reply }: AnalysisTask): Promise<{ outline: Outline; obstacle?: Obstacle }> {
  if ('analysis' in page) return { outline: unpackAnalysis(page.analysis) };
  const parsed = 'snapshot' in page ? pageFromSnapshot(page.snapshot) : await readSource(page, options);
  const outline = outlineOf(parsed, await loadStructureMethod(options));
  return { outline, obstacle: reply && findObstacle(parsed, outline, reply.requestedUrl) };
}

export interface Summarised {
  summary: Summary;
  quotes?: (Quote | undefined)[];
  sections?: Section[];
}

export function summarizePage(task: {
  prepared: Uint8Array;
  options: SummaryOptions;
  maxSnippet?: number;
  quoted?: boolean;
}): Summarised {
  const [prepared, text] = deserialize(task.prepared) as [PreparedPage, PageText];
  const summary = summarizeWithin(prepared, task.options, task.maxSnippet);
  return { summary, quotes: task.quoted ? quotesOf(summary, text) : undefined };
}

export function sectionsOfPage(outline: Uint8Array): Section[] {
  return listSections(parseOutline(outline).lines);
}

export function readPage({ page, options }: { page: AnalysedPage; options: ReadOptions }): string {
  return readReply(parseOutline(page.outline), () => deserialize(page.prepared)[0], options);
}

function parseOutline(json: Uint8Array): Outline {
  return JSON.parse(new TextDecoder().decode(json)) as Outline;
}

function summarizeWithin(prepared: PreparedPage, options: SummaryOptions, maxSnippet = Infinity): Summary {
  let summary = summarize(prepared, options);
  if (maxSnippet === Infinity) return summary;
  // Budgets are in words and the page's limit is in characters, so the budget shrinks until the summary fits.
  for (let length = lengthOf(summary.sections); length > maxSnippet; length = lengthOf(summary.sections)) {
    const words = Math.floor((summary.words * maxSnippet) / length);
    summary = words > 0 ? summarize(prepared, { ...options, words }) : { ...summary, sections: [], words };
  }
  return { ...summary, folded: [] };
}

function lengthOf(nodes: SummaryNode[]): number {
  return nodesInOrder(nodes).reduce((sum, { text }) => sum + text.length, 0);
}
