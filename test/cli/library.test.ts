import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { analyse, extract, InputError, outline, summarize } from '../../analysis/index.ts';
import { packagePath } from '../../files/package-path.ts';
import { ARTICLE } from '../pages/site.ts';

test('the example runs against the built package', () => {
  const output = execFileSync(process.execPath, [packagePath('examples/library.mjs')], { encoding: 'utf8' });
  expect(output).toContain('Keeping bees on a roof: Summer, Winter');
  expect(output).toContain('  A colony needs about twenty kilos of honey');
});

test('text, bytes and an analysis that has been through JSON give the same summary', async () => {
  const options = { query: 'wheel', words: 100 };
  const expected = await summarize(ARTICLE, options);
  const bytes = new TextEncoder().encode(ARTICLE);
  for (const page of [bytes, bytes.buffer, JSON.parse(JSON.stringify(await analyse(ARTICLE)))]) {
    expect(await summarize(page, options)).toEqual(expected);
  }
  expect(expected.sections.map(({ text }) => text)).toContain('The wheel');
});

test('a string is not decoded again by its meta tag', async () => {
  expect((await extract('<meta charset="windows-1251"><p>Мельница стоит у моря.</p>')).text).toBe(
    'Мельница стоит у моря.',
  );
});

test.each([
  () => outline('https://mills.example/a'),
  () => outline(undefined),
  () => outline(Buffer.from('GIF89a')),
  () => outline(ARTICLE, { structure: 'magic' }),
  () => summarize(ARTICLE),
])('%s is an InputError', async (call) => {
  await expect(call()).rejects.toThrow(InputError);
});
