import { expect, test } from 'vitest';
import { explainsItself } from '../../cli/messages.ts';
import { PoolError } from '../../workers/pool-error.ts';

test('work that runs out of time is told in a line, and a crash keeps its stack', () => {
  expect(explainsItself(new PoolError('time', 'The work took more than 20 s.'))).toBe(true);
  expect(explainsItself(new PoolError('crash', 'The thread ended.'))).toBe(false);
});
