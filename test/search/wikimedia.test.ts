import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createPageService } from '../../fetching/service.ts';
import { Collections } from '../../search/collections/collections.ts';
import { createSearch } from '../../search/search.ts';
import { parseSettings } from '../../settings/load.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { article } from '../helpers/providers.ts';
import { startReplying } from '../providers/asking.ts';

afterEach(() => vi.useRealTimers());

/** The default pair of providers, with a wiki that allows ten calls of its API a minute. */
async function defaultSetUp(more = {}) {
  vi.useFakeTimers({ toFake: ['Date', 'performance'] });
  const served = [];
  const refused = [];
  const wiki = await startReplying((request, response) => {
    const topic = new URL(request.url, wiki.url).searchParams.get('srsearch');
    if (!topic) return response.writeHead(200, { 'content-type': 'text/html' }).end(article('kilns'));
    if (!more.contact && served.filter((time) => Date.now() - time < 60_000).length >= 10) {
      refused.push(request.url);
      return response.writeHead(429, { 'retry-after': '30' }).end();
    }
    served.push(Date.now());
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
    ...more,
  });
  const pages = createPageService(settings);
  onTestFinished(() => pages.close());
  return { refused, pages, ...createSearch(settings, new Collections(settings)) };
}

test('four searches six seconds apart get a summary for every result', async () => {
  const { refused, pages, search } = await defaultSetUp();
  for (let round = 0; round < 4; round++) {
    const query = `kilns ${round}`;
    const { results } = await search({ query });
    const answers = await Promise.all(
      results.map(({ url }, priority) => pages.summarize({ url }, { query, priority })),
    );
    expect(answers.map(({ problem }) => problem)).toEqual(Array(10).fill(undefined));
    vi.advanceTimersByTime(6000);
  }
  expect(refused).toEqual([]);
});

test('with contact details there is room for more searches', async () => {
  const { search, providers } = await defaultSetUp({ contact: 'ada@mills.example' });
  for (let round = 0; round < 12; round++) expect((await search({ query: 'kilns' })).failures).toEqual([]);
  expect(providers[0].wantsContact).toBe(false);
});

test('a flurry of searches is held back here, before Wikimedia has to refuse it', async () => {
  const { refused, search } = await defaultSetUp();
  for (let round = 0; round < 10; round++) await search({ query: 'kilns' });
  expect((await search({ query: 'kilns' })).failures).toMatchObject([
    { provider: 'wikipedia', kind: 'rate-limited', reason: expect.stringMatching(/^was not asked.* contact/) },
  ]);
  vi.advanceTimersByTime(62_000);
  expect((await search({ query: 'kilns' })).failures).toEqual([]);
  expect(refused).toEqual([]);
});
