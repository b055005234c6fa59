import { isKnownLanguage, languagesOfScript, primaryLanguage, stopWordsOf } from './languages.ts';
import { LANGUAGE_SAMPLE } from './limits.ts';

// Running text has two or three times this share of its language's stop words.
const CONVINCING_SHARE = 0.2;
const FEWEST_STOP_WORDS = 4;
const LATIN_LANGUAGES = languagesOfScript('a');
const NOT_LATIN = /[^\P{L}\p{sc=Latin}]/gu;

function mostCommonScript(letters: string[]): string[] {
  // Japanese has more Han than kana at times, but Chinese has no kana.
  if (letters.filter((letter) => letter >= '\u3041' && letter <= '\u30ff').length * 10 > letters.length) return ['ja'];
  const languages = languagesOfScript(letters.toSorted()[letters.length >> 1]);
  return languages[0] === 'zh' ? ['zh'] : languages;
}

/**
 * A text's language, such as `en`, or ''. What a page declares is often its template's language, so it stands only
 * while the text's script and stop words do not speak for another.
 */
export function detectLanguage(text: string, declared: string = ''): string {
  const sample = text.slice(0, LANGUAGE_SAMPLE).toLowerCase();
  const claimed = primaryLanguage(declared);
  const otherLetters = /[\u0370-\u1dff\u3040-\ud7ff]/.test(sample) ? (sample.match(NOT_LATIN) ?? []) : [];
  const isLatin = otherLetters.length * 6 <= sample.length;
  const candidates = isLatin ? LATIN_LANGUAGES : mostCommonScript(otherLetters);
  if (candidates.length < 2) return candidates[0] ?? claimed;

  const words = sample.split(/[\s,.'’]+/);
  const count = (language: string): number => {
    const stopWords = stopWordsOf(language);
    return words.reduce((sum, word) => sum + Number(word.length > 1 && stopWords.has(word)), 0);
  };
  const fallback = candidates.includes(claimed) || (claimed && !isKnownLanguage(claimed)) ? claimed : '';
  const expected = candidates.includes(claimed) ? claimed : candidates[0];
  const expectedCount = count(expected);
  if (expectedCount >= Math.max(FEWEST_STOP_WORDS, words.length * CONVINCING_SHARE)) return expected;

  const counts = candidates.map(count);
  const most = Math.max(...counts);
  const needed = Math.max(FEWEST_STOP_WORDS, fallback ? Math.max(expectedCount * 2, words.length * 0.15) : 0);
  return most >= needed ? candidates[counts.indexOf(most)] : fallback || (isLatin ? '' : candidates[0]);
}
