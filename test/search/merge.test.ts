import fc from 'fast-check';
import { expect, test } from 'vitest';
import { merge, pageKey } from '../../search/merge.ts';
import { readOperators } from '../../search/operators.ts';
import { isOnSite } from '../../search/sites.ts';

const list = (provider, ...urls) => ({ provider, hits: urls.map((url) => ({ url, title: provider, snippet: '' })) });
const [a, b, c] = ['https://a.example/', 'https://b.example/', 'https://news.c.example/'];
const urlsOf = (results) => results.map(({ url }) => url);

test('agreement comes first, then the providers take turns', () => {
  expect(merge([list('one', a, c), list('two', b, c)])).toMatchObject([
    { url: c, providers: ['one', 'two'], positions: [2, 2], score: 2 / 62 },
    { url: a, score: 1 / 61 },
    { url: b },
  ]);
});

test.each([
  ['https://a.example/x', 'http://WWW.a.example:80/x/#part'],
  ['https://a.example/x?p=1&q=2', 'https://a.example/x?q=2&utm_source=feed&p=1'],
  ['https://a.example/Caf%c3%a9_%28bar%29', 'https://a.example/Café_(bar)'],
  ['https://a.example', 'https://a.example/index.html'],
])('%s and %s are one page, shown with the better-placed link', (first, second) => {
  expect(urlsOf(merge([list('one', b, first), list('two', second)]))).toEqual([second, b]);
});

test.each([
  ['https://a.example/x', 'https://a.example/X'],
  ['https://a.example/?id=1', 'https://a.example/?id=2'],
  ['https://a.example/#/one', 'https://a.example/#/two'],
  ['https://a.example/x%2Fy', 'https://a.example/x/y'],
  ['https://a.example:8443/', 'https://a.example/'],
])('%s and %s are two pages', (first, second) => {
  expect(pageKey(first)).not.toBe(pageKey(second));
});

test('the longest snippet stays, unless it only repeats the title', () => {
  const saying = (provider, snippet) => ({ provider, hits: [{ url: a, title: 'A long title', snippet }] });
  expect(merge([saying('one', 'A long title'), saying('two', 'Words'), saying('three', 'Few')])[0].snippet).toBe(
    'Words',
  );
});

test('a site has its subdomains, and a folder its pages', () => {
  expect(isOnSite(c, 'https://www.C.example/')).toBe(true);
  expect(isOnSite('https://notc.example/', 'c.example')).toBe(false);
  expect(isOnSite('https://b.example?next=me@c.example', 'c.example')).toBe(false);
  expect(isOnSite('https://c.example/docs/x', 'c.example/docs')).toBe(true);
  expect(isOnSite('https://c.example/docsx', 'c.example/docs')).toBe(false);
});

test('every page comes out once, under a link that went in', () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.constantFrom(a, b)))),
      (lists) => {
        const given = lists.map((urls) => urls.filter((url) => URL.canParse(url)));
        const shown = urlsOf(merge(given.map((urls, at) => list(`p${at}`, ...urls))));
        expect(shown.map(pageKey).sort()).toEqual([...new Set(given.flat().map(pageKey))].sort());
        expect(given.flat()).toEqual(expect.arrayContaining(shown));
      },
    ),
    { numRuns: 30 },
  );
});

test('operators are told from words that only look like them', () => {
  expect(
    readOperators('“lime kiln” -coal -"wood ash" SITE:a.example -site:b.example well-known --force -g -5 "open end'),
  ).toEqual({
    text: 'lime kiln well-known --force -g -5 open end ',
    phrases: ['lime kiln', 'open end'],
    excluded: ['coal', 'wood ash'],
    sites: ['a.example'],
    excludedSites: ['b.example'],
  });
});
