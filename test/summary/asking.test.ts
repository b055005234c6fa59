import { describe, expect, test } from 'vitest';
import { nodesInOrder } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { Asks, kindsAskedFor } from '../../analysis/summary/question.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { FILLER, HARBOUR, atEveryBudget, outlineOf, summaryOf, textsOf } from './pages.ts';

/** A page whose lines get what a structure method would say of them. */
function pageWith(html, factsOfLine, more = {}) {
  const outline = outlineOf(html);
  const [lines, clutter] = [outline.lines, outline.clutter].map((all) =>
    all.map((line) => ({ ...line, ...factsOfLine(line) })),
  );
  return prepare({ ...outline, lines, clutter, ...more });
}

test.each([
  ['how much does a berth cost', 'en', Asks.price | Asks.amount],
  ['when was the pier built', 'en', Asks.time],
  ['engine stalls when cold', 'en', 0],
  ['how to tie a bowline', 'en', Asks.steps],
  ['what is a skerry', 'en', Asks.meaning],
  ['¿Cuántos barcos hay?', 'es', Asks.amount],
  ['灯塔是哪一年建的', 'zh', Asks.time],
])('what "%s" asks for is known', (query, language, kinds) => expect(kindsAskedFor(query, language)).toBe(kinds));

describe('a query that is a name', () => {
  const definition = 'A skerry is a small rocky island too low for anyone to live on.';
  const mentions =
    '<h2>Charts</h2><p>Skerry marks show each skerry. Pilots call one skerry the Skerry of Skerries.</p>';

  test.each(['skerry', 'what is a skerry', 'skerry definition'])('"%s" gets what the page is about', (query) => {
    const summary = summaryOf(
      `<h1>Skerry</h1><p>Photo by the harbour office</p><p>${definition}</p>${mentions}${FILLER}`,
      query,
      14,
    );
    expect([textsOf(summary), summary.missing]).toEqual([[definition], []]);
  });

  test("a section's name gets its opening", () => {
    const html = `${HARBOUR}<h2>Guides</h2><p>Wildlife guides know the wildlife well.</p>`;
    expect(textsOf(summaryOf(html, 'wildlife', 10))).toEqual([
      'Wildlife',
      'Puffins nest on the northern cliffs in early summer.',
    ]);
  });

  test.each(['Berth.assign', 'assign', 'assign()'])('"%s" gets its own entry, under the whole signature', (query) => {
    const entries = {
      'Berth.release(boat)': 'Undoes Berth.assign, so that assign can assign the berth again.',
      'Berth.assign(boat, nights=1)': 'Give a free place to a visitor. Raises an error in a storm.',
    };
    const html = Object.entries(entries)
      .map(([term, text]) => `<h2>${term}</h2><p>${text}</p>`)
      .join('');
    const page = pageWith(html + FILLER, ({ text }) => text in entries && { defines: text.split('(')[0] });
    expect(textsOf(summarize(page, { query, words: 9 }))).toEqual([
      'Berth.assign(boat, nights=1)',
      'Give a free place to a visitor.',
    ]);
  });
});

describe('a question', () => {
  test('for a price gets the sum, though the page never says "price"', () => {
    const html = `<h1>Tern stove</h1><p>$84.50</p><p>The Tern stove boils a kettle in three minutes.</p>${FILLER}`;
    const summary = summaryOf(html, 'tern stove price', 12);
    expect(textsOf(summary)).toContain('$84.50');
    expect(summary.missing).toEqual([]);
  });

  test('a command comes with the line that introduces it', () => {
    const html = `<p>To silence the horn at night, run:</p><pre>beaconctl mute --from dusk</pre>${FILLER}`;
    const having = atEveryBudget(html, 'beaconctl mute', 40).filter((texts) =>
      texts.includes('beaconctl mute --from dusk'),
    );
    expect(having).not.toEqual([]);
    for (const texts of having) expect(texts).toContain('To silence the horn at night, run:');
  });
});

test('a row carries its cells and heads, and brings the heads of its own table', () => {
  const html = `<table><tr><th>Boat<th>Seats<tr><td>Tern<td>12</table><table><tr><th>Pier<th>Metres<tr><td>North<td>90<tr><td>South<td>40</table>`;
  expect(summaryOf(html + FILLER, 'south', 6).sections).toMatchObject([
    { text: 'Pier | Metres' },
    { text: 'South | 40', cells: ['South', '40'], labels: ['Pier', 'Metres'] },
  ]);
});

test('back matter never shows, nor does its heading', () => {
  const html = `${HARBOUR}<h2>Sources</h2><p>Lund, Puffins of the northern cliffs, second edition.</p>`;
  const page = pageWith(html, ({ text }) => /^(Sources|Lund)/.test(text) && { backMatter: 'references' });
  for (const query of ['puffins cliffs', 'lund edition', 'sources', 'volcano']) {
    const { sections, folded } = summarize(page, { query, words: 1000 });
    expect(JSON.stringify([sections, folded])).not.toMatch(/Sources|Lund/);
  }
});

test('a comment shows only when it alone answers, and says that it is one', () => {
  const comment = 'We saw puffins on the cliffs, and the kiosk there rents binoculars by the hour.';
  const page = pageWith(`${HARBOUR}<nav>${comment}</nav>`, ({ text }) => text === comment && { post: 0 }, {
    posts: [{ role: 'comment' }],
  });
  expect(textsOf(summarize(page, { query: 'puffins cliffs' }))).not.toContain(comment);
  const { sections, thread } = summarize(page, { query: 'rent binoculars' });
  expect(nodesInOrder(sections).find(({ text }) => text === comment).post).toEqual({ role: 'comment' });
  expect(thread).toBeUndefined();
});

describe('where a summary stands', () => {
  const page = prepare(outlineOf(HARBOUR));

  test('what the snippet says gives way', () => {
    const options = { query: 'ferry bicycles', words: 12 };
    const snippet = 'Bicycles travel free on the lower deck.';
    expect(textsOf(summarize(page, options))).toContain(snippet);
    expect(textsOf(summarize(page, { ...options, snippet }))).not.toContain(snippet);
    expect(textsOf(summarize(page, { ...options, snippet, words: 280 }))).toContain(snippet);
  });

  test('it starts at the section that it is given, if the page has that', () => {
    const options = { query: 'skarvik island', words: 40 };
    expect(textsOf(summarize(page, { ...options, startAt: 'ferry' }))[0]).toBe('By ferry');
    expect(summarize(page, { ...options, startAt: 'nowhere' })).toEqual(summarize(page, options));
  });

  test('a page that answers scores above one that only shares a word', () => {
    const bestOf = (html) =>
      Math.max(...nodesInOrder(summaryOf(html, 'ferry bicycles deck', 30).sections).map(({ score }) => score));
    expect(bestOf(HARBOUR)).toBeGreaterThan(2 * bestOf(`<p>Oil the deck of your terrace each spring.</p>${FILLER}`));
  });
});
