import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { detectLanguage } from '../../analysis/text/detect-language.ts';
import { markWords, queryWords, splitQuery } from '../../analysis/text/query.ts';
import { splitSentences } from '../../analysis/text/sentences.ts';
import { termsOf, tokenize } from '../../analysis/text/tokens.ts';
import { countWords, endOfWords } from '../../analysis/text/words.ts';

const slices = (text, spans) => spans.map(({ start, end }) => text.slice(start, end));
const marked = (query, text, language) => slices(text, markWords(text, queryWords(query, language), language));
const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'aB .。!?猫の가ก้\n+#_1', '\u0301', '\u00ad', '😀', '𠮷') }),
);

describe('marking query words', () => {
  test.each([
    ['stems', 'running foxes', 'A fox runs.', ['fox', 'runs']],
    ['stop words', 'the tide of the year', 'The tide of a year', ['tide', 'year']],
    ['a query of stop words alone', 'the who', 'The Who played', ['The', 'Who']],
    ['an acronym that spells a stop word', 'WHO report', 'A WHO report on who pays', ['WHO', 'report']],
    ['Chinese', '如何安装打印机', '先安装驱动，再连接打印机。', ['安装', '打印机']],
    ['one Chinese character', '猫', '我的小猫很乖', ['猫']],
    ['Japanese', '東京の天気', '明日の東京は天気が良い。', ['東京', '天気']],
    ['half-width kana', 'ガイド', 'ｶﾞｲﾄﾞを読む', ['ｶﾞｲﾄﾞ']],
    ['Korean particles', '도서관에서', '도서관은 오늘 쉽니다', ['도서관']],
    ['Thai', 'กาแฟ', 'ฉันชอบดื่มกาแฟร้อน', ['กาแฟ']],
    ['Arabic vowel marks', 'كتاب', 'هذا الكِتَابُ جديد', ['الكِتَابُ']],
    ['Hebrew vowel marks', 'שלום', 'אמר שָׁלוֹם ונכנס', ['שָׁלוֹם']],
    ['a Persian half-space', 'کتاب', 'کتاب\u200cها', ['کتاب']],
    ['a soft hyphen', 'lighthouse', 'The light\u00adhouse', ['light\u00adhouse']],
    ['a no-break space', 'high tide', 'high\u00a0tide', ['high', 'tide']],
    ['combining accents', 'café', 'Le cafe\u0301 ferme', ['cafe\u0301']],
    ['a missing accent', 'zurich', 'In Zürich', ['Zürich']],
    ['emoji before a word', 'boat', '👩‍👩‍👧 🚣 boat', ['boat']],
    ['a dotted capital I', 'istanbul', 'İİ İstanbul', ['İstanbul']],
    ['signs that are no pattern', 'c++ ( [a-', 'C and C++ and C#', ['C++']],
    ['markup as text', '<script>', 'Write <script> there', ['script']],
    ['an identifier', 'pg_dump', 'Run pg_dump, not a dump', ['pg_dump']],
    ['a version', '3.11', 'From 3 to 11 in 3.11', ['3.11']],
    ['operators', 'tide -moon site:tides.example', 'The moon, the tide, the site', ['tide']],
  ])('%s', (_name, query, text, expected) => expect(marked(query, text)).toEqual(expected));

  test.each([
    ['de', 'Haus', 'Die Häuser', 'Häuser'],
    ['fr', 'installer', "l'installation", 'installation'],
    ['ru', 'книга', 'много книгами', 'книгами'],
    ['ru', 'servers', 'наш server', 'server'],
    ['tr', 'kitap', 'bu kitapları', 'kitapları'],
  ])('stems follow the language %s', (language, query, text, word) =>
    expect(marked(query, text, language)).toEqual([word]),
  );

  test('marks are in order, apart, and never inside a character', () => {
    fc.assert(
      fc.property(anyText, anyText, (query, text) => {
        const whole = `${text} ${query}`;
        let last = -1;
        for (const { start, end } of markWords(whole, queryWords(query))) {
          expect(start).toBeGreaterThan(last);
          expect(whole.slice(start, end).isWellFormed()).toBe(true);
          last = end;
        }
      }),
    );
  });
});

