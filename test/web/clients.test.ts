import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { describeNeeding } from '../helpers/browser.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { listing, startReplying } from '../providers/asking.ts';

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

  test("LangChain's tool gets its answer before it gives up, though the provider is slow and a site hangs", async () => {
    const { SearxngSearch } = createRequire(join(modules(), 'any.js'))('@langchain/community/tools/searxng_search');
    const { web } = await serve([heldPage('')]);
    const slow = await startReplying((_, response) => {
      setTimeout(() => response.end(JSON.stringify(listing(...web.urls).body)), 2000);
    });
    // The default deadline is the one that is tested.
    const { url } = await serve([], { providers: [`searxng=${slow.url}`], jsonDeadlineMs: undefined });
    const answer = await new SearxngSearch({ apiBase: url }).invoke('tide mills');
    expect(JSON.parse(answer)).toMatchObject({ link: web.urls[0], snippet: 'Words.' });
  });
});
