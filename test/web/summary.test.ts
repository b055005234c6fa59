import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../analysis/analyse.ts';
import { nodesInOrder } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { placeOf, priceLabel, shorten } from '../../presentation/labels.ts';
import { renderSummary } from '../../presentation/summary.ts';
import { directionOf, markedHtml } from '../../presentation/text.ts';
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

test('spare lines go to the start of the next sentence, and a single one to closed sections', () => {
  const long = 'The pond fills slowly on every rising tide. '.repeat(7);
  const sections = [heading('Pond', 1, [sentence('It fills.', 1)]), heading('Wheel', 2, [sentence(long, 2)])];
  const $ = render(sections, { lines: 3 });
  expect([textsOf($, '[open] > summary'), textsOf($, '.closed:not([open]) > summary')]).toEqual([['Pond'], ['Wheel']]);
  const roomy = render(sections, { lines: 5 });
  expect([roomy('p:last').attr('class'), roomy('.more').hasClass('spare')]).toEqual(['clamp lines-2', false]);
  expect(render(sections.slice(1), { lines: 3 })('p').attr('class')).toBe('clamp lines-2');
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
  expect(render(parts, { lines: 1 })('p > :first-child .seam').text()).toBe('…');
});

test('a heading links to its own anchor, or else to its words', () => {
  const $ = render(
    [
      heading('Pond', 1, [], { anchor: 'pond' }),
      heading('Gate', 2, [], { anchor: 'main' }),
      heading('Race', 3, [], { anchor: 'main' }),
    ],
    { href: PAGE, quotes: [{ start: 'Pond' }, { start: 'Gate' }, { start: 'Race' }] },
  );
  expect(
    $('.jump, .lone a')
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

test('a page that lacks the telling words says so first, and keeps to two lines', () => {
  const sections = [1, 2, 3, 4].map((at) => sentence(`Sentence ${at}.`, at));
  const $ = render(sections, { lines: 7 }, { missing: ['kiln', 'lime'], offTopic: true });
  const lacks = 'This page does not mention “kiln” or “lime”.';
  expect([$('.tree').prev().text(), $('.unfold bdi').text(), $('.tree p:not(.later)').length]).toEqual([
    lacks,
    lacks,
    2,
  ]);
  expect($('.remarks s').length).toBe(0);
});

test('a folded summary shows the start of its best sentence', () => {
  const sections = [heading('Pond', 2, [sentence('Second.', 9), sentence('The best.', 2)])];
  expect(render(sections, { lines: 7 })('.unfold bdi').text()).toBe('The best.');
});

test('a post is introduced once, before its first sentence that shows', () => {
  const answer = { role: 'reply', accepted: true, author: '<Ann>', votes: 12, date: '2024-03-09T23:30:00-08:00' };
  const comment = { role: 'comment', date: '2y ago' };
  const sections = [
    sentence('One.', 3, { post: answer }),
    sentence('Two.', 1, { post: answer }),
    sentence('Three.', 2, { post: comment }),
  ];
  const bylines = ['Accepted answer by <Ann> · 12 votes · 9 Mar 2024', 'Comment · 2y ago'];
  expect(textsOf(render(sections), '.byline')).toEqual(bylines);
  const $ = render(sections, { lines: 2 });
  expect([textsOf($, 'p:not(.later) .byline'), textsOf($, '.byline:not(.seam)')]).toEqual([bylines, bylines]);
});

test('a heading within a post does not repeat its byline, and code has no empty lines', () => {
  const [ann, bo] = ['Ann', 'Bo'].map((author) => ({ post: { role: 'reply', author } }));
  const $ = render([
    sentence('One.', 1, ann),
    heading('Pond', 2, [sentence('fill()\n\n  \ndrain()', 2, { ...ann, block: 'code' })]),
    heading('Wheel', 3, [sentence('Three.', 3, bo)]),
  ]);
  expect([textsOf($, '.byline'), $('.code').text()]).toEqual([['Reply by Ann', 'Reply by Bo'], 'fill()\ndrain()']);
});

test('a heading with nothing under it is a link, and no empty fold', () => {
  const $ = render(
    [1, 2, 3].map((step) => heading(`Step ${step}`, step, [])),
    { lines: 2, href: PAGE },
  );
  expect([textsOf($, '.lone:not(.later) a'), $('details').length]).toEqual([['Step 1', 'Step 2'], 0]);
});

test('a table’s values stand under their heads or, if the table is too wide, after them', () => {
  const labels = ['Mill', 'Built', 'Note'];
  const row = (cells, line, more) => sentence(cells.join(' | '), 1, { block: 'table-row', line, cells, ...more });
  const table = (note) => render([row(labels, 1), row(['Eling', '', note], 2, { labels })]);
  const narrow = table('Working');
  expect([textsOf(narrow, '.head > * > span').length, textsOf(narrow, '.aligned > * > span')]).toEqual([
    3,
    ['Eling', ' | ', ' | Working'],
  ]);
  const long = 'Still at work. '.repeat(7).trim();
  expect(textsOf(table(long), 'p')).toEqual([`Mill: Eling | Note: ${long}`]);
});

test('prices are written as people write them', () => {
  const prices = [
    [249, 'GBP'],
    [1299.5, 'USD'],
    [80, 'kr'],
    [12, undefined],
  ];
  expect(prices.map(([amount, currency]) => priceLabel({ amount, currency }))).toEqual([
    '£249',
    '$1,299.50',
    'kr 80',
    '12',
  ]);
});
