import { unpackAnalysis } from '../../../analysis/formats/stored.ts';
import { type QueryWord, queryWords } from '../../../analysis/text/query.ts';
import { InputError } from '../../../files/input-error.ts';
import { readOperators } from '../../operators.ts';
import { RESULTS_PER_PAGE } from '../../providers/limits.ts';
import type { Answer } from '../../providers/types.ts';
import { storedUrl } from '../../stored-url.ts';
import type { Hit, SearchRequest } from '../../types.ts';
import { isCrawled } from '../indexing/origins.ts';
import { headingsOver, quoteOf } from '../sections.ts';
import type { Facts } from '../types.ts';
import { fromEach, rank, type RankedPage } from './rank.ts';
import type { Scope } from './scope.ts';
import { openingOf, snippetOf } from './snippet.ts';
import { commonerSpelling } from './spelling.ts';

/** A line of a run for evaluation. */
export interface RunEntry {
  /** The name by which relevance judgments know the page. */
  id: string;
  score: number;
}

export function linkTo(
  collection: string,
  { path, title, url, file }: Facts,
): Required<Pick<Hit, 'stored'>> & Pick<Hit, 'url' | 'title' | 'originalUrl'> {
  const stored = { collection, path };
  // A crawled site is still there, with its styles and scripts.
  return { url: url && isCrawled({ file }) ? url : storedUrl(stored), title, stored, originalUrl: url };
}

export async function answer(scope: Scope, request: SearchRequest): Promise<Answer> {
  const { pages, ...outcome } = await rank(scope, request);
  const searched = outcome.correctedQuery ?? request.query;
  const words = queryWords(readOperators(searched).text.replace(/(?<!\S)-/g, ''));
  const hits: Hit[] = [];
  // A few analyses at a time, as they can be large.
  for (let from = 0; from < pages.length; from += RESULTS_PER_PAGE) {
    const some = pages.slice(from, from + RESULTS_PER_PAGE);
    const stored = await fromEach(scope, some, (index, paths) => index.pages(paths, true));
    for (const [at, { collection, reading }] of some.entries()) {
      const facts = stored[at];
      if (!facts) continue;
      hits.push({ ...linkTo(collection, facts), ...shownOf(facts.analysis!, words, reading) });
    }
  }
  // A name that a page defines is meant, however rare it is.
  const offer = request.asTyped || definesQuery(pages[0]) ? undefined : await commonerSpelling(scope, searched);
  return { hits, corrections: offer ? [offer] : [], ...outcome };
}

function definesQuery(page?: RankedPage): boolean {
  return Boolean(page?.reading?.named && page.reading.sections[page.reading.section].defines);
}

function shownOf(
  analysis: Uint8Array,
  words: QueryWord[],
  reading: RankedPage['reading'],
): Pick<Hit, 'snippet' | 'section'> {
  try {
    const outline = unpackAnalysis(analysis);
    if (!reading || reading.section === 0) return { snippet: snippetOf(outline, words) };
    const { sections, section, named } = reading;
    const { anchor, line } = sections[section];
    // A section that has only its heading is shown by what is under that.
    const next = sections.slice(section + 1).find((later, at) => later.line > line + 1 + at);
    const part = { ...outline, lines: outline.lines.slice(line + 1, next?.line), clutter: [] };
    return {
      snippet: (named ? openingOf(part) : snippetOf(part, words)) || snippetOf(outline, words),
      section: {
        anchor,
        quote: quoteOf(sections[section], outline.lines),
        startAt: anchor ?? `@${line}`,
        headings: headingsOver(sections, section),
      },
    };
  } catch (error) {
    // Another server on the same cluster may run a later release. The page itself still opens.
    if (error instanceof InputError) return { snippet: '' };
    throw error;
  }
}

/** The ranking alone, without the cost of snippets. */
export async function scoredIds(scope: Scope, request: SearchRequest): Promise<RunEntry[]> {
  const { pages, fault } = await rank(scope, request);
  if (fault) throw new InputError(`The cluster ${fault.reason}.`);
  const stored = await fromEach(scope, pages, (index, paths) => index.pages(paths, false));
  return pages.flatMap(({ score }, at) => (stored[at] ? { id: stored[at].id, score } : []));
}
