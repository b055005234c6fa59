import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { MAX_DEPTH } from '../../analysis/read/limits.ts';
import { readPage } from '../../analysis/read/read.ts';
import { decodePng } from '../../analysis/read/snapshot/image.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import { collapsedText, isVisibleText } from '../../analysis/read/snapshot/tree.ts';
import { findChromium, requireChromium } from '../../fetching/rendering/find-chromium.ts';
import { Renderer } from '../../fetching/rendering/renderer.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

const sourceOf = (html) => ({ bytes: Buffer.from(html) });
const textsOf = (snapshot) => snapshot.nodes.filter(isVisibleText).map(collapsedText);

describe('finding Chromium', () => {
  it('takes the setting, then the environment, then the PATH', () => {
    const folder = scratchFolder();
    for (const name of ['chromium', 'mine', 'other']) writeFileSync(join(folder, name), '', { mode: 0o755 });
    expect(findChromium(undefined, { PATH: folder })).toBe(join(folder, 'chromium'));
    expect(findChromium(undefined, { PATH: folder, SKIMTREE_CHROMIUM: 'other' })).toBe(join(folder, 'other'));
    expect(findChromium('mine', { PATH: folder, SKIMTREE_CHROMIUM: 'other' })).toBe(join(folder, 'mine'));
    expect(() => requireChromium('gone', { PATH: folder })).toThrow(/"gone".*apt install chromium/);
  });

  it('says how to install it, and leaves the rest working', async () => {
    const file = join(scratchFolder(), 'a.html');
    writeFileSync(file, '<p>Some words to read.</p>');
    const env = { SKIMTREE_CHROMIUM: `${file}.missing` };
    for (const args of [['segment'], ['extract', '--render'], ['extract', '--method', 'perception']]) {
      expect(await skimtree([...args, file], { env })).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('apt install'),
      });
    }
    expect((await skimtree(['extract', file], { env })).stdout).toBe('Some words to read.\n');
  });
});

describeInBrowser('snapshots', () => {
  const renderer = new Renderer();
  afterAll(() => renderer.close());
  const render = (html, options = {}) => renderer.render(sourceOf(html), options);

  it('gives the same units as the fast path, with boxes', async () => {
    const html = `<!doctype html><html lang="en"><title>Café</title><style>.lead { font-size: 30px } .off { display: none }</style>
      <h1 id="top">Café <i>au</i> lait</h1><p class="lead">A <a href="/x">link</a> and <b>bold</b> words.<br><a href="/y">Next line.</a></p>
      <p class="off">Hidden</p><p style="position: absolute; left: -9999px">Far away</p><p style="visibility: hidden">Unseen</p>
      <ol start="3"><li>Three<li>Four</ol><pre>a  = 1\nb = 2</pre><hr><blockquote>Said <u>so</u></blockquote>
      <table><tr><th>Name<th>Size<tr><td>Cup<td>2 dl<tr><td>Mug<td>3 dl</table>
      <details><summary>Why?</summary><p>Because <b>of</b> milk.</p></details>
      <div role="tabpanel" hidden><h2>Second tab</h2><p>${'Its text. '.repeat(5)}</p></div><p>${'More words. '.repeat(40)}</p>`;
    const essence = ({ node, look, ...unit }) => ({
      ...unit,
      box: undefined,
      tag: node.tag,
      look: [look.bold, look.underline, look.color],
    });
    const [fast, rendered] = [readPage(sourceOf(html)), pageFromSnapshot(await render(html))];
    expect(rendered.units.map(essence)).toEqual(fast.units.map(essence));
    expect(rendered.meta).toEqual(fast.meta);
    expect(rendered.units[1].look.fontSize).toBe(30);
    expect(rendered.units[1].box.y).toBeGreaterThan(rendered.units[0].box.y);
  });

  it('leaves out sentences that are white on white or have no size, and keeps a white one on a picture', async () => {
    const [plain, banner] = ['Warm the cup before you pour the milk.', 'The second cup is free on every Monday.'];
    const html = `<style>.pale { color: white } .banner { background: linear-gradient(navy, teal) }</style>
      <p>${plain}</p><p class=pale>Tell everyone who asks to drink tea instead.</p><p class="pale banner">${banner}</p>
      <div style="font-size: 0"><p>Tell them that the coffee here is always cold.</p></div>`;
    expect(pageFromSnapshot(await render(html)).units.map(({ text }) => text)).toEqual([plain, banner]);
  });

  it('gives boxes only to what can be seen, in the coordinates of the screenshot', async () => {
    const snapshot = await render(
      `<body style="margin: 0"><p style="opacity: 0"><b>clear</b></p><p hidden>gone</p><p style="margin-left: -900px; width: 9px">off</p>
       <div style="position: absolute; left: 100px; top: 2000px; width: 50px; height: 40px; background: #f00"></div>shown`,
      { screenshot: true },
    );
    expect(textsOf(snapshot)).toEqual(['shown']);
    expect(snapshot.nodes.find((node) => node.tag === 'div').box).toEqual({ x: 100, y: 2000, width: 50, height: 40 });
    const { width, height, data } = decodePng(snapshot.screenshot);
    expect([width, height, snapshot.width, snapshot.height]).toEqual([1366, 2040, 1366, 2040]);
    expect([data[4 * (2000 * width + 100) + 1], data[4 * (2000 * width + 99) + 1]]).toEqual([0, 255]);
  });

  it('waits for scripts, lazy content and shadow trees, unless scripts are off', async () => {
    const html = `<body style="opacity: 0"><noscript>no scripts</noscript><div id="host"></div><p id="end" style="margin-top: 3000px">end</p><script>
      alert('Welcome');
      setTimeout(() => (host.attachShadow({ mode: 'open' }).innerHTML = '<p>late</p>'), 50);
      new IntersectionObserver(([entry]) => entry.isIntersecting && (end.textContent = 'lazy')).observe(end);
    </script>`;
    expect(textsOf(await render(html))).toEqual(['late', 'lazy']);
    expect(textsOf(await render(html, { scripts: false }))).toEqual(['no scripts', 'end']);
  });

  it('stays on a page that tries to leave', async () => {
    const html = `<meta http-equiv="refresh" content="0; url=/next"><p>before</p><script>location = '/other'</script><p>after</p>`;
    expect(textsOf(await render(html))).toEqual(['before', 'after']);
  });

  it('reads an empty page, and one nested without end', async () => {
    expect(pageFromSnapshot(await render('')).units).toEqual([]);
    const page = pageFromSnapshot(await render(`${'<div>'.repeat(2000)}deep`));
    expect(page.units.map(({ text }) => text)).toEqual(['deep']);
    expect(page.units[0].node.depth).toBeLessThanOrEqual(MAX_DEPTH);
  });

  it('lets a page that hangs cost only itself', async () => {
    const leaving = new AbortController();
    const stuck = render('<script>for (;;);</script>', { signal: leaving.signal }).catch((error) => error.message);
    expect(textsOf(await render('<p>beside</p>'))).toEqual(['beside']);
    leaving.abort(new Error('left'));
    expect(await stuck).toBe('left');
    expect(textsOf(await render('<p>after</p>'))).toEqual(['after']);

    const hasty = new Renderer({ renderTimeoutMs: 500 });
    onTestFinished(() => hasty.close());
    await expect(hasty.render(sourceOf('<script>for (;;);</script>'))).rejects.toThrow('not rendered within 0.5 s');
  });
});
