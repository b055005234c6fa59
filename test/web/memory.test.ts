import { expect, test } from 'vitest';
import { tameAllocator } from '../../server/memory.ts';

const hasGlibc = Boolean(process.report.getReport().header.glibcVersionRuntime);

test('the allocator is reached where it is glibc, and left alone elsewhere', async () => {
  const allocator = await tameAllocator();
  allocator?.trim();
  expect(allocator !== undefined).toBe(hasGlibc);
});
