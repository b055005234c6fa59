import type { PageMeta } from '../../read/types.ts';
import { detectLanguage } from '../../text/detect-language.ts';
import { stopWordsOf } from '../../text/languages.ts';
import { LANGUAGE_SAMPLE, MAX_QUERY_LENGTH } from '../../text/limits.ts';
import { splitQuery } from '../../text/query.ts';
import { EMPTY_WORDS, isNoun, readingOf } from './english.ts';
import { MAX_WORD_LENGTH } from './limits.ts';
import type { Entry } from './wordnet.ts';

/** A word with its clitic, as in "farmer's" or "don't". */
const WORD = /([\p{L}\p{N}][\p{L}\p{M}\p{N}_]*)(['’]\p{L}+)?/gu;
const HIRAGANA_AT_EDGES = /^\p{sc=Hiragana}+|\p{sc=Hiragana}+$/gu;
const OTHER_SCRIPT = /[\u0370-\u1dff\u3040-\ud7ff]/;
const LETTER = /\p{L}/u;

export interface Noun {
  /** As it is best shown: the lemma, with the capitals that all its uses have. */
  text: string;
  senses: Entry['senses'];
  /** For each of its uses, in order, the index of the text that it is in. */
  uses: number[];
}

type Found = (key: string, shown: string, entry?: Entry) => void;

function scanEnglish(text: string, found: Found): void {
  const stopWords = stopWordsOf('en');
  let before = '';
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match;) {
    const [whole, written, clitic] = match;
    const word = written.toLowerCase();
    const end = match.index + whole.length;
    const previous = before;
    match = WORD.exec(text);
    before = word;
    if (word.length < 3 || word.length > MAX_WORD_LENGTH || stopWords.has(word) || EMPTY_WORDS.has(word)) continue;
    if (word[0] <= '9' || (clitic && !/^.s$/i.test(clitic))) continue;

    const reading = readingOf(word);
    const next = reading.entry?.opensCompound && match?.index === end + 1 && text[end] === ' ' ? match[1] : '';
    const compound =
      next && !stopWords.has(next.toLowerCase()) ? readingOf(`${word}_${next.toLowerCase()}`) : undefined;
    if (compound?.noun) {
      found(compound.lemma, spelled(compound.lemma.replace('_', ' '), `${written} ${next}`), compound.entry);
      match = WORD.exec(text);
    } else if (isNoun(reading, previous)) found(reading.lemma, spelled(reading.lemma, written), reading.entry);
  }
}

/** A lemma with the capitals of one of its written forms. */
function spelled(lemma: string, written: string): string {
  return written.toLowerCase().startsWith(lemma) ? written.slice(0, lemma.length) : lemma;
}

/** WordNet is English, so elsewhere every telling word counts, and only its own repetitions chain with it. */
function scanOther(text: string, language: string, found: Found): void {
  for (let start = 0; start < text.length;) {
    const space = text.lastIndexOf(' ', start + MAX_QUERY_LENGTH);
    const end = space > start && start + MAX_QUERY_LENGTH < text.length ? space : start + MAX_QUERY_LENGTH;
    for (const { text: word, terms, stop } of splitQuery(text.slice(start, end), language)) {
      if (stop || word.length > MAX_WORD_LENGTH || stopWordsOf('en').has(word.toLowerCase())) continue;
      // In Japanese, hiragana write the grammar around a word.
      const written = word.replace(HIRAGANA_AT_EDGES, '');
      if (written.length < (terms.length > 1 ? 2 : 4) || !LETTER.test(written)) continue;
      found(terms.length > 1 ? written.toLowerCase() : terms[0], written);
    }
    start = end;
  }
}

/** The language of the longest texts, which are prose and not menus. */
export function languageOf(texts: readonly string[], { language }: PageMeta): string {
  const longest = texts.toSorted((a, b) => b.length - a.length).slice(0, 10);
  return detectLanguage(longest.map((text) => text.slice(0, LANGUAGE_SAMPLE / 4)).join(' '), language);
}

/** The distinct nouns of some texts. A text in another script than Latin may be in another language than the rest. */
export function findNouns(texts: readonly string[], language: string): Noun[] {
  const nouns = new Map<string, Noun>();
  texts.forEach((text, index) => {
    const found: Found = (key, shown, entry) => {
      const noun = nouns.get(key);
      if (!noun) return void nouns.set(key, { text: shown, senses: entry?.senses ?? [], uses: [index] });
      noun.uses.push(index);
      if (shown.length < noun.text.length || (shown.length === noun.text.length && shown > noun.text))
        noun.text = shown;
    };
    const own = OTHER_SCRIPT.test(text) ? detectLanguage(text, language) : language;
    if (own === 'en' || own === '') scanEnglish(text, found);
    else scanOther(text, own, found);
  });
  return [...nouns.values()];
}
