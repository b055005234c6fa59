import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hiddenBetween } from '../../static/study/hidden-time.ts';

it('counts only the hidden time between onset and answer', () => {
  const spans = [
    { from: 200, to: 1500 },
    { from: 4000, to: 6000 },
  ];
  expect(hiddenBetween(spans, 1000, 9000)).toBe(2500);
  expect(hiddenBetween([{ from: 8000, to: Infinity }], 1000, 9000)).toBe(1000);
});

it('agrees with counting each millisecond', () => {
  const time = fc.nat(200);
  fc.assert(
    fc.property(fc.array(time), time, time, (edges, onset, length) => {
      edges.sort((a, b) => a - b);
      const spans = edges.flatMap((from, index) => (index % 2 === 0 ? { from, to: edges[index + 1] ?? Infinity } : []));
      const moments = Array.from({ length }, (_, ms) => onset + ms);
      const hidden = moments.filter((ms) => spans.some(({ from, to }) => from <= ms && ms < to));
      expect(hiddenBetween(spans, onset, onset + length)).toBe(hidden.length);
    }),
  );
});
