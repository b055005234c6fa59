import { describe, expect, test } from 'vitest';
import { InputError, outline, summarize as summarizePage } from '../../analysis/index.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { explain, summarize } from '../../analysis/summary/summarize.ts';
import { FILLER, HARBOUR, atEveryBudget, outlineOf, summaryOf, textsOf } from './pages.ts';

describe('threads', () => {
  const query = 'outboard motor stalls idle';
  const problem = 'My outboard motor stalls at idle whenever the water is cold.';
  const answer = 'Clean the pilot jet, because old fuel leaves gum in there.';
  const later = 'Fresh petrol each spring saves you that trouble.';
  const asked = `${problem} How do I keep the outboard motor running at idle?`;

  /** Each paragraph is a post. */
  function threadOf(texts, facts = {}) {
    const page = outlineOf(`<h1>Outboard motor stalls</h1>${texts.map((text) => `<p>${text}</p>`).join('')}`);
    const posts = texts.map((_, post) => ({ role: post === 0 ? 'opening' : 'reply', ...facts[post] }));
    return prepare({ ...page, posts, lines: page.lines.map((line, post) => ({ ...line, post })) });
  }
  const firstOf = (thread) => explain(thread, { query, words: 12 }).find(({ role }) => role === 'sentence').text;

  test.each([
    ['a question', asked],
    ['a plea', `${problem} Any advice is welcome.`],
  ])('the answer comes before %s', (_name, opening) => {
    const thread = threadOf([opening, answer, later]);
    expect(firstOf(thread)).toBe(answer);
    expect(textsOf(summarize(thread, { query }))).toContain(problem);
  });

  test('the opening keeps its place if nobody has answered', () => {
    expect(firstOf(threadOf([asked]))).toMatch(/outboard motor/);
  });

  test.each([{ accepted: true }, { votes: 31 }])('the reply with %o comes before an earlier one', (merit) => {
    const thread = threadOf([asked, later, answer], { 1: { votes: 2 }, 2: merit });
    const summary = summarize(thread, { query, words: 11 });
    expect(summary.sections).toMatchObject([{ text: answer, post: merit }]);
    expect(summary.thread).toEqual({ replies: 2, accepted: 'accepted' in merit });
  });

  test('the accepted reply shows whole before an earlier one takes words', () => {
    const chat = 'My outboard motor also stalls at idle, and my neighbour says that his outboard stalls too.';
    const fix = 'Take the bowl off and blow the tiny hole clear with air.';
    const thread = threadOf([asked, chat, `${answer} ${fix}`], { 2: { accepted: true } });
    expect(textsOf(summarize(thread, { query: 'outboard stalls in cold water', words: 23 }))).toEqual([answer, fix]);
  });

  test('a reply that opens with "It" does not bring the post before it', () => {
    const reply = 'It needs a clean pilot jet and a fresh plug.';
    expect(textsOf(summarize(threadOf([asked, reply]), { query, words: 10 }))).toEqual([reply]);
  });

  test('a question with a long answer gives way to it', () => {
    const long =
      'Small ones travel in a basket on the upper deck, larger ones stay on a lead in the lounge at the stern, ' +
      'and the crew keep bowls of fresh water for all of them beside the purser on every crossing.';
    const html = `<p>Can dogs come aboard the night ferry?</p><p>${long}</p>${FILLER}`;
    expect(textsOf(summaryOf(html, 'dogs aboard night ferry', 30))[0]).toMatch(/^Small ones travel/);
  });
});

describe('tables', () => {
  const prose =
    '<p>The Skua is the boat that our regular passengers love best, with soft seats beside every window. ' +
    'Visitors often ask for seats on the Skua when the puffins are nesting on the cliffs.</p>';

  test.each([
    ['<tr><th>Boat<th>Built<th>Seats<tr><td>Tern<td>1988<td>12<tr><td>Skua<td>2004<td>40', 'Skua | 2004 | 40'],
    ['<tr><td>Tern seats<td>12<tr><td>Skua seats<td>40<tr><td>Eider seats<td>8', 'Skua seats | 40'],
  ])('the row that a query names comes before prose with the same words', (rows, row) => {
    const html = `<h1>Our boats</h1>${prose}<table>${rows}</table>${FILLER}`;
    expect(textsOf(summaryOf(html, 'skua seats', 12))).toContain(row);
  });

  test('column heads come with a row', () => {
    const html = `<table><tr><th>Boat<th>Seats<tr><td>Tern<td>12<tr><td>Skua<td>40</table>${FILLER}`;
    expect(textsOf(summaryOf(html, 'boat seats', 6))).toEqual(['Boat | Seats', 'Tern | 12']);
  });
});

describe('a budget below the first sentence', () => {
  const openingOf = (html, query, words) => textsOf(summaryOf(html, query, words));

  test('it shows the opening words, and a denial that is cut is plainly unfinished', () => {
    const html = '<p>Dogs are not allowed on the upper deck of the night ferry in winter.</p>';
    expect(openingOf(html, 'dogs ferry', 8)).toEqual(['Dogs are not allowed on the…']);
  });

  test('it shows only the subject if a condition would be lost', () => {
    const html = '<p>The mooring fee covers water and electricity at every berth unless the boat is a yacht.</p>';
    expect(openingOf(html, 'mooring fee', 8)).toEqual(['The mooring fee…']);
  });

  test('a later "but" or "when" that takes nothing back stops no cut', () => {
    const html = '<p>The mooring fee covers water and electricity at every berth but yachts come when they like.</p>';
    expect(openingOf(html, 'mooring fee', 7)).toEqual(['The mooring fee covers water and electricity…']);
  });

  test('a claim never shows without the "not" that takes it back', () => {
    const html = '<p>Many sailors say that gulls sleep while they fly. This is not true.</p>';
    for (const texts of atEveryBudget(html, 'gulls sleep', 15)) {
      expect(texts.join(' ')).toMatch(/^Many( sailors)?…$|fly\. This is not/);
    }
  });

  test('the sentence that was picked is whole before what it refers to takes words', () => {
    const html = '<p>The tower was finished in 1902. It flashes a green beam every ten seconds.</p>';
    expect(openingOf(html, 'green beam', 12)).toEqual([
      'The tower was finished…',
      'It flashes a green beam every ten seconds.',
    ]);
  });
});

test('the library refuses a model that its method would ignore', async () => {
  const structure = { structure: 'rules', model: 'mine.json' };
  await expect(outline(HARBOUR, structure)).rejects.toThrow(InputError);
  await expect(summarizePage(HARBOUR, { query: 'ferry', ...structure })).rejects.toThrow('"rules" takes no model');
  await expect(summarizePage(HARBOUR, { query: 'ferry', method: 'flat', summaryModel: 'mine.json' })).rejects.toThrow(
    '"flat" takes no model',
  );
});
