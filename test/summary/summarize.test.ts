import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SUMMARY_METHODS } from '../../analysis/summary/methods.ts';
import { nodesInOrder, summaryText } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { explain, summarize } from '../../analysis/summary/summarize.ts';
import { countWords } from '../../analysis/text/words.ts';
import { HARBOUR, outlineOf, summaryOf, textsOf } from './pages.ts';

const METHODS = Object.keys(SUMMARY_METHODS);

describe('the methods', () => {
  test('tree shows the answer under its heading, marked and linked', () => {
    const { sections, folded, title } = summaryOf(HARBOUR, 'ferry bicycles', 45);
    const heading = nodesInOrder(sections).find(({ text }) => text === 'By ferry');
    const answer = heading.children.find(({ text }) => text === 'Bicycles travel free on the lower deck.');
    expect(answer).toMatchObject({ kind: 'text', anchor: 'ferry', marks: [{ start: 0, end: 8 }] });
    expect(title).toBe('Visiting Skarvik harbour');
    const shown = nodesInOrder(sections).map(({ text }) => text);
    const leftOut = ['By air', 'Where to stay', 'Wildlife', 'History'].filter((text) => !shown.includes(text));
    expect(leftOut).not.toEqual([]);
    expect(folded.map(({ text }) => text)).toEqual(leftOut);
  });

  test('tree finds a sentence by its heading alone', () => {
    expect(summaryText(summaryOf(HARBOUR, 'skarvik wildlife', 30))).toMatch(/Wildlife\n(Puffins|Grey seals|Otters)/);
  });

  test('paper shows every heading above a sentence', () => {
    const { sections } = summaryOf(HARBOUR, 'ferry mainland morning', 14, 'paper');
    expect(sections).toMatchObject([
      {
        text: 'Getting there',
        children: [{ text: 'By ferry', children: [{ text: expect.stringMatching(/^The ferry leaves/) }] }],
      },
    ]);
  });

  test('paper shares sentences among sections in proportion to their scores', () => {
    const section = (name, count) => `<h2>${name}</h2>${`<p>Alpha beta gamma delta.</p>`.repeat(count)}`;
    const { sections } = summaryOf(section('Long', 30) + section('Short', 10), 'alpha', 2 + 8 * 4, 'paper');
    expect(sections.map(({ children }) => children.length)).toEqual([6, 2]);
  });

  test("paper's score is the sum of its four methods", () => {
    const prepared = prepare(outlineOf('<h2>Tides</h2><p>Tides turn daily. Boats wait.</p>'));
    const [, first, second] = explain(prepared, { query: 'boats', method: 'paper' });
    const parts = ({ reasons }) =>
      Object.fromEntries(reasons.map(({ name, value }) => [name, Number(value.toFixed(2))]));
    expect(parts(first)).toEqual({ heading: 1, location: 1, 'term frequency': 1, query: 0 });
    expect(parts(second)).toEqual({ heading: 0, location: 0, 'term frequency': 0.67, query: 3 });
    expect(first.score).toBe(3);
  });

  test('flat has no tree, and only flat-cluttered shows the menu', () => {
    const flat = summaryOf(HARBOUR, 'ferry tickets', 280, 'flat');
    expect(flat.sections.every(({ kind, children }) => kind === 'text' && !children)).toBe(true);
    expect(summaryText(flat)).not.toContain('Tickets');
    expect(summaryText(summaryOf(HARBOUR, 'ferry tickets', 20, 'flat-cluttered'))).toContain(
      'Home Ferries Tickets Contact',
    );
  });

  test('snippet is thirty words around the match, whatever the budget', () => {
    const summary = summaryOf(
      `<p>${'Before that came more. '.repeat(3)}${'one '.repeat(30)}puffin ${'two '.repeat(30)}</p>`,
      'puffin',
      280,
      'snippet',
    );
    expect(summary.words).toBeLessThanOrEqual(30);
    expect(textsOf(summary).at(-1)).toMatch(/^…(one ){4}puffin( two)+…$/);
  });

  test('an unknown method or an empty budget is named', () => {
    expect(() => summaryOf(HARBOUR, 'ferry', 50, 'magic')).toThrow(/no summary method "magic".*tree/);
    expect(() => summaryOf(HARBOUR, 'ferry', 0)).toThrow(/one word or more/);
  });

  test('explain tells of the same nodes, with reasons', () => {
    const prepared = prepare(outlineOf(HARBOUR));
    const options = { query: 'grey seals', words: 60 };
    const explained = explain(prepared, options);
    expect(explained.map(({ budget }) => budget)).toEqual(
      nodesInOrder(summarize(prepared, options).sections).map(({ budget }) => budget),
    );
    const best = explained.reduce((a, b) => (b.score > a.score ? b : a));
    expect(best.text).toMatch(/^Grey seals/);
    expect(best.reasons[0].value).toBeGreaterThan(0);
  });
});

