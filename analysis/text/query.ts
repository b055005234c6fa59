import { HAN, HANGUL, kindOf } from './characters.ts';
import { languageOfWord, stopWordsOf } from './languages.ts';
import { LONGEST_QUERY } from './limits.ts';
import { type Span, type Token, scanTokens, tokenize } from './tokens.ts';

/** A word of a query. It is found where its terms follow one another: `pg_dump`, `3.11` and `安装` have two. */
export interface QueryWord {
  /** As it was typed. */
  text: string;
  terms: string[];
  ids: number[];
  stop: boolean;
}

const OPERATOR = /(?<=^|\s)(?:-"[^"]*"|-[^\s\d-]\S*|(?:site|filetype|lang):\S+|[!:]\p{L}\S*)/giu;
const KOREAN_PARTICLE = /(?<=..)(?:에서|으로|[은는을를의에와과])$/;

let segmenter: Intl.Segmenter | undefined;

/** Where the words of a query start, in the scripts that do not show it. */
function dictionaryBreaks(query: string): Set<number> {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return new Set(Array.from(segmenter.segment(query), ({ index }) => index));
}

function groupIntoWords(query: string, tokens: Token[]): Token[][] {
  const kindAt = ({ start }: Token): number => kindOf(query.codePointAt(start)!);
  const breaks = tokens.some((token) => kindAt(token) >= HAN) ? dictionaryBreaks(query) : undefined;
  const joins = (before: Token, token: Token): boolean => {
    const between = query.slice(before.end, token.start);
    if (between === '') return kindAt(before) >= HANGUL && kindAt(token) >= HANGUL && !breaks?.has(token.start);
    return between === '_' || /^\d[.,:]\d$/.test(query.slice(before.end - 1, token.start + 1));
  };
  const groups: Token[][] = [];
  tokens.forEach((token, index) => {
    if (index > 0 && joins(tokens[index - 1], token)) groups.at(-1)!.push(token);
    else groups.push([token]);
  });
  return groups;
}

/** Every word of a text that was typed as a query, stop words too. It knows no operators. */
export function splitQuery(text: string, language: string = ''): QueryWord[] {
  const query = text.slice(0, LONGEST_QUERY);
  return groupIntoWords(query, tokenize(query, language)).map((group) => {
    const typed = query.slice(group[0].start, group.at(-1)!.end);
    const tokens = group.slice(0, group.length - (KOREAN_PARTICLE.exec(typed)?.[0].length ?? 0));
    const stop =
      tokens.length === 1
        ? tokens[0].stop || /^\p{sc=Hiragana}$/u.test(typed)
        : stopWordsOf(languageOfWord(typed, language)).has(typed);
    return { text: typed, terms: tokens.map(({ term }) => term), ids: tokens.map(({ id }) => id), stop };
  });
}

/** A query without `-word`, `site:` and the like, which name nothing to look for in a page. */
export function withoutOperators(query: string): string {
  return query.slice(0, LONGEST_QUERY).replace(OPERATOR, ' ');
}

/** The words to look for in a page, each once. Stop words count only in a query that has nothing else. */
export function queryWords(query: string, language: string = ''): QueryWord[] {
  const typed = splitQuery(withoutOperators(query), language);
  const words = typed.length > 0 ? typed : splitQuery(query.replace(/\w+:\S+/g, ''), language);
  const telling = words.filter((word) => !word.stop);
  const seen = new Set<string>();
  return (telling.length > 0 ? telling : words).filter(({ terms }) => seen.size < seen.add(terms.join(' ')).size);
}

/** Where a query's words are in a text: in order, never overlapping, and joined where they touch. */
export function markWords(text: string, words: readonly QueryWord[], language: string = ''): Span[] {
  const marks: Span[] = [];
  const ids: number[] = [];
  const starts: number[] = [];
  scanTokens(text, language, (tokenStart, end, { id, stop }) => {
    ids.push(id);
    starts.push(tokenStart);
    for (const word of words) {
      const first = ids.length - word.ids.length;
      if (word.ids[word.ids.length - 1] !== id || !word.ids.every((wanted, at) => ids[first + at] === wanted)) continue;
      if (stop && !word.stop && word.ids.length === 1) continue;
      let start = starts[first];
      while (marks.length > 0 && marks.at(-1)!.end >= start) start = Math.min(start, marks.pop()!.start);
      marks.push({ start, end });
    }
  });
  return marks;
}
