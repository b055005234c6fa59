import { unpackAnalysis } from '../../analysis/formats/stored.ts';
import { queryWords } from '../../analysis/text/query.ts';
import { InputError } from '../../files/input-error.ts';
import { readOperators } from '../operators.ts';
import type { Answer } from '../providers/types.ts';
import { storedUrl } from '../stored-url.ts';
import { snippetOf } from './snippet.ts';
import type { Matches } from './types.ts';

export interface Found {
  collection: string;
  query: string;
  matches: Matches;
}

export function answerFrom({ collection, query, matches: { pages, hasMore, fault } }: Found): Answer {
  const words = queryWords(readOperators(query).text.replace(/(?<!\S)-/g, ''));
  const snippetFrom = (analysis: Uint8Array): string => {
    try {
      return snippetOf(unpackAnalysis(analysis), words);
    } catch (error) {
      // Another server on the same cluster may run a later release. The page itself still opens.
      if (error instanceof InputError) return '';
      throw error;
    }
  };
  const hits = pages.map(({ path, title, url, analysis }) => ({
    url: storedUrl({ collection, path }),
    title,
    snippet: snippetFrom(analysis),
    stored: { collection, path },
    originalUrl: url,
  }));
  return { hits, hasMore, fault };
}
