import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Allowances } from '../../fetching/allowances.ts';
import { Fetcher } from '../../fetching/fetcher.ts';
import { ARTICLE, reply, startService, startSite } from './site.ts';

test('a person who searches three times a minute stays within a site of ten requests a minute', async () => {
  let now = 0;
  const arrivals = [];
  let refused = 0;
  const limited = (request, response) => {
    arrivals.push(now);
    const over = arrivals.filter((at) => now - at < 60_000).length > 10;
    refused += Number(over);
    reply(request.url === '/robots.txt' ? '' : ARTICLE, {}, over ? 429 : 200)(request, response);
  };
  const site = await startSite({ '/robots.txt': limited, '*': limited });
  const allowances = new Allowances({}, () => now);
  allowances.countAsWikimedia(site.url);
  const pages = startService({}, new Fetcher({ allowHosts: [site.host], pageDeadlineMs: 30_000 }, { allowances }));

  const summarised = [];
  for (let search = 0; search < 9; search++, now += 21_000) {
    expect(allowances.take(site.url, 'search')).toBe(0);
    await fetch(`${site.url}/api`);
    const targets = Array.from({ length: 10 }, (_, rank) => ({ url: `${site.url}/wiki/${search}-${rank}` }));
    const answers = await Promise.all(
      targets.map((target, priority) => pages.summarize(target, { query: 'tide', priority })),
    );
    const count = answers.filter(({ summary }) => summary).length;
    for (const { problem } of answers.slice(count)) expect(problem).toMatchObject({ kind: 'deferred', retry: true });
    summarised.push(count);
    if (search % 3 === 0) expect((await pages.summarize(targets[6], { query: 'tide' })).summary).toBeDefined();
  }
  expect(refused).toBe(0);
  expect(summarised[0]).toBe(2);
  expect(summarised).not.toContain(0);
});

test('no mix of requests to any of Wikimedia’s sites passes ten in a minute', () => {
  const request = fc.tuple(
    fc.nat(8000),
    fc.constantFrom('search', 'asked', 'automatic'),
    fc.constantFrom('https://en.wikipedia.org/', 'https://de.wiktionary.org/', 'https://commons.wikimedia.org/'),
  );
  fc.assert(
    fc.property(fc.array(request, { minLength: 30, maxLength: 80 }), (requests) => {
      let now = 0;
      const allowances = new Allowances({}, () => now);
      const sent = requests.flatMap(
        ([wait, demand, url]) => ((now += wait), allowances.take(url, demand) ? [] : [now]),
      );
      return sent.every((at, i) => i < 10 || at - sent[i - 10] >= 60_000);
    }),
  );
});

test('contact details raise the allowance, and other sites have none', () => {
  const takeTen = (allowances, url) => Array.from({ length: 10 }, () => allowances.take(url, 'automatic'));
  expect(takeTen(new Allowances({ contact: 'ada@mills.example' }), 'https://en.wikipedia.org/')).toEqual(
    Array(10).fill(0),
  );
  expect(takeTen(new Allowances(), 'https://notwikipedia.org/')).toEqual(Array(10).fill(0));
});
