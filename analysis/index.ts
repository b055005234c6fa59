import type { PageSource } from '../files/file-type.ts';
import { InputError } from '../files/input-error.ts';
import { analyse as analyseSource, type AnalysisOptions } from './analyse.ts';
import { factsOf } from './formats/bylines.ts';
import { commentsOf, mainText, sectionsOf } from './outline.ts';
import type { StatedFacts } from './read/types.ts';
import { chooseStructureMethod } from './structure-methods.ts';
import type { Outline, SectionNode } from './structure/types.ts';
import { refuseUnusedModel } from './summary/methods.ts';
import { prepare } from './summary/prepare.ts';
import type { PreparedPage } from './summary/prepared-page.ts';
import { summarize as summarizePrepared } from './summary/summarize.ts';
import type { Summary, SummaryOptions } from './summary/types.ts';

export { findThemes, type Theme } from './papers/chains/themes.ts';
export { type Chunk, toChunks } from './formats/chunks.ts';
export { toMarkdown } from './formats/markdown.ts';
export { summaryText } from './summary/plain-text.ts';
export type { BackMatter, Line, Post } from './structure/types.ts';
export type { Link, StatedFacts } from './read/types.ts';
export type { SummaryNode } from './summary/types.ts';
export { InputError, type Outline, type SectionNode, type Summary };

/** HTML as text, the bytes of HTML, Markdown, plain text, MHTML or a PDF, or what `analyse` made of one of those. */
export type PageInput = string | Uint8Array | ArrayBuffer | Outline;

export interface PageOptions extends AnalysisOptions {
  /** The page's Content-Type header. HTML is assumed without it; a PDF is known by its bytes. */
  contentType?: string;
  /** Where the page came from. Nothing is fetched. */
  url?: string;
}

export interface SummarizeOptions extends PageOptions, Omit<SummaryOptions, 'model'> {
  /** The path of a summary model. `model` is the structure method's. */
  summaryModel?: string;
}

const preparedPages = new WeakMap<Outline, PreparedPage>();

/** All the work that is the same for every query, as plain data. The other functions take it in place of the page. */
export async function analyse(page: PageInput, options: PageOptions = {}): Promise<Outline> {
  chooseStructureMethod(options);
  return isOutline(page) ? page : analyseSource(sourceOf(page, options), options);
}

/** A page's headline, and its main content as a tree of sections. */
export async function outline(
  page: PageInput,
  options?: PageOptions,
): Promise<{
  title: string;
  sections: SectionNode[];
  comments?: SectionNode[];
  facts?: StatedFacts;
  truncated: boolean;
}> {
  const analysed = await analyse(page, options);
  return {
    title: analysed.title,
    sections: sectionsOf(analysed),
    comments: commentsOf(analysed),
    facts: factsOf(analysed.meta),
    truncated: analysed.truncated,
  };
}

/** A page's headline, and its main content as text with a line for each block. */
export async function extract(
  page: PageInput,
  options?: PageOptions,
): Promise<{ title: string; text: string; facts?: StatedFacts; truncated: boolean }> {
  const analysed = await analyse(page, options);
  return {
    title: analysed.title,
    text: mainText(analysed),
    facts: factsOf(analysed.meta),
    truncated: analysed.truncated,
  };
}

/** The page's own sentences that answer a query, under their headings. */
export async function summarize(page: PageInput, options: SummarizeOptions): Promise<Summary> {
  const { query, words, method, summaryModel } = options ?? {};
  refuseUnusedModel(method, summaryModel);
  const analysed = await analyse(page, options);
  if (!preparedPages.has(analysed)) preparedPages.set(analysed, prepare(analysed));
  return summarizePrepared(preparedPages.get(analysed)!, { query, words, method, model: summaryModel });
}

function isOutline(page: PageInput): page is Outline {
  return Array.isArray((page as Outline | undefined)?.lines);
}

function sourceOf(page: Exclude<PageInput, Outline>, { contentType, url }: PageOptions): PageSource {
  if (page instanceof Uint8Array) return { bytes: page, contentType, url };
  if (page instanceof ArrayBuffer) return { bytes: new Uint8Array(page), contentType, url };
  if (typeof page !== 'string') throw new InputError('Give the page as a string of HTML or as bytes.');
  if (/^https?:\/\/\S+$/.test(page))
    throw new InputError('Give the page itself, not its URL: the library fetches nothing.');
  // Text has been decoded already, whatever its header or its meta tag says.
  return { bytes: Buffer.from(page), contentType: `${contentType?.split(';')[0] ?? 'text/html'}; charset=utf-8`, url };
}