describe.each(METHODS)('%s, on any page', (method) => {
  const word = fc.constantFrom(
    ...'tide boat harbour It This the of not if which 12 (ABC) Dr. 港口 船 。 , ; : | 😀 é'.split(' '),
  );
  const text = (most) => fc.array(word, { minLength: 1, maxLength: most, size: 'max' }).map((words) => words.join(' '));
  const prose = fc.array(text(25), { minLength: 1, maxLength: 4 }).map((sentences) => `${sentences.join('. A ')}.`);
  const block = fc.oneof(
    prose.map((content) => `<p>${content}</p>`),
    text(200).map((content) => `<p>${content}</p>`),
    fc.tuple(fc.integer({ min: 2, max: 4 }), text(10)).map(([level, content]) => `<h${level}>${content}</h${level}>`),
    fc
      .tuple(fc.constantFrom('pre', 'nav', 'li', 'dt', 'dd'), text(20))
      .map(([tag, content]) => `<${tag}>${content}</${tag}>`),
    fc.tuple(text(3), text(9)).map(([a, b]) => `<table><tr><th>${a}<th>tide<tr><td>${b}<td>${a}</table>`),
    text(9).map((content) => `<p data-nosnippet>secret ${content}</p>`),
  );
  const outline = fc.array(block, { maxLength: 14 }).map((blocks) => outlineOf(blocks.join('')));
  const budget = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 320 }));

  test("it shows the page's own words, in order, within the budget", () => {
    fc.assert(
      fc.property(outline, text(4), budget, (page, query, words) => {
        const summary = summarize(deserialize(serialize(prepare(page))), { query, words, method });
        const nodes = nodesInOrder(summary.sections);
        const shown = summaryText(summary);
        expect(shown.split(/\s+/).filter(Boolean).length).toBeLessThanOrEqual(summary.words);
        expect(countWords(shown)).toBe(summary.words);
        expect(summary.words).toBeLessThanOrEqual(words);
        expect(JSON.stringify([summary.sections, summary.folded])).not.toContain('secret');
        let place = [-1, 0];
        for (const { text: said, line, start, end, cutBefore, cutAfter, children, budget: least } of nodes) {
          const own = said.slice(cutBefore ? 1 : 0, cutAfter ? -1 : undefined);
          expect(least).toBeLessThanOrEqual(Math.min(words, ...(children ?? []).map((child) => child.budget)));
          if (line < 0) {
            expect(page.clutter.map((other) => other.text.slice(start, end))).toContain(own);
            continue;
          }
          expect(own).toBe(page.lines[line].text.slice(start, end));
          expect(line > place[0] || (line === place[0] && start >= place[1])).toBe(true);
          place = [line, end];
        }
      }),
    );
  });

  test('it is never empty if the content has a word of the query', () => {
    fc.assert(
      fc.property(outline, text(4), fc.integer({ min: 1, max: 14 }), (page, query, words) => {
        fc.pre(page.lines.some((line) => !line.noSnippet && line.text.includes('tide')));
        expect(summarize(prepare(page), { query: `tide ${query}`, words, method }).words).toBeGreaterThan(0);
      }),
    );
  });

  test('a longer summary only adds', () => {
    fc.assert(
      fc.property(outline, text(4), budget, budget, (page, query, one, other) => {
        const prepared = prepare(page);
        const [short, long] = [Math.min(one, other), Math.max(one, other)].map((words) =>
          explain(prepared, { query, words, method }),
        );
        for (const { line, start, text: said } of short) {
          expect(long.some((node) => node.line === line && node.start === start && node.text.startsWith(said))).toBe(
            true,
          );
        }
      }),
    );
  });

  test.each([
    ['nothing', ''],
    ['headings alone', '<h2>Tide</h2><h3>Boat</h3>'],
    ['one endless paragraph', `<p>${'tide and boat '.repeat(20_000)}</p>`],
    ['Chinese without punctuation', `<p>${'港口的船很多'.repeat(20_000)}</p>`],
    ['an endless name of digits', `<p>${'1_'.repeat(100_000)}</p>`],
    ['one endless word', `<p>${'t😀'.repeat(50_000)}</p>`],
  ])('it copes with %s', (_name, html) => {
    const summary = summaryOf(html, 'tide 港口', 100, method);
    expect(summary.words > 0).toBe(html !== '');
    expect(summaryText(summary).isWellFormed()).toBe(true);
    expect(summaryText(summary).length).toBeLessThan(4000);
  });
});