describe('terms', () => {
  test("each word of a query is a phrase of its own text's terms, with no language named", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const indexed = ` ${termsOf(text).join(' ')} `;
        for (const { terms } of splitQuery(text)) expect(indexed).toContain(` ${terms.join(' ')} `);
      }),
    );
  });

  test('a text with more words than the lexicon keeps has the same terms each time', () => {
    const numbers = Array.from({ length: 70_000 }, (_, number) => String(number));
    for (let round = 0; round < 2; round++) expect(termsOf(`${numbers.join(' ')} boats`)).toEqual([...numbers, 'boat']);
  });

  test('a term has only letters, digits and marks, in every language', () => {
    const languages =
      'en de fr es pt it nl sv da no fi hu ro tr id lt vi ru uk bg ar fa hi ne el hy ta zh xx constructor';
    fc.assert(
      fc.property(anyText, fc.constantFrom(...languages.split(' ')), (text, language) => {
        for (const { term } of tokenize(text, language)) expect(term).toMatch(/^[\p{L}\p{N}\p{M}]+$/u);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('sentences', () => {
  test.each([
    ['The ferry left. Nobody saw it!', 'The ferry left.|Nobody saw it!'],
    [
      'Dr. Okoye met J. R. Lund on Jan. 5 in the U.S. Senate.',
      'Dr. Okoye met J. R. Lund on Jan. 5 in the U.S. Senate.',
    ],
    ['It weighs 3.5 kg, e.g. Model B. See os.path.join too.', 'It weighs 3.5 kg, e.g. Model B. See os.path.join too.'],
    ['"Stop." She did.[2] Then it rained.', '"Stop."|She did.[2]|Then it rained.'],
    ['Two came (Tern! Skua too!) at noon. Both left.', 'Two came (Tern! Skua too!) at noon.|Both left.'],
    ['1. Open the valve. 2. Wait.', '1. Open the valve.|2. Wait.'],
    ['It lists the packages. npm then stops.', 'It lists the packages.|npm then stops.'],
    ['Am 3. Mai kam sie. Er ging.', 'Am 3. Mai kam sie.|Er ging.'],
    ['今天下雨。你去吗？不去！', '今天下雨。|你去吗？|不去！'],
    ['「行こう。」と言った。雨だ。', '「行こう。」と言った。|雨だ。'],
    ['هل وصل القطار؟ نعم وصل.', 'هل وصل القطار؟|نعم وصل.'],
    ['बारिश हुई। हम रुके।', 'बारिश हुई।|हम रुके।'],
    [`${'ฝนตกหนักมาก'.repeat(5)} เรารอ อยู่บ้าน`, `${'ฝนตกหนักมาก'.repeat(5)}|เรารอ อยู่บ้าน`],
  ])('%s', (text, expected) => expect(slices(text, splitSentences(text)).join('|')).toBe(expected));

  test('splitting loses nothing but white space', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(slices(text, splitSentences(text)).join('').replaceAll(/\s/g, '')).toBe(text.replaceAll(/\s/g, ''));
      }),
    );
  });
});

describe('counting words', () => {
  test.each([
    ['two  words\u00a0| here', 4],
    ['我们明天早上坐火车去北京', 7],
    ['ฉันชอบดื่มกาแฟร้อน', 4],
    ['도서관은 오늘 쉽니다', 3],
  ])('%s', (text, words) => expect(countWords(text)).toBe(words));

  test('it never counts fewer than white space parts', () => {
    fc.assert(fc.property(anyText, (text) => countWords(text) >= text.split(/\s+/).filter(Boolean).length));
  });

  test('a cut keeps to its words and to whole characters', () => {
    fc.assert(
      fc.property(anyText, fc.integer({ min: 1, max: 5 }), (text, words) => {
        const kept = text.slice(0, endOfWords(text, 0, text.length, words));
        expect(countWords(kept)).toBeLessThanOrEqual(words);
        expect(kept.isWellFormed()).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});

describe('languages', () => {
  const german =
    'Die Fähre legt um acht ab, und wer sie nicht erreicht, der muss bis zum Abend auf die nächste warten.';
  test.each([
    ['The ferry leaves at eight, and if you miss it there is no other until the evening.', '', 'en'],
    [german, '', 'de'],
    [german, 'en-US', 'de'],
    ['Fähre', 'de-AT', 'de'],
    ['Ferry', '', ''],
    ['Паром уходит в восемь, и если вы на него не успели, то другого уже не будет.', 'en', 'ru'],
    ['渡轮八点开，错过就要等到晚上。', 'en', 'zh'],
    ['フェリーは八時に出発します。', '', 'ja'],
  ])('%s, declared as "%s"', (text, declared, language) => expect(detectLanguage(text, declared)).toBe(language));
});
