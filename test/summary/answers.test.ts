import { describe, expect, test } from 'vitest';
import { InputError, outline, summarize } from '../../analysis/index.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { explain } from '../../analysis/summary/summarize.ts';
import { FILLER, HARBOUR, atEveryBudget, outlineOf, summaryOf, textsOf } from './pages.ts';

describe('threads', () => {
  const query = 'outboard motor stalls idle';
  const problem = 'My outboard motor stalls at idle whenever the water is cold.';
  const answer = 'Clean the pilot jet, because old fuel leaves gum in there.';
  const later = '<p>Fresh petrol each spring saves you that trouble.</p>';
  const asked = `<p>${problem} How do I keep the outboard motor running at idle?</p>`;
  const firstOf = (html) =>
    explain(prepare(outlineOf(html)), { query, words: 12 }).find(({ role }) => role === 'sentence');

  test.each([
    ['answers under a heading', `${asked}<h2>2 Answers</h2><p>${answer}</p>${later}`],
    [
      'posts between bylines',
      `${asked}<nav>Ingrid, 3 May 2021</nav><p>${answer}</p><nav>Olav, 4 May 2021</nav>${later}`,
    ],
    ['bylines in the content', `${asked}<p>Ingrid 2 days ago</p><p>${answer}</p><p>Olav 1 day ago</p>${later}`],
    ['a plea', `<p>${problem} Any advice is welcome.</p><nav>Reply</nav><p>${answer}</p><nav>Reply</nav>`],
  ])('the answer comes before the question: %s', (_name, thread) => {
    const html = `<h1>Outboard motor stalls</h1>${thread}`;
    expect(firstOf(html).text).toBe(answer);
    expect(textsOf(summaryOf(html, query, 280))).toContain(problem);
  });

  test.each([
    ['nobody has answered', `${asked}<h2>0 Answers</h2><nav>Reply</nav>`],
    ['it is an article', `${asked}<h2>The jet in 2021</h2><p>${answer}</p>${FILLER}`],
  ])('the opening keeps its place if %s', (_name, html) => expect(firstOf(html).text).toMatch(/outboard motor/));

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

  test('it shows the opening words, denial and all', () => {
    const html = '<p>Dogs are not allowed on the upper deck of the night ferry in winter.</p>';
    expect(openingOf(html, 'dogs ferry', 8)).toEqual(['Dogs are not allowed on the upper deck…']);
  });

  test('it shows only the subject if a condition would be lost', () => {
    const html = '<p>The mooring fee covers water and electricity at every berth unless the boat is a yacht.</p>';
    expect(openingOf(html, 'mooring fee', 8)).toEqual(['The mooring fee…']);
  });

  test('a claim never shows without the "not" that takes it back', () => {
    const html = '<p>Many sailors say that gulls sleep while they fly. This is not true.</p>';
    for (const texts of atEveryBudget(html, 'gulls sleep', 15)) {
      expect(texts.join(' ')).toMatch(/^Many( sailors)?…$|fly\. This is not/);
    }
  });

  test('what a sentence refers to is followed by its start', () => {
    const html = '<p>The tower was finished in 1902. It flashes a green beam every ten seconds.</p>';
    expect(openingOf(html, 'green beam', 11)).toEqual(['The tower was finished in 1902.', 'It flashes a green beam…']);
  });
});

test('the library refuses a model that its method would ignore', async () => {
  const structure = { structure: 'rules', model: 'mine.json' };
  await expect(outline(HARBOUR, structure)).rejects.toThrow(InputError);
  await expect(summarize(HARBOUR, { query: 'ferry', ...structure })).rejects.toThrow('"rules" takes no model');
  await expect(summarize(HARBOUR, { query: 'ferry', method: 'flat', summaryModel: 'mine.json' })).rejects.toThrow(
    '"flat" takes no model',
  );
});
