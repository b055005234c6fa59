import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageTextOf, quotesOf } from '../../analysis/quotes.ts';
import { linkInto } from '../../presentation/text-fragment.ts';

/** The quote for the end of the last line, from `start`. A line is its text, or its text and its edits. */
function quoteOfLast(given, start = 0) {
  const lines = given.map((line, unit) => ({ unit, ...(typeof line === 'string' ? { text: line } : line) }));
  const { text } = lines.at(-1);
  const node = { kind: 'text', text: text.slice(start), line: lines.length - 1, start, end: text.length };
  return quotesOf({ sections: [node], folded: [] }, pageTextOf({ title: 'Mills', lines, clutter: [] }))[0];
}

const edit = (start, end = start) => ({ start, end });

test.each([
  [['Short one.'], { start: 'Short one.' }],
  [
    ['The well-known gate, once shut, holds the pond until the ebb.'],
    { start: 'The well-known gate, once shut,', end: 'until the ebb.' },
  ],
  [
    ['TO PUBLISH A SCOPED PACKAGE YOU need an account.', 'To publish a scoped package you pass a flag to the command.'],
    { start: 'To publish a scoped package you pass', end: 'the command.' },
  ],
  [[{ text: 'Eling | 1785 | Two pairs', edits: [edit(5, 8), edit(12, 15)] }], { start: 'Eling', end: 'Two pairs' }],
  [['Eling is old.', { text: 'Eling | 1785', edits: [edit(5, 8)] }], { start: '1785' }],
  [
    [{ text: 'It ground corn, and then rice too', edits: [edit(15), edit(33)] }],
    { start: 'It ground corn,', end: 'and then rice' },
  ],
  [[{ text: 'Eling Stoneground flour', edits: [edit(5, 6)] }], { prefix: 'Eling', start: 'Stoneground flour' }],
  [
    [{ text: 'The wheel turns for five hours a tide Sold out', edits: [edit(37, 38)] }],
    { start: 'The wheel turns for five hours', end: 'out' },
  ],
  [[{ text: 'Le moulin tourne encore ?', edits: [edit(23, 24)] }], { start: 'Le moulin tourne', end: '?' }],
  [['if a & b:\n\n    grind()'], { start: 'if a & b:', end: 'grind()' }],
  [['潮汐磨坊利用海水的涨落，蓄水于池，推动水轮。'], { start: '潮汐磨坊利用海水的涨落，', end: '推动水轮。' }],
])('the quote for %j', (lines, quote) => expect(quoteOfLast(lines)).toEqual(quote));

test('a sentence that came before, whole, is told by its neighbour', () => {
  const quote = quoteOfLast(['It is off by default.', 'Sets the well-known port. It is off by default.'], 26);
  expect(linkInto('https://a.example/#top', 'part', quote)).toBe(
    'https://a.example/#part:~:text=port.-,It%20is%20off%20by%20default.',
  );
});

test('the neighbour is that in the page, where the outline has moved a date under its heading', () => {
  const lines = ['Small mends.', { text: 'Second release', unit: 2 }, { text: 'In May', unit: 1 }, 'Small mends.'];
  expect(quoteOfLast(lines)).toEqual({ prefix: 'release', start: 'Small mends.' });
});

test('the first place in a page that matches a quote is its own, if anything tells it apart', () => {
  const line = fc
    .array(fc.constantFrom('tide', 'Tide', 'mill', 'pond'), { minLength: 1, maxLength: 9 })
    .map((words) => `${words.join(' ')}.`);
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), line, (earlier, last) => {
      const lines = [...earlier, `Mark. ${last}`];
      const { prefix, start } = quoteOfLast(lines, 6);
      const text = lines.join('\n').toLowerCase();
      const before = prefix ? `${prefix} ` : '';
      expect(text.indexOf((before + start).toLowerCase()) + before.length).toBe(text.length - last.length);
    }),
  );
  expect(() => linkInto('/', '\ud800', { start: 'a\udc00' })).not.toThrow();
});
