import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inOrder } from '../../workers/in-order.ts';

test('results come in order up to the first fault, and all work has stopped by the end', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ ms: fc.nat(2), fails: fc.nat(9).map((roll) => roll === 0) }), { maxLength: 12 }),
      fc.integer({ min: 1, max: 4 }),
      async (items, width) => {
        const delivered = [];
        let running = 0;
        let busiest = 0;
        async function work([index, { ms, fails }]) {
          busiest = Math.max(busiest, ++running);
          await sleep(ms);
          running--;
          if (fails) throw index;
          return index;
        }
        const thrown = await inOrder(items.entries(), width, work, (index) => delivered.push(index)).catch((at) => at);
        const first = items.findIndex(({ fails }) => fails);
        expect(thrown ?? -1).toBe(first);
        expect(delivered).toEqual([...items.keys()].slice(0, thrown));
        expect(running).toBe(0);
        expect(busiest).toBeLessThanOrEqual(width);
      },
    ),
    { numRuns: 40 },
  ));
