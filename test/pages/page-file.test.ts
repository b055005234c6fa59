import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readPageFile } from '../../files/page-files.ts';
import { writeFiles } from '../helpers/files.ts';

test.each([0, 1000, 5 * 2 ** 20])('a file of %i bytes is read whole, packed or not', async (size) => {
  const page = Buffer.alloc(size, '<p>Tide');
  const folder = writeFiles({ 'a.html': page, 'b.html.gz': gzipSync(page) });
  for (const name of ['a.html', 'b.html.gz']) {
    const { bytes, ...rest } = await readPageFile(join(folder, name));
    expect([page.equals(bytes), rest]).toEqual([true, { contentType: 'text/html' }]);
  }
});

test('a file that is missing, is a folder or is broken is named with its fault', async () => {
  const folder = writeFiles({ 'cut.html.gz': gzipSync('<p>Tide and time').subarray(0, 15) });
  await expect(readPageFile(join(folder, 'none.html'))).rejects.toThrow(/There is no file .*none\.html/);
  await expect(readPageFile(folder)).rejects.toThrow('is a folder');
  await expect(readPageFile(join(folder, 'cut.html.gz'))).rejects.toThrow(/cut\.html\.gz cannot be unpacked/);
});
