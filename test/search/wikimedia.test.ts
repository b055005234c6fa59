import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Fetcher } from '../../fetching/fetcher.ts';
import { createPageService } from '../../fetching/service.ts';
import { Collections } from '../../search/collections/collections.ts';
import { createSearch } from '../../search/search.ts';
import { parseSettings } from '../../settings/load.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { article } from '../helpers/providers.ts';
import { startReplying } from '../providers/asking.ts';

afterEach(() => vi.useRealTimers());

/** The default pair of providers, with a wiki that allows ten requests of any kind a minute. */
async function defaultSetUp() {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  const served = [];
  const refused = [];
  const wiki = await startReplying((request, response) => {
    if (served.filter((time) => Date.now() - time < 60_000).length >= 10) {
      refused.push(request.url);
      return response.writeHead(429, { 'retry-after': '30' }).end();
    }
    served.push(Date.now());
    if (request.url === '/robots.txt') return response.end();
    const topic = new URL(request.url, wiki.url).searchParams.get('srsearch');
    if (!topic) return response.writeHead(200, { 'content-type': 'text/html' }).end(article('kilns'));
    response.end(
      JSON.stringify({ query: { search: Array.from({ length: 10 }, (_, at) => ({ title: `${topic} ${at}` })) } }),
    );
  });
  const mwmbl = await startReplying({ body: [] });
  const providers = [`wikipedia=${wiki.url}`, `mwmbl=${mwmbl.url}`];
  const patience = { providerDeadlineMs: 30_000, pageDeadlineMs: 30_000 };
  const settings = parseSettings({
    data: scratchFolder(),
    providers,
    allowHosts: ['127.0.0.1'],
    workers: 1,
    ...patience,
  });
  const fetcher = new Fetcher(settings);
  const pages = createPageService(settings, fetcher);
  onTestFinished(() => pages.close());
  return { refused, pages, ...createSearch(settings, new Collections(settings), fetcher.allowances) };
}

test('a search every forty seconds gets results, a summary at the top, and another on request', async () => {
  const { refused, pages, search } = await defaultSetUp();
  const summarised = [];
  for (let round = 0; round < 9; round++) {
    const query = `kilns ${round}`;
    const { results, failures } = await search({ query });
    expect({ failures, results: results.length }).toEqual({ failures: [], results: 10 });
    const answers = await Promise.all(
      results.map(({ url }, priority) => pages.summarize({ url }, { query, priority })),
    );
    summarised.push(Boolean(answers[0].summary));
    expect(answers.at(-1).problem).toMatchObject({ kind: 'deferred', retry: true });
    expect((await pages.summarize({ url: results.at(-1).url }, { query })).problem).toBeUndefined();
    vi.advanceTimersByTime(40_000);
  }
  expect(refused).toEqual([]);
  expect(summarised).toEqual(Array(9).fill(true));
});

test('at three searches a minute, pages never take what the next search needs', async () => {
  const { refused, pages, search } = await defaultSetUp();
  for (let round = 0; round < 12; round++) {
    const query = `kilns ${round}`;
    const { results, failures } = await search({ query });
    expect(failures).toEqual([]);
    await Promise.all(results.map(({ url }, priority) => pages.summarize({ url }, { query, priority })));
    await pages.summarize({ url: results.at(-1).url }, { query });
    vi.advanceTimersByTime(20_000);
  }
  expect(refused).toEqual([]);
});

test('a flurry of searches is held back here, before Wikimedia has to refuse it', async () => {
  const { refused, search } = await defaultSetUp();
  for (let round = 0; round < 10; round++) await search({ query: 'kilns' });
  expect((await search({ query: 'kilns' })).failures).toMatchObject([{ provider: 'wikipedia', kind: 'rate-limited' }]);
  vi.advanceTimersByTime(62_000);
  expect((await search({ query: 'kilns' })).failures).toEqual([]);
  expect(refused).toEqual([]);
});
