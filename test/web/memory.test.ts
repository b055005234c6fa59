import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { tameAllocator } from '../../server/memory.ts';
import { scratchFolder } from '../helpers/cli.ts';

const hasGlibc = Boolean(process.report.getReport().header.glibcVersionRuntime);

test('the allocator is reached where it is glibc, and left alone elsewhere', () => {
  const allocator = tameAllocator();
  allocator?.trim();
  expect(allocator !== undefined).toBe(hasGlibc);
});

test('without koffi it is left alone, in silence', () => {
  const folder = scratchFolder();
  for (const file of ['server/memory.js', 'workers/idle.js', 'workers/limits.js'])
    cpSync(packagePath(`dist/${file}`), join(folder, file));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const script = "import('./server/memory.js').then(({ tameAllocator }) => console.log(tameAllocator()))";
  const options = { cwd: folder, env: {}, encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['-e', script], options)).toBe('undefined\n');
});
