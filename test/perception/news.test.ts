import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { toOutline } from '../../analysis/outline.ts';
import { detectAreas } from '../../analysis/papers/perception/areas.ts';
import { structureByPerception } from '../../analysis/papers/perception/news.ts';
import { objectFunctions, textBlocks } from '../../analysis/papers/perception/objects.ts';
import { readPage } from '../../analysis/read/read.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import { Renderer } from '../../fetching/rendering/renderer.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { PORTAL } from '../segmentation/portal.ts';

describeInBrowser('extraction by perception', () => {
  const renderer = new Renderer();
  afterAll(() => renderer.close());
  const pageOf = async (html) => pageFromSnapshot(await renderer.render({ bytes: Buffer.from(html) }));
  const outlineOf = (page) => toOutline(page, structureByPerception(page));
  const start = ({ text }) => text.split(' ', 2).join(' ');

  it('tells objects by their function, and merges their text into areas', async () => {
    const page = await pageOf(PORTAL);
    const functions = objectFunctions(page);
    const functionOf = (name) =>
      functions[page.elements.findIndex(({ tag, attributes }) => (attributes.class ?? tag) === name)];
    expect(['menu', 'form', 'figcaption', 'p', 'side'].map(functionOf)).toEqual([
      'navigation',
      'interaction',
      'media',
      'information',
      'mixed',
    ]);
    expect(detectAreas(textBlocks(page)).map(({ blocks }) => blocks.map(({ unit }) => start(unit)))).toEqual([
      ['Harbour reopens', 'By Ann', 'The harbour', 'Divers spent'],
      ['Repairs go', 'The wall'],
      ['Weather', 'Wind from'],
    ]);
  });

  it('gives the header and the news, without byline, caption, links, form or side bar', async () => {
    const { title, lines } = outlineOf(await pageOf(PORTAL));
    expect(title).toBe('Harbour reopens after the storm');
    expect(lines.map((line) => `${line.kind} ${start(line)}`)).toEqual([
      'text The harbour',
      'text Divers spent',
      'heading Repairs go',
      'text The wall',
    ]);
  });

  it('takes text of another format between two news areas, but not after the last', async () => {
    const story = `<p>${'The council met and talked for a long time. '.repeat(8)}</p>`;
    const aside = (word) =>
      `<p style="font: 18px serif; color: #a00; margin: 200px 0">${word} words, ${'set apart in red. '.repeat(6)}</p>`;
    const { lines } = outlineOf(await pageOf(`<div>${story}${aside('Inner')}${story}</div>${aside('Outer')}`));
    expect(lines.map(start)).toEqual(['The council', 'Inner words,', 'The council']);
  });

  it('finds nothing on a page of links, and refuses a page that was not rendered', async () => {
    expect(outlineOf(await pageOf('<a href="/">Home</a>')).lines).toEqual([]);
    expect(() => outlineOf(readPage({ bytes: Buffer.from(PORTAL) }))).toThrow('rendered in Chromium');
  });

  it('renders by itself on the command line', async () => {
    const { stdout } = await skimtree(['extract', '-', '--method', 'perception'], { input: PORTAL });
    expect(stdout).toMatch(/^The harbour opened[^]*to come in\.\n$/);
  });

  it('renders by itself in a batch', async () => {
    const source = join(scratchFolder(), 'news.html');
    writeFileSync(source, PORTAL);
    const input = JSON.stringify({ id: 1, source });
    const { stdout } = await skimtree(['extract', '--batch', '-', '--method', 'perception'], { input });
    expect(JSON.parse(stdout)).toMatchObject({ id: 1, text: expect.stringMatching(/^The harbour opened/) });
  });

  it('is measured beside the default method, with and without a browser', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'news.html'), PORTAL);
    const mainText = outlineOf(await pageOf(PORTAL))
      .lines.map(({ text }) => text)
      .join('\n');
    writeFileSync(join(folder, 'gold.jsonl'), JSON.stringify({ source: 'news.html', mainText }));
    const [{ rows }] = JSON.parse((await skimtree(['evaluate', 'rendering', folder, '--no-train', '--json'])).stdout);
    expect(rows.map((row) => row[1])).toEqual(['learned', 'learned, rendered', 'perception']);
    expect(rows[2][3]).toBe(1);
  });
});
