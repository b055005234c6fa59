import { expect, test } from 'vitest';
import { serve } from '../helpers/server.ts';
import { longArticle } from './pages.ts';

async function readerOf(page, settings = {}) {
  const server = await serve([page], settings);
  const link = (await server.html('/search?q=tide+mill&summaries=0'))('.to-reader').attr('href');
  return { ...server, link };
}

test('it shows the main content in folding sections, with contents, marks and the summary', async () => {
  const { html, link } = await readerOf({ html: longArticle() });
  const $ = await html(link);
  const headings = ['History', 'The pond', 'The wheel', 'Working hours', 'Decline', 'Visiting'];
  expect(
    $('article > details[open] > summary h2')
      .map((_, heading) => $(heading).text())
      .get(),
  ).toEqual(headings);
  expect(
    $('.contents a')
      .map((_, entry) => $(entry.attribs.href).text())
      .get(),
  ).toEqual(headings);
  expect($('article').text()).toContain('ask before you travel');
  expect($('article mark').first().text()).toMatch(/^tide/);
  const sentences = $('.summary p a').get();
  expect(sentences.length).toBeGreaterThan(2);
  for (const sentence of sentences)
    expect($(`.picked${sentence.attribs.href}`).text()).toBe($(sentence).text().replaceAll('…', ''));
});

test('lists, tables, code and subsections keep their shape, and data-nosnippet is left out', async () => {
  const extra = `<h3>Steps</h3><ol><li>Close the gate at high water.</li><li>Wait for the sea to fall.</li></ol>
    <table><tr><th>Mill</th><th>Built</th><th>Stones</th></tr><tr><td>Old | new</td><td></td><td>Two tide pairs</td></tr></table>
    <pre>open(gate)\n  grind()</pre><p data-nosnippet>The key lies under the millstone by the door.</p>`;
  const { html, link } = await readerOf({ html: longArticle({ extra }) });
  const $ = await html(link);
  const section = $('article > details > details');
  const textsOf = (selector) =>
    section
      .find(selector)
      .map((_, element) => $(element).text())
      .get();
  expect(textsOf('li[value=2]')).toEqual(['Wait for the sea to fall.']);
  expect(textsOf('th')).toEqual(['Mill', 'Built', 'Stones']);
  expect(textsOf('td')).toEqual(['Old | new', '', 'Two tide pairs']);
  expect(textsOf('pre')).toEqual(['open(gate)\n  grind()']);
  expect($.text()).not.toContain('millstone');
});

test.each([
  ['noarchive', { html: longArticle({ head: '<meta name="robots" content="noarchive">' }) }],
  ['nosnippet', { html: longArticle({ head: '<meta name="robots" content="nosnippet">' }) }],
  [
    'a header',
    {
      handler: (_, response) =>
        response.writeHead(200, { 'content-type': 'text/html', 'x-robots-tag': 'noarchive' }).end(longArticle()),
    },
  ],
])('it honours %s, and links to the page instead', async (_, page) => {
  const { get, link, web } = await readerOf(page);
  const response = await get(link);
  const text = await response.text();
  expect(response.status).toBe(403);
  expect(text).toContain(`href="${web.urls[0]}"`);
  expect(text).not.toContain('monastery');
});

test('only an address that the server listed is read', async () => {
  const { get, link, web } = await readerOf({});
  const unsigned = link.replace(/&sig=.*/, '');
  const others = [
    unsigned,
    `${unsigned}&sig=é`,
    link.replace('page-1', 'page-1%3Fother'),
    `${link}&url=${web.urls[0]}x`,
  ];
  for (const address of others.flatMap((other) => [other, other.replace('/reader', '/summary')])) {
    expect((await get(address)).status).toBe(403);
  }
  expect(web.fetched).toEqual([]);
});

test('a link outlasts a restart, but is void on another server', async () => {
  const { link, data } = await readerOf({});
  expect((await (await serve([], { data })).get(link)).status).toBe(200);
  expect((await (await serve([])).get(link)).status).toBe(403);
});

test('its first link skips to the text, whose own links are absolute and safe', async () => {
  const extra = `<p>The miller keeps <a href="/log?a=1&amp;b=2">a log of every tide</a> in the loft above the stones, and
    visitors who ask for it may <a href="javascript:steal()">read it</a> on any day when the mill is open.</p>`;
  const { html, link } = await readerOf({ html: longArticle({ extra }) });
  const $ = await html(link);
  expect($($('a').first().attr('href')).is('article[tabindex]')).toBe(true);
  const links = $('article a').get();
  expect(links.map((one) => $(one).text())).toEqual(['a log of every tide']);
  expect(links[0].attribs.href).toMatch(/^http:\/\/[^/]+\/log\?a=1&b=2$/);
});

test('JSON that a page keeps in a box for its scripts is not shown, but a listing of JSON is', async () => {
  const [state, listing] = ['Kept', 'Listed'].map((name) =>
    JSON.stringify({ mills: Array.from({ length: 12 }, (_, id) => ({ id, name })) }),
  );
  const extra = `<div class="widget">${state}</div><pre>${listing}</pre><p>The list holds every tide mill that still works.</p>`;
  const { html, link } = await readerOf({ html: longArticle({ extra }) });
  const text = (await html(link))('article').text();
  expect(text).toContain(listing);
  expect(text).not.toContain('Kept');
});
