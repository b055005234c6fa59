import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { RenderError } from '../../fetching/problems.ts';
import { findChromium } from '../../fetching/rendering/find-chromium.ts';
import { segmentsOrReason } from '../../server/inspector/segments.ts';
import { readLabelledSet } from '../../training/labels/labelled-pages.ts';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { article } from '../helpers/providers.ts';
import { serve } from '../helpers/server.ts';
import { coloured, shopPage, textsOf } from './page.ts';

async function inspectorOf(html, settings = {}) {
  const server = await serve([{ html }], settings);
  const reader = (await server.html('/search?q=harbour+town&summaries=0'))('.to-reader').attr('href');
  return { ...server, link: reader.replace('/reader', '/inspect') };
}

function savedPage(html) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'mills.html'), html);
  return { folder, file: join(folder, 'mills.html') };
}

test('a result shows its clutter, headings and sentences with their reasons, and its themes', async () => {
  const { get, link } = await inspectorOf(shopPage());
  const html = await (await get(link)).text();
  expect(textsOf(html, '.run.clutter .line')).toEqual(['Home', 'Shop', 'Basket', 'Contact']);
  expect(textsOf(html, '.run.heading .line')).toEqual(['History', 'Uses']);
  expect(textsOf(html, '.run.heading .score').map(Number)).toEqual(Array(2).fill(expect.closeTo(0.8, 0)));
  expect(textsOf(html, '.run.heading .reason').length).toBeGreaterThan(2);
  expect(textsOf(html, '.pick:has(mark) .picked')).toEqual([expect.stringContaining('comes from a harbour town')]);
  expect(textsOf(html, '.pick:has(mark) .reason')[0]).toMatch(/\w [+−]\d\.\d\d$/);
  expect(textsOf(html, '#themes .entry')[0]).toMatch(/mill/);
});

test('only a listed page that allows a copy is inspected', async () => {
  const { get, link, web } = await inspectorOf(shopPage('<meta name="robots" content="noarchive">'));
  for (const path of [link, link.replace('/inspect', '/inspect/segments')]) {
    expect((await get(path.replace('page-1', 'page-2'))).status).toBe(403);
    expect(await (await get(path)).text()).toContain('no copy of this page');
  }
  expect(web.fetched).not.toContain('/page-2');
});

test('without Chromium the file says how to get segments, and has the rest', async () => {
  const { folder, file } = savedPage(shopPage('<link rel="stylesheet" href="a.css"><img src="notes.txt">'));
  writeFileSync(join(folder, 'a.css'), 'h1 { color: teal }');
  writeFileSync(join(folder, 'notes.txt'), 'private notes');
  const { stdout, code } = await skimtree(['inspect', file], { env: { PATH: '', SKIMTREE_CHROMIUM: '' } });
  expect(code).toBe(0);
  expect(textsOf(stdout, '.run.heading .line')).toEqual(['History', 'Uses']);
  expect(stdout).toContain('color: teal');
  expect(stdout).not.toContain(Buffer.from('private notes').toString('base64'));
  expect(stdout).not.toContain(folder);
  // Chromium is also looked for outside the PATH, where this machine may have one.
  const expected = findChromium(undefined, {}) ? 'vips' : 'apt install chromium';
  expect(textsOf(stdout, '#drawn')[0]).toContain(expected);

  const failing = () => Promise.reject(new RenderError('It <hung>.'));
  expect(await segmentsOrReason(process.execPath, true, failing)).toContain('It &lt;hung&gt;.');
  expect((await skimtree(['inspect', file, '--out', file])).stderr).toContain('is the page itself');
  expect((await skimtree(['inspect', file, '--segments', 'vips,x'])).stderr).toContain('no segmentation method "x"');
});

describeInBrowser('in a browser', () => {
  test('the frame is coloured, follows the tree, runs and loads nothing; segments come on request', async () => {
    const asked = [];
    const other = await startServer((request, response) => {
      asked.push(request.headers['user-agent']);
      response.writeHead(404).end();
    });
    onTestFinished(other.close);
    const outside = `<img src="${other.url}/a.png"><style>h1 { background: image-set("${other.url}/b.png" 1x) }</style>`;
    const { url, link } = await inspectorOf(shopPage(outside));
    const page = await openPage();
    await page.goto(url + link);
    expect(await coloured(page, 'clutter')).toEqual(['Home', 'Shop', 'Basket', 'Contact']);
    expect(await coloured(page, 'picked')).toContain('The first record of tide mills comes from a harbour town.');
    await page.click('.run.heading:has-text("Uses") button');
    expect(await coloured(page, 'selected')).toEqual(['Uses']);
    await page.frameLocator('iframe').getByText('Basket').click({ force: true });
    expect(await page.textContent('[aria-current] .line')).toBe('Basket');
    expect(await page.frames()[1].title()).toBe('All about tide mills');

    await page.selectOption('[name=right]', 'baseline');
    await page.click('text=Compare');
    await page.waitForSelector('figcaption:text("1 segment")');
    expect(await page.locator('.drawings figure').count()).toBe(2);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await axeViolations(page)).toEqual([]);
    }
    expect(asked.filter((agent) => !/skimtree/i.test(agent))).toEqual([]);
  });

  test('a page that a script builds is inspected as rendered, by the server and from its URL', async () => {
    const body = JSON.stringify(article('tide mills'));
    const html = `<!doctype html><title>App</title><div id="root"></div><noscript>Please enable JavaScript.</noscript>
      <script>document.getElementById('root').innerHTML = ${body}</script>`;
    const { get, link, web } = await inspectorOf(html, { render: true });
    const { stdout } = await skimtree(['inspect', web.urls[0], '--render', '--no-segments']);
    for (const inspection of [stdout, await (await get(link)).text()]) {
      expect(textsOf(inspection, '.run.heading .line')).toEqual(['History', 'Uses']);
    }
    expect(textsOf(stdout, 'a[download]')).toEqual(['Download the page']);
  });

  test('the file stands alone, and its editor hands over labels for the page', async () => {
    const { folder, file } = savedPage(shopPage());
    const out = join(folder, 'inspection.html');
    expect(await skimtree(['inspect', file, '-q', 'teaching', '--out', out])).toMatchObject({ code: 0 });
    const page = await openPage({ viewport: { width: 380, height: 760 } });
    await page.goto(pathToFileURL(out).href);
    expect(await coloured(page, 'heading')).toEqual(['All about tide mills', 'History', 'Uses']);
    expect(await page.locator('.drawings figcaption').allTextContents()).toEqual(
      [/^learned/, /^vips/].map((name) => expect.stringMatching(name)),
    );
    expect(await axeViolations(page)).toEqual([]);

    await page.click('text=Correct the outline');
    await page.click('[role=option]:has-text("Uses")');
    await page.keyboard.press('2');
    expect(await axeViolations(page)).toEqual([]);
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('s')]);
    await download.saveAs(join(folder, download.suggestedFilename()));
    const [{ path, labels }] = await readLabelledSet(join(folder, download.suggestedFilename()));
    expect(readFileSync(path, 'utf8')).toBe(shopPage());
    expect(labels.flatMap(({ level }) => level ?? [])).toEqual([1, 2]);
    expect(page.problems).toEqual([]);
  });
});
