import { expect, test } from 'vitest';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { serve } from '../helpers/server.ts';
import { warcRecord } from '../helpers/warc.ts';
import { reply, startSite } from '../pages/site.ts';
import { freshCollection } from './helpers.ts';

const TEXT = 'Oak boards hold back the surge.';
const tagged = (word) => `<meta name="robots" content="${word}">${pageOf('Weir', TEXT)}`;

test.each([
  ['noarchive in a tag', tagged('noarchive')],
  ['noarchive in a header', reply(pageOf('Weir', TEXT), { 'x-robots-tag': 'noarchive' })],
  ['noarchive of plain text', reply(`Weir\n\n${TEXT}`, { 'content-type': 'text/plain', 'x-robots-tag': 'noarchive' })],
  ['nosnippet', tagged('nosnippet')],
])('a crawled page with %s is found, and no copy of it is shown', async (_name, weir) => {
  const site = await startSite({ '/': pageOf('Mill', '<a href="weir">More</a>'), '/weir': weir });
  const { get, json, html, data } = await serve([]);
  await freshCollection(data).index(site.url);
  const url = `${site.url}/weir`;
  expect((await json('/search?q=!c+weir&format=json')).results).toMatchObject([{ url }]);

  const copies = `/collections/c/${encodeURIComponent(site.host)}`;
  const copy = await get(`${copies}/weir`);
  expect([copy.status, copy.headers.get('location')]).toEqual([302, url]);
  expect((await get(`${copies}/`)).status).toBe(200);
  for (const address of [url, `${copies}/weir`])
    expect((await get(`/read?${new URLSearchParams({ url: address })}`)).status).toBe(403);
  const reader = await html((await html('/search?q=!c+weir'))('a[href^="/reader"]').attr('href'));
  expect(reader('main').text()).not.toContain(TEXT);
  expect(reader('main a').attr('href')).toBe(url);
});

test("an archived page that says noarchive leads to the web, while a folder's own page opens", async () => {
  const { get, data } = await serve([]);
  const capture = warcRecord('https://mills.example/weir', tagged('noarchive'));
  await freshCollection(data).index(writeFiles({ 'own.html': tagged('noarchive'), 'web.warc': capture }));
  expect((await get('/collections/c/mills.example/weir')).headers.get('location')).toBe('https://mills.example/weir');
  expect(await (await get('/collections/c/own.html')).text()).toContain(TEXT);
});
