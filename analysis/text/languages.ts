import { createRequire } from 'node:module';
import { stem as stemEnglish } from 'porter2';

const require = createRequire(import.meta.url);

const LATIN = /^\p{sc=Latin}/u;
const CYRILLIC = /^\p{sc=Cyrillic}/u;
const ARABIC = /^\p{sc=Arabic}/u;
const DEVANAGARI = /^\p{sc=Devanagari}/u;

interface Language {
  script: RegExp;
  /** Its name in the packages of stemmers and stop words. */
  name?: string;
  noStemmer?: true;
  /** It writes compounds as one word. */
  compounds?: true;
}

/** The first language of a script stands for it when a text's language is unknown or has another script. */
const LANGUAGES: Readonly<Record<string, Language>> = {
  en: { script: LATIN, name: 'english' },
  de: { script: LATIN, name: 'german', compounds: true },
  fr: { script: LATIN, name: 'french' },
  es: { script: LATIN, name: 'spanish' },
  pt: { script: LATIN, name: 'portuguese' },
  it: { script: LATIN, name: 'italian' },
  nl: { script: LATIN, name: 'dutch', compounds: true },
  sv: { script: LATIN, name: 'swedish', compounds: true },
  da: { script: LATIN, name: 'danish', compounds: true },
  no: { script: LATIN, name: 'norwegian', compounds: true },
  fi: { script: LATIN, name: 'finnish', compounds: true },
  hu: { script: LATIN, name: 'hungarian', compounds: true },
  ro: { script: LATIN, name: 'romanian' },
  tr: { script: LATIN, name: 'turkish' },
  id: { script: LATIN, name: 'indonesian' },
  lt: { script: LATIN, name: 'lithuanian' },
  sl: { script: LATIN, name: 'slovenian', noStemmer: true },
  pl: { script: LATIN },
  cs: { script: LATIN },
  sk: { script: LATIN },
  hr: { script: LATIN },
  ca: { script: LATIN },
  vi: { script: LATIN },
  ru: { script: CYRILLIC, name: 'russian' },
  uk: { script: CYRILLIC, name: 'ukrainian' },
  bg: { script: CYRILLIC, name: 'bulgarian', noStemmer: true },
  ar: { script: ARABIC, name: 'arabic' },
  fa: { script: ARABIC },
  ur: { script: ARABIC },
  hi: { script: DEVANAGARI, name: 'indian' },
  ne: { script: DEVANAGARI, name: 'nepali' },
  el: { script: /^\p{sc=Greek}/u, name: 'greek' },
  hy: { script: /^\p{sc=Armenian}/u, name: 'armenian' },
  ta: { script: /^\p{sc=Tamil}/u, name: 'tamil' },
  he: { script: /^\p{sc=Hebrew}/u },
  zh: { script: /^\p{sc=Han}/u, name: 'mandarin', noStemmer: true },
  ja: { script: /^[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/u, name: 'japanese', noStemmer: true },
  ko: { script: /^\p{sc=Hangul}/u },
  th: { script: /^\p{sc=Thai}/u },
};

/** What the packaged lists lack. */
const MORE_STOP_WORDS: Readonly<Record<string, string>> = {
  en: 'a s t ll ve don doesn didn isn aren wasn vs',
  de: 'wer wem wen wann warum wieso wurde wurden',
  es: 'cuál cuáles cuándo cuánto cuánta cuántos cuántas dónde cómo quiénes',
  ro: 'a ai al ale au fost fi sunt era în și şi să că cu din pe la o un unei unui cărei cărui când câți câte cât',
  tr: 'ne neydi nedir kimdir kimdi hangisi hangisidir kaç nerede nın nin nun nün ın in un ün da de ta te dır dir',
  ru: 'кем чем каком какая какое какие каких какого какую каким сколько',
  el:
    'ο η το οι τα του της των τον την τη τους τις ένα ένας μια μία και ή σε στο στη στην στον στα στις στους από για με ' +
    'ως να θα που ότι είναι ήταν έχει είχε αυτό αυτή αυτός τι ποιος ποια ποιο ποιοι ποιες ποιον ποιου ποιας πότε πού πώς πόσο πόσα πόσοι πόσες γιατί',
  hi: 'की है हैं में और को से पर एक लिए गया गई गए किया क्या कब कहाँ कहां क्यों कैसे कितने कितनी कितना किसने किसके किसे',
  ar: 'ماذا متى أين كم كيف لماذا أي هل هو هي',
  pl: 'a aby ale by być czy dla do i ich jak jako jego jest już lub ma może na nie o od oraz po przez się są ta tak te tego ten to tym w we z za ze że',
  cs: 'a aby ale být by co do i jak jako je jeho jsou k která které který na nebo o od po pro při s se si tak také to u v ve z za ze že',
  sk: 'a aby aj ako ale alebo by čo do je k ktorá ktoré ktorý na o od po pre pri s sa si sú tak to v vo z za zo že',
  hr: 'a ako ali bi će da do i ili iz je kako kao koja koje koji na ne o od po s sa se su što to u za',
  ca: 'a al als amb com d de del dels el els en es és i l la les més no o per però que què s si són un una',
  vi: 'các cho có của đã để được gì khi không là một này những sẽ thì trong và với ai nào đâu bao nhiêu sao ở bị đó',
  fa: 'از است این آن با برای به تا چه چگونه در را که می ها های هم و یا یک',
  he: 'או איך אם את גם הוא היא זה כי כל לא מה עם על של',
  ko: '그 및 무엇 수 어떻게 이',
  th: 'การ กับ ของ ความ คือ จะ จาก ที่ ใน เป็น มี และ ว่า หรือ อย่างไร อะไร ให้ ได้ ใด ใคร ไหน กี่ เท่าใด เท่าไร เมื่อใด ทำไม',
  zh: '的 了 是 在 和 如何 怎么 怎样 什么 甚麼 什麼 怎麼 多少 哪个 哪些 哪里 哪一 为什么 何时',
};

/** `en` for `en-GB`. */
export function primaryLanguage(tag: string): string {
  const code = tag.trim().toLowerCase().split(/[-_]/)[0];
  return code === 'nb' || code === 'nn' ? 'no' : code;
}

/** The languages that are written in the script of a word, the most common first. */
export function languagesOfScript(word: string): string[] {
  return Object.keys(LANGUAGES).filter((code) => LANGUAGES[code].script.test(word));
}

export function isKnownLanguage(code: string): boolean {
  return Object.hasOwn(LANGUAGES, code);
}

export function joinsCompounds(language: string): boolean {
  return isKnownLanguage(language) && LANGUAGES[language].compounds === true;
}

/** The language whose rules apply to a word of a text: an English term in a Russian page is still English. */
export function languageOfWord(word: string, textLanguage: string): string {
  if (textLanguage === 'en' && word.charCodeAt(0) < 0x80) return 'en';
  if (isKnownLanguage(textLanguage) && LANGUAGES[textLanguage].script.test(word)) return textLanguage;
  return word.charCodeAt(0) < 0x80 ? 'en' : (languagesOfScript(word)[0] ?? '');
}

const stopWords = new Map<string, ReadonlySet<string>>();

export function stopWordsOf(language: string): ReadonlySet<string> {
  let words = stopWords.get(language);
  if (!words) {
    const name = LANGUAGES[language]?.name;
    const packaged: string[] = name ? require(`@orama/stopwords/${name}`).stopwords : [];
    words = new Set([...packaged, ...(MORE_STOP_WORDS[language]?.split(' ') ?? [])]);
    stopWords.set(language, words);
  }
  return words;
}

const stemmers = new Map<string, (word: string) => string>();

/** The stem of a word in lower case. Stemmers load on first use. */
export function stem(word: string, language: string): string {
  if (language === 'en') return stemEnglish(word) || word;
  const { name, noStemmer } = LANGUAGES[language] ?? {};
  if (!name || noStemmer) return word;
  if (!stemmers.has(language)) stemmers.set(language, require(`@orama/stemmers/${name}`).stemmer);
  return stemmers.get(language)!(word) || word;
}
