import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { LAST_CHANCE_MS } from '../../server/limits.ts';
import { parseSettings } from '../../settings/load.ts';
import { describeNeeding } from '../helpers/browser.ts';
import { heldPage, serve } from '../helpers/server.ts';

// With what they depend on, the clients are larger than Skimtree, so they are installed apart from it.
const folder = process.env.TEST_SEARXNG_CLIENTS;
const ADVICE = 'Set TEST_SEARXNG_CLIENTS to the folder that .ci/searxng-clients prints.';
const modules = () => resolve(folder, 'node_modules');

describeNeeding(folder, ADVICE, "SearXNG's clients", () => {
  test('mcp-searxng finds results above its least score, behind a password, with summaries as content', async () => {
    const { url, web } = await serve([{}, {}, {}], { password: 'right', summaryInContent: true });
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [join(modules(), 'mcp-searxng/dist/cli.js')],
        env: { SEARXNG_URL: url, AUTH_USERNAME: 'any', AUTH_PASSWORD: 'right', SEARXNG_TIMEOUT_MS: '50000' },
        stderr: 'ignore',
      }),
    );
    onTestFinished(() => client.close());
    const search = async (given) =>
      (await client.callTool({ name: 'searxng_web_search', arguments: { query: 'tide mills', ...given } })).content[0]
        .text;
    const listedIn = (text) => web.urls.filter((address) => text.includes(address));
    const found = await search({ min_score: 0.1, language: 'zh-Hans', time_range: 'year', categories: 'news' });
    expect(listedIn(found)).toEqual(web.urls);
    expect(found).toContain('comes from a harbour town');
    expect(web.searches).toMatchObject([{ language: 'zh-CN', time_range: 'year', categories: 'news' }]);
    expect(listedIn(await search({ min_score: 0.6 }))).toEqual(web.urls.slice(0, 1));
  });

  test("LangChain's tool gets its answer though a site hangs", async () => {
    const { SearxngSearch } = createRequire(join(modules(), 'any.js'))('@langchain/community/tools/searxng_search');
    // The tool gives up after five seconds by the clock, and a short deadline leaves a busy machine most of them.
    const { url, web, json } = await serve([heldPage('')], { jsonDeadlineMs: 200 });
    await json('/search?q=warm&format=json');
    const answer = await new SearxngSearch({ apiBase: url }).invoke('tide mills');
    expect(JSON.parse(answer)).toMatchObject({ link: web.urls[0] });
  });
});

test("the default deadlines end before LangChain's tool gives up", () => {
  const { jsonDeadlineMs, providerDeadlineMs } = parseSettings();
  expect(Math.max(jsonDeadlineMs, providerDeadlineMs + LAST_CHANCE_MS)).toBeLessThanOrEqual(4500);
});
