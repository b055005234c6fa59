import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../analysis/scratch.ts';

test('working arrays start as zeros, and none overlaps another', () => {
  const length = fc.oneof(fc.nat(40), fc.nat(20_000));
  const wanted = fc.array(fc.tuple(fc.constantFrom(...Object.values(scratch)), length), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(wanted, (orders) => {
      const arrays = orders.map(([make, size], i) => {
        const array = make(size);
        expect([array.length, array.some(Boolean)]).toEqual([size, false]);
        return array.fill(i + 1);
      });
      expect(arrays.findIndex((array, i) => array.some((value) => value !== i + 1))).toBe(-1);
    }),
    { seed: 1, numRuns: 30 },
  );
});
