import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { termsOf } from '../../analysis/text/tokens.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function heapMb() {
  collectGarbage();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

test('a known word keeps neither its text nor its own endless tail in memory', () => {
  const before = heapMb();
  for (let page = 0; page < 30; page++) termsOf(`gezeitenmuehle${page} ${page}${'acgt'.repeat(250_000)}`, 'de');
  expect(heapMb() - before).toBeLessThan(10);
});
