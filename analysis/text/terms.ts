import { languageOfWord, stem, stopWordsOf } from './languages.ts';
import { MAX_TERM_LENGTH } from './limits.ts';

/** What a written word stands for when texts are compared. */
export interface Term {
  /** Its stem, without case or accents. Only letters, digits and marks, so an index can split terms at spaces. */
  term: string;
  /** A hash of `term`, never 0 or negative. */
  id: number;
  stop: boolean;
}

const PLAIN = /^[A-Za-z\d]*$/;
// Invisible characters, and the vowel marks that Arabic and Hebrew may or may not write.
const OPTIONAL = /[\u064b-\u065f\u0670\u0591-\u05c7\u0640\p{Default_Ignorable_Code_Point}]|(?<=i)\u0307/gu;
const ACCENTS = /[\u0300-\u036f\u0653-\u0655]|[^\p{L}\p{N}\p{M}]/gu;
const VARIANTS: Readonly<Record<string, string>> = {
  ß: 'ss',
  ı: 'i',
  ς: 'σ',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  æ: 'ae',
  œ: 'oe',
  ی: 'ي',
  ى: 'ي',
  ک: 'ك',
};
const VARIANT = new RegExp(`[${Object.keys(VARIANTS).join('')}]`, 'g');

function lowerCase(word: string): string {
  return word.normalize('NFKC').toLowerCase().replace(OPTIONAL, '').replace('++', 'pp').replace('#', 'sharp');
}

function withoutAccents(word: string): string {
  if (PLAIN.test(word)) return word;
  return word
    .normalize('NFD')
    .replace(ACCENTS, '')
    .replace(VARIANT, (letter) => VARIANTS[letter])
    .normalize('NFC');
}

/** FNV-1a, cut to 30 bits so that V8 keeps it as a small integer. */
export function termId(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 30)) & 0x3fffffff || 1;
}

/** WHO and US are names. */
const ACRONYM = /^(?!(?:AND|OR|THE|OF)$)[A-Z]{2,3}$/;

export function termOf(word: string, textLanguage: string): Term {
  const written = word.slice(0, MAX_TERM_LENGTH);
  const isPlain = PLAIN.test(written);
  const lower = isPlain ? written.toLowerCase() : lowerCase(written);
  const language = languageOfWord(lower, textLanguage);
  const stemmed = stem(lower, language);
  // Vietnamese words differ by their accents alone.
  const term = (language === 'vi' || (isPlain && language === 'en') ? stemmed : withoutAccents(stemmed)) || 'x';
  return { term, id: termId(term), stop: stopWordsOf(language).has(lower) && !ACRONYM.test(word) };
}
