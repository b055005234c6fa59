import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { requireChromium } from '../../fetching/rendering/find-chromium.ts';
import { startSkimtree } from '../../server/start.ts';
import { parseSettings } from '../../settings/load.ts';
import { htmlFilesIn } from '../html-files.ts';
import type { Row } from '../measure.ts';

const LINKS = 500;
const PAGES = 72;
/** A page loads and runs nothing, so the browser stays on loopback. */
const POLICY = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'";
const HIGHLIGHT =
  '<style>::target-text { background: #f0f !important } * { scroll-behavior: auto !important; animation: none !important }</style>';

/** As a reader would. What is fixed and holds most of the text is no banner, but the page's frame. */
const CLOSE_BANNERS = `for (const element of document.querySelectorAll('body *')) {
  const floats = /fixed|sticky/.test(getComputedStyle(element).position);
  if (floats && element.innerText?.length < document.body.innerText.length / 2) element.style.visibility = 'hidden';
}`;

interface Link {
  href: string;
  sentence: string;
}

/** Follows sentences' links from real results pages in Chromium, and reads off the screen what it highlights. */
export async function run(folder?: string): Promise<Row[]> {
  const files = evenly(await htmlFilesIn(folder), PAGES);
  const pages = files.map((file) => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file)));
  let listed = 0;
  const web = createServer(({ url = '' }, response) => {
    const page = pages[Number(url.slice(1))];
    if (url.startsWith('/search'))
      return void response.end(JSON.stringify({ results: [{ url: `${site}/${listed}` }] }));
    if (!page) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY });
    response.end(page + HIGHLIGHT);
  }).listen(0, '127.0.0.1');
  await once(web, 'listening');
  const site: string = `http://127.0.0.1:${(web.address() as AddressInfo).port}`;
  const data = mkdtempSync(join(tmpdir(), 'skimtree-bench-'));
  const settings = { providers: [`searxng=${site}`], allowHosts: ['127.0.0.1'], sampleCollection: false };
  const server = await startSkimtree(parseSettings({ ...settings, port: 0, data, workers: 1 }));
  const browser = await chromium.launch({
    executablePath: requireChromium(),
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  try {
    const all: Link[] = [];
    for (; listed < pages.length; listed++) {
      const query = /<title[^>]*>([^<]+)/i.exec(String(pages[listed]))?.[1].match(/\p{L}+/gu) ?? ['page'];
      const $ = load(await (await fetch(`${server.url}/search?q=${query.slice(0, 4).join('+')}`)).text());
      // The heads of a table's columns are not part of its row.
      $('.label').remove();
      for (const link of $('.tree p:not(.lone) > a')) all.push({ href: link.attribs.href, sentence: $(link).text() });
    }
    const links = evenly(all, LINKS);
    const tab = await browser.newPage({ viewport: { width: 900, height: 600 } });
    const counts = { landed: 0, hidden: 0, missed: 0 };
    for (const link of links) {
      const outcome = (await lands(tab, link)) ? 'landed' : (await isHidden(tab, link)) ? 'hidden' : 'missed';
      counts[outcome]++;
      const file = files[Number(new URL(link.href).pathname.slice(1))];
      if (outcome !== 'landed') console.error(`${outcome}: ${file} ${JSON.stringify(link)}`);
    }
    const share = (count: number): string =>
      `${count} of ${links.length} (${((100 * count) / links.length).toFixed(1)}%)`;
    return [
      { work: `Sentence links from ${pages.length} pages that land on their sentence`, result: share(counts.landed) },
      { work: 'The page hides or covers the sentence', result: share(counts.hidden) },
      { work: 'The sentence is on show, and its link misses', result: share(counts.missed) },
    ];
  } finally {
    await Promise.all([browser.close(), server.close()]);
    web.close();
    rmSync(data, { recursive: true });
  }
}

function evenly<T>(all: T[], count: number): T[] {
  const length = Math.min(count, all.length);
  return Array.from({ length }, (_, at) => all[Math.floor((at * all.length) / length)]);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{Script=Han}|\p{L}+|\p{N}+/gu) ?? [];

/** Whether nine in ten of a text's words are in another. Numbers pass, as they may be footnotes' marks. */
function isWithin(text: string, other: string): boolean {
  const [words, letters] = [wordsOf(text), wordsOf(other).join('')];
  return words.filter((word) => letters.includes(word) || /^\d+$/.test(word)).length >= 0.9 * words.length;
}

/** The highlight must be words of the sentence, in a block that holds the whole sentence, and not before its anchor. */
async function lands(tab: Page, { href, sentence }: Link): Promise<boolean> {
  const anchor = decodeURIComponent(/#(.*?)(:~:|$)/.exec(href)?.[1] ?? '');
  // Chromium searches once the page has been laid out, and then scrolls.
  const showsAfter = async (ms: number): Promise<boolean> => {
    await tab.waitForTimeout(ms);
    const [words = '', block = ''] = await highlighted(tab, anchor);
    return words.trim() !== '' && isWithin(words, sentence) && isWithin(sentence, block);
  };
  // The last link's page is often this one's too, and then need not be loaded again.
  await tab.goto(href);
  if ((await showsAfter(50)) || (await showsAfter(300))) return true;
  await tab.goto('about:blank');
  await tab.goto(href);
  for (const ms of [300, 1500]) {
    await tab.evaluate(CLOSE_BANNERS);
    if (await showsAfter(ms)) return true;
  }
  return false;
}

/** The highlighted words and the text of their block. No script can ask for them, so they are found by their colour. */
async function highlighted(tab: Page, anchor: string): Promise<string[]> {
  const { data, width } = PNG.sync.read(await tab.screenshot());
  const marked: number[] = [];
  for (let at = 0; at < data.length; at += 4) if (data.readUInt32BE(at) === 0xff00ffff) marked.push(at / 4);
  if (marked.length === 0) return [];
  const [first, last] = [marked[0], marked.at(-1)!].map((at) => [at % width, Math.floor(at / width)]);
  return tab.evaluate(`{
    const range = document.caretRangeFromPoint(${first[0] + 1}, ${first[1] + 3});
    const end = document.caretRangeFromPoint(${last[0] - 1}, ${last[1] - 3});
    range.setEnd(end.startContainer, end.startOffset);
    const anchor = document.getElementById(${JSON.stringify(anchor)});
    const inside = range.commonAncestorContainer;
    const element = inside.closest ? inside : inside.parentElement;
    const block = element.closest('tr') ?? element.closest('p, li, pre, dd, dt, div, body');
    anchor && range.comparePoint(anchor, 0) > 0 ? [] : [range.toString(), block.textContent];
  }`);
}

/** Whether the page has the sentence's opening words, but shows them nowhere, as in an accordion that is closed. */
function isHidden(tab: Page, { sentence }: Link): Promise<boolean> {
  return tab.evaluate(`{
    const lettersOf = (text) => text.toLowerCase().replace(/[^\\p{L}\\p{N}]/gu, '');
    const opening = lettersOf(${JSON.stringify(sentence)}).slice(0, 30);
    const holds = (element) => !element.matches('script, style') && lettersOf(element.textContent).includes(opening);
    const innermost = (element) => {
      const inner = [...element.children].filter(holds);
      return inner.length > 0 ? inner.flatMap(innermost) : [element];
    };
    const shows = (element) => {
      element.scrollIntoView({ block: 'center' });
      const [box] = element.getClientRects();
      return box && element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    };
    holds(document.body) && !innermost(document.body).some(shows);
  }`);
}
