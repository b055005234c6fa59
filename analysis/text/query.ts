import { HAN, HANGUL, LETTERS, kindOf } from './characters.ts';
import { languageOfWord, stopWordsOf } from './languages.ts';
import { MAX_QUERY_LENGTH } from './limits.ts';
import { type Term, termOf } from './terms.ts';
import { type Span, type Token, scanTokens, tokenize } from './tokens.ts';

/** A word of a query. It is found where its terms follow one another: `pg_dump`, `3.11` and `安装` have two. */
export interface QueryWord {
  /** As it was typed. */
  text: string;
  terms: string[];
  ids: number[];
  stop: boolean;
  /** The other terms that are this word, with or without an article or a preposition fastened to it. */
  forms: Term[];
}

const OPERATOR = new RegExp(
  String.raw`(?<=^|\s)(?:-"[^"]*"|-[^\s\d-]\S*|(?:site|filetype|lang):\S+|[!:][${LETTERS}]\S*)`,
  'gi',
);
const KOREAN_PARTICLE = /(?<=..)(?:에서|으로|[은는을를의에와과])$/;

/** Hebrew and Arabic write "the", "and", "in" and the like as the start of the next word. */
const FASTENED = [
  { script: /^[א-ת]+$/, start: /^ו?[הבל]?(?=...)/, prefixes: 'ה ו ב ל מ ש כ וה וב ול ומ מה שה שב של כש'.split(' ') },
  { script: /^[ء-ي]+$/, start: /^(?:[وفبك]?ال|و?لل)(?=..)/, prefixes: 'ال وال بال كال فال لل ولل و ب ل'.split(' ') },
];

function fastenedForms(word: string, { term }: Term, language: string): Term[] {
  const letters = word.replace(/\p{M}/gu, '');
  const rules = FASTENED.find(({ script }) => script.test(letters));
  if (!rules) return [];
  const bare = letters.replace(rules.start, '');
  const written = [letters, bare].flatMap((base) => [base, ...rules.prefixes.map((prefix) => prefix + base)]);
  const forms = new Map(written.map((form) => termOf(form, language)).map((form) => [form.term, form]));
  return [...forms.values()].filter((form) => form.term !== term && !form.stop);
}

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
  const query = text.slice(0, MAX_QUERY_LENGTH);
  return groupIntoWords(query, tokenize(query, language)).map((group) => {
    const typed = query.slice(group[0].start, group.at(-1)!.end);
    const tokens = group.slice(0, group.length - (KOREAN_PARTICLE.exec(typed)?.[0].length ?? 0));
    const stop =
      tokens.length === 1
        ? tokens[0].stop || /^\p{sc=Hiragana}$/u.test(typed)
        : stopWordsOf(languageOfWord(typed, language)).has(typed);
    const forms = stop || typed.charCodeAt(0) < 0x80 ? [] : fastenedForms(typed, tokens[0], language);
    return { text: typed, forms, terms: tokens.map(({ term }) => term), ids: tokens.map(({ id }) => id), stop };
  });
}

/** A query without `-word`, `site:` and the like, which name nothing to look for in a page. */
export function withoutOperators(query: string): string {
  return query.slice(0, MAX_QUERY_LENGTH).replace(OPERATOR, ' ');
}

/** The words to look for in a page, each once. Stop words count only in a query that has nothing else. */
export function queryWords(query: string, language: string = ''): QueryWord[] {
  const typed = splitQuery(withoutOperators(query), language);
  const words = typed.length > 0 ? typed : splitQuery(query.replace(/\w+:\S+/g, ''), language);
  const telling = words.filter((word) => !word.stop);
  const seen = new Set<string>();
  return (telling.length > 0 ? telling : words).filter(({ terms }) => seen.size < seen.add(terms.join(' ')).size);
}

function endsAt({ ids, stop, forms }: QueryWord, keys: Int32Array, token: number): boolean {
  for (let form = 0; form < forms.length; form++) if (keys[token] === 2 * forms[form].id) return true;
  let back = 0;
  while (back < ids.length && back <= token && keys[token - back] >> 1 === ids[ids.length - 1 - back]) back++;
  return back === ids.length && (stop || back > 1 || !(keys[token] & 1));
}

/** Where a query's words are in a text: in order, never overlapping, and joined where they touch. */
export function markWords(text: string, words: readonly QueryWord[], language: string = ''): Span[] {
  const marks: Span[] = [];
  const { starts, ends, keys, count } = scanTokens(text, language);
  for (let token = 0; token < count; token++) {
    for (let word = 0; word < words.length; word++) {
      if (!endsAt(words[word], keys, token)) continue;
      let start = starts[token + 1 - words[word].ids.length];
      while (marks.length > 0 && marks.at(-1)!.end >= start) start = Math.min(start, marks.pop()!.start);
      marks.push({ start, end: ends[token] });
    }
  }
  return marks;
}
