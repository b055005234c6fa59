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

test('a term whose entry is no whole sentence still gets it', () => {
  const html = `<p>This module lists the tide codes that a gauge sends.</p><h2>tide.EBB</h2><p>Falling water</p><h2>tide.FLOOD</h2><p>Rising water</p>${FILLER}`;
  const page = pageWith(html, ({ text }) => text.startsWith('tide.') && { defines: text });
  expect(textsOf(summarize(page, { query: 'tide.FLOOD', words: 3 }))).toEqual(['tide.FLOOD', 'Rising water']);
});

describe('a question', () => {
  test('for a price gets the sum, though the page never says "price"', () => {
    const html = `<h1>Tern stove</h1><p>$84.50</p><p>The Tern stove boils a kettle in three minutes.</p>${FILLER}`;
    const summary = summaryOf(html, 'tern stove price', 12);
    expect(textsOf(summary)).toContain('$84.50');
    expect(summary.missing).toEqual([]);
  });

  test("for a product's price gets the sum that its markup names, even outside the main content", () => {
    const offers = '<p>Delivery of the Tern stove is free above $12.</p><p>Spare wicks cost $2.50.</p><p>$99</p>';
    const outline = outlineOf(`<h1>Tern stove</h1><nav>$1,284.50</nav>${offers}${FILLER}`);
    const page = prepare({ ...outline, meta: { ...outline.meta, price: { amount: 1284.5, currency: 'USD' } } });
    expect(textsOf(summarize(page, { query: 'tern stove price', words: 3 }))).toEqual(['$1,284.50']);
    expect(textsOf(summarize(page, { query: 'spare wicks price', words: 4 }))).toEqual(['Spare wicks cost $2.50.']);
  });

  test('for an amount gets the number, and not the sentence that promises it', () => {
    const answer = 'Most skippers leave around 15% of the fare.';
    const html = `<h1>How much to tip a pilot</h1><p>Knowing how much to tip a pilot can be daunting. ${answer}</p>${FILLER}`;
    expect(textsOf(summaryOf(html, 'how much to tip a pilot', 9))).toEqual([answer]);
  });

  test('an aspect is found under another of its names', () => {
    const html = `<h1>Wooden boats</h1>${FILLER}<h2>Drawbacks</h2><p>The hull needs fresh varnish every single spring.</p>`;
    const summary = summaryOf(html, 'wooden boats cons', 9);
    expect([textsOf(summary)[0], summary.missing]).toEqual(['Drawbacks', []]);
  });

  test.each([
    ['charts folder', []],
    ['chart settings', []],
    ['chart set', ['set']],
  ])('"%s" lacks %j in a page that uses a manual\'s words', (query, missing) => {
    const html = `<h1>Charts</h1>${FILLER}<p>Each chart is kept in the directory that the configuration names.</p>`;
    expect(summaryOf(html, query, 30).missing).toEqual(missing);
  });

  test('a line that introduces code brings it past a label', () => {
    const html = `<p>To silence the horn at night, run:</p><p>Copy this code</p><pre>beaconctl mute</pre>${FILLER}`;
    expect(textsOf(summaryOf(html, 'silence horn', 9))).toEqual([
      'To silence the horn at night, run:',
      'beaconctl mute',
    ]);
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

describe('a question that asks how', () => {
  const query = 'how to splice a rope';
  const story =
    '<h1>How to splice a rope</h1><p>When I first learned to splice a rope, I was nine years old. ' +
    'To splice a rope can seem daunting, but this post will tell you how.</p>';
  const steps = ['Unlay the strands.', 'Tape each end tightly.', 'Tuck them under in turn.', 'Trim the tails.'];
  const numbered = steps.map((step, at) => `${at + 1}. ${step}`);

  test.each([
    ['a list', `<h2>The steps</h2><ol>${steps.map((step) => `<li>${step}`).join('')}</ol>`, steps],
    ['paragraphs', numbered.map((step) => `<p>${step}</p>`).join(''), numbered],
    [
      'headings',
      numbered.map((step) => `<h2>${step}</h2><p>Patience matters more than strength here.</p>`).join(''),
      numbered,
    ],
  ])('gets the steps of %s first, and skips none', (_form, html, wanted) => {
    const shown = atEveryBudget(story + html + FILLER, query, 21).map((texts) =>
      texts.filter((text) => wanted.includes(text)),
    );
    for (const texts of shown) expect(texts).toEqual(wanted.slice(0, texts.length));
    expect(shown.at(-1)).toEqual(wanted);
  });

  test('about something else does not get them', () => {
    const answer = 'Store the coil in a dry locker.';
    const html = `${story}<ol>${steps.map((step) => `<li>${step}`).join('')}</ol>${FILLER}<p>${answer}</p>`;
    expect(textsOf(summaryOf(html, 'how to store a coil of rope', 11))).toContain(answer);
  });
});

test.each([
  ['Three best harbours of the north', true],
  ['Harbours of the north', false],
])('numbered headings under "%s" are the answer: %s', (title, isList) => {
  const names = ['1. Skarvik', '2. Tern Bay', '3. Eider Sound'];
  const sections = names.map((name) => `<h2>${name}</h2><p>Boats lie safely there in any weather.</p>`);
  const html = `<h1>${title}</h1><p>We sailed to all harbours of the north.</p>${sections.join('')}`;
  expect(
    textsOf(summaryOf(html, 'harbours north', 16))
      .slice(1)
      .join() === names.join(),
  ).toBe(isList);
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

  test('it gives way even if it is by far the best', () => {
    const snippet = 'Bicycles travel free on the lower deck.';
    const nodes = nodesInOrder(summarize(page, { query: 'bicycles lower deck ferry', snippet }).sections);
    expect(nodes.find(({ text }) => text === snippet).budget).toBeGreaterThan(
      Math.min(...nodes.map(({ budget }) => budget)),
    );
  });

  test('it starts at the section that it is given, if the page has that', () => {
    const options = { query: 'skarvik island', words: 40 };
    expect(textsOf(summarize(page, { ...options, startAt: 'ferry' }))[0]).toBe('By ferry');
    expect(summarize(page, { ...options, startAt: 'nowhere' })).toEqual(summarize(page, options));
    const byAnchor = summarize(page, { ...options, startAt: 'ferry' });
    expect(summarize(page, { ...options, startAt: `@${byAnchor.sections[0].line}` })).toEqual(byAnchor);
  });

  test('a page that answers scores above one that only shares a word', () => {
    const bestOf = (html) =>
      Math.max(...nodesInOrder(summaryOf(html, 'ferry bicycles deck', 30).sections).map(({ score }) => score));
    expect(bestOf(HARBOUR)).toBeGreaterThan(2 * bestOf(`<p>Oil the deck of your terrace each spring.</p>${FILLER}`));
  });
});
