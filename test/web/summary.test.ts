import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../analysis/analyse.ts';
import { nodesInOrder } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { directionOf } from '../../presentation/direction.ts';
import { placeOf, shorten } from '../../presentation/labels.ts';
import { markedHtml } from '../../presentation/marked-text.ts';
import { renderSummary } from '../../presentation/summary.ts';
import { linkInto } from '../../presentation/text-fragment.ts';
import { LENGTHS } from '../../server/preferences.ts';
import { longArticle } from './pages.ts';

const PAGE = 'https://mills.example/tide';
const prepared = prepare(await analyse({ bytes: Buffer.from(longArticle()) }));

const sentence = (text, budget, more = {}) => ({
  kind: 'text',
  block: 'paragraph',
  text,
  budget,
  marks: [],
  line: budget,
  start: 0,
  end: text.length,
  ...more,
});
const heading = (text, budget, children, more = {}) => ({ ...sentence(text, budget, more), kind: 'heading', children });
const render = (sections, display = {}, more = {}) =>
  load(
    renderSummary(
      { title: '', sections, folded: [], words: 9, pageWords: 99, language: 'en', missing: [], matched: true, ...more },
      { id: 's', ...display },
    ),
  );
const textsOf = ($, selector) =>
  $(selector)
    .map((_, element) => $(element).text())
    .get();

test.each([
  ['Short one.', ':~:text=Short%20one.'],
  [
    'The well-known gate, once shut, holds the pond until the ebb.',
    ':~:text=The%20well%2Dknown%20gate%2C%20once,until%20the%20ebb.',
  ],
  ['Eling | 1785 | Two pairs', ':~:text=Eling,Two%20pairs'],
  ['if a & b:\n\n    grind()\n', ':~:text=if%20a%20%26%20b%3A,grind()'],
  [
    '潮汐磨坊利用海水的涨落，蓄水于池，推动水轮。',
    `:~:text=${encodeURI('潮汐磨坊利用海水的涨落，')},${encodeURI('推动水轮。')}`,
  ],
])('the link to %j', (quote, fragment) =>
  expect(linkInto(`${PAGE}#top`, 'part', quote)).toBe(`${PAGE}#part${fragment}`),
);

test('any quote makes a link whose terms are in the quote', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (quote, anchor) => {
      const link = linkInto(PAGE, anchor, quote);
      const terms = link.includes(':~:') ? link.split(':~:text=').at(-1).split(',') : [];
      expect(terms.length).toBeLessThanOrEqual(2);
      for (const term of terms) expect(quote).toContain(decodeURIComponent(term));
    }),
  );
  expect(() => linkInto(PAGE, '\ud800', 'a\udc00')).not.toThrow();
});

test('marking never changes the text', () => {
  fc.assert(
    fc.property(fc.string(), fc.uniqueArray(fc.nat(12)), (text, cuts) => {
      const marks = cuts
        .toSorted((a, b) => a - b)
        .flatMap((end, index, all) => (index % 2 ? [{ start: all[index - 1], end }] : []));
      const $ = load(`<p>${markedHtml(text, marks)}</p>`);
      expect([$('p').text(), $('p :not(mark)').length]).toEqual([text, 0]);
    }),
  );
});

test('whatever the slot, all is sent in page order, and what shows is the top of the ranking', () => {
  const query = fc.subarray(['tide', 'pond', 'wheel', 'steam', 'absent'], { minLength: 1 });
  fc.assert(
    fc.property(query, fc.integer({ min: 3, max: 15 }), (words, lines) => {
      const summary = summarize(prepared, { query: words.join(' '), words: 280 });
      const $ = load(renderSummary(summary, { id: 's', href: PAGE, lines }));
      const sentences = nodesInOrder(summary.sections).filter(({ kind }) => kind === 'text');
      expect(textsOf($, 'p a')).toEqual(sentences.map(({ text }) => text));
      const hidden = $('p a')
        .get()
        .map((link) => $(link).closest('.later, .closed').length > 0);
      const budgets = (wanted) => sentences.filter((_, index) => hidden[index] === wanted).map(({ budget }) => budget);
      expect(budgets(false).length).toBeGreaterThan(0);
      expect(Math.max(...budgets(false))).toBeLessThan(Math.min(...budgets(true)));
    }),
    { numRuns: 40 },
  );
});

test('sections that do not fit show closed while there is room', () => {
  const long = 'The pond fills slowly on every rising tide. '.repeat(7);
  const $ = render([heading('Pond', 1, [sentence('It fills.', 1)]), heading('Wheel', 2, [sentence(long, 2)])], {
    lines: 4,
  });
  expect([textsOf($, '[open] > summary'), textsOf($, '.closed:not([open]) > summary')]).toEqual([['Pond'], ['Wheel']]);
});

test('"More" is offered only if it has something to show', () => {
  const spare = (text) => render([sentence(text, 1, { block: 'code' })], { lines: 5 })('.more').hasClass('spare');
  expect([spare('grind()'), spare('grind()\n'.repeat(12))]).toEqual([true, false]);
});

test('the parts of a cut sentence are joined when both show', () => {
  const rest = 'while the sea is out, '.repeat(20);
  const parts = [
    sentence('The wheel turns,…', 1, { cutAfter: true, end: 16 }),
    sentence(`…${rest}`, 2, { line: 1, start: 17, cutBefore: true, continues: true }),
  ];
  expect(render(parts)('p').text()).toBe(`The wheel turns, ${rest}`);
  expect(render(parts, { lines: 2 })('p > :first-child .seam').text()).toBe('…');
});

test('a heading links to its own anchor, or else to its words', () => {
  const $ = render(
    [
      heading('Pond', 1, [], { anchor: 'pond' }),
      heading('Gate', 2, [], { anchor: 'main' }),
      heading('Race', 3, [], { anchor: 'main' }),
    ],
    { href: PAGE },
  );
  expect(
    $('.jump')
      .map((_, link) => link.attribs.href.slice(PAGE.length))
      .get(),
  ).toEqual(['#pond', '#main:~:text=Gate', '#main:~:text=Race']);
});

test('without an address nothing is a link, and missing words are named', () => {
  const $ = render(
    [heading('Pond', 1, [sentence('It fills.', 1)])],
    {},
    { missing: ['<b>'], folded: [{ text: 'Wheel', marks: [], line: 5, parent: -1 }] },
  );
  expect([$('a, input').length, $('.remarks').text().trim()]).toEqual([0, 'Not in this page: <b>']);
});

test('labels', () => {
  expect(placeOf({ url: 'https://www.mills.example/caf%C3%A9/%E2%80%AEa%/?x' })).toEqual({
    site: 'mills.example',
    path: ' › café › a%',
  });
  expect([shorten('one two three', 9), shorten('😀😀', 3)]).toEqual(['one two…', '😀…']);
  expect(['APT היא מערכת לניהול חבילות', 'The word גאות means tide'].map(directionOf)).toEqual(['rtl', 'auto']);
});

test('a slot of the usual length shows about eighty words before More', () => {
  const text =
    'The rising tide fills a pond behind the mill, and a wooden gate holds the water until the miller needs it.';
  const sections = [1, 2, 3, 4, 5, 6].map((at) =>
    heading('The pond', at * 50, [sentence(text, at * 50), sentence(text, at * 50 + 25)]),
  );
  const $ = render(sections, { lines: LENGTHS.medium.lines });
  $('.later, .closed').remove();
  const words = $('.tree p, .tree summary').append(' ').text().trim().split(/\s+/).length;
  expect(words).toBeGreaterThanOrEqual(75);
  expect(words).toBeLessThanOrEqual(95);
});
