import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { InputError, openSkimtree } from '../../search/index.ts';
import { program, scratchFolder, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { article, startProviderAndSites } from '../helpers/providers.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { warcRecord } from '../helpers/warc.ts';
import { ARTICLE, reply, startSite } from '../pages/site.ts';

const addressIn = (markdown) => /^## 1\. \[.*\]\((\S+)\)/m.exec(markdown)[1];

async function dataWithCollection() {
  const data = scratchFolder();
  const folder = writeFiles({
    'old mills (1).html': ARTICLE,
    'bees.html': pageOf('Bees', 'Bees need honey in winter.'),
  });
  await skimtree(['index', folder, '--collection', 'coast', '--data', data]);
  return data;
}

async function connect(transport, options) {
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, given, callOptions) {
    const { isError, content } = await client.callTool({ name, arguments: given }, callOptions);
    return (isError ? 'Error: ' : '') + content[0].text;
  }
  return { client, call };
}

const TRANSPORTS = {
  async 'standard input'(pages, data, options) {
    const web = await startProviderAndSites(pages);
    onTestFinished(web.close);
    const args = [
      program,
      'mcp',
      '--data',
      data,
      ...web.args,
      '--set',
      'sampleCollection=false',
      '--set',
      'jsonDeadlineMs=50000',
    ];
    return { web, ...(await connect(new StdioClientTransport({ command: process.execPath, args }), options)) };
  },
  async HTTP(pages, data, options) {
    const { url, web } = await serve(pages, { data });
    return { web, ...(await connect(new StreamableHTTPClientTransport(new URL('/mcp', url)), options)) };
  },
};

describe.each(Object.keys(TRANSPORTS))('MCP over %s', (transport) => {
  test.each(['legacy', 'auto'])('searches and reads a collection and the web, for a %s client', async (mode) => {
    const options = { versionNegotiation: { mode } };
    const { client, call, web } = await TRANSPORTS[transport]([{}, {}], await dataWithCollection(), options);
    const { tools } = await client.listTools();
    expect(
      tools.map(({ name, annotations, inputSchema }) => [name, annotations.readOnlyHint, inputSchema.required]),
    ).toEqual([
      ['search', true, ['query']],
      ['read', true, ['url']],
    ]);
    expect(tools[0].description).toContain('(coast)');
    expect(tools[0].inputSchema.properties.max_tokens).toMatchObject({ type: 'integer', minimum: 100 });
    expect('pt-BR').toMatch(new RegExp(tools[0].inputSchema.properties.language.pattern));

    const found = await call('search', { query: 'undershot wheel', collection: 'coast', language: null });
    expect(found).toContain('### The wheel (#wheel)\n> An undershot wheel turns for five hours');
    const section = await call('read', { url: addressIn(found), section: '#pond' });
    expect(section).toContain('The rising tide fills a pond');
    expect(section).not.toContain('undershot');

    const fromWeb = await call('search', { query: 'first record of tide mills', limit: 1 });
    expect(fromWeb).toContain('> The first record of tide mills comes from a harbour town.');
    expect(await call('read', { url: addressIn(fromWeb), section: 'Uses' })).toContain('mostly in teaching');
    expect(web.fetched).toEqual(['/page-1']);

    expect(await call('search', { query: 'zeppelin', limit: 1 })).toContain('No page that was read has any of the');
    expect(await call('search', { query: 'x', collection: 'cost' })).toMatch(/^Error: .*Choose from: coast/);
    expect(await call('read', { url: addressIn(found), section: 'Sails' })).toMatch(/^Error: .*The pond \(#pond\)/s);
    const missing = 'http://localhost:1/collections/coast/none.html';
    expect(await call('read', { url: missing })).toMatch(/^Error: No collection has a page/);
    expect(await call('read', { url: `file://${program}` })).toMatch(/^Error: .*No local file is read/);
  });

  test('a cancelled search lets go of its pages', async () => {
    const slow = heldPage(ARTICLE);
    const { call } = await TRANSPORTS[transport]([slow], scratchFolder(), { versionNegotiation: { mode: 'auto' } });
    const leaving = new AbortController();
    const searching = call('search', { query: 'mills' }, { signal: leaving.signal });
    await slow.asked;
    leaving.abort();
    await expect(searching).rejects.toThrow(/abort/i);
    await slow.dropped;
  });
});

test.skipIf(!findNpmManual())('the library makes the sample collection when it is first searched', async () => {
  const library = openSkimtree({ data: scratchFolder(), providers: ['collection'] });
  onTestFinished(() => library.close());
  expect(await library.search({ query: 'scoped package', collection: 'npm' })).toContain('/collections/npm/');
});

describe('over HTTP', () => {
  test('a search takes the names of the tool, and JSON takes a limit', async () => {
    const { get, json } = await serve([{}, { html: article('windmills') }, {}]);
    const response = await get('/search?format=markdown&query=windmills&limit=2&max_tokens=300');
    expect(response.headers.get('content-type')).toBe('text/markdown; charset=utf-8');
    expect((await response.text()).match(/^## \d/gm)).toEqual(['## 1', '## 2']);
    const { results } = await json('/search?format=json&q=windmills&limit=2&max_tokens=100');
    expect(results).toHaveLength(2);
    expect(results[0].summary.words + results[1].summary.words).toBeLessThan(100);
  });

  test('the server reads what it listed, and other pages only if a setting says so', async () => {
    const other = await startSite({ '/': ARTICLE });
    const closed = await serve();
    const read = (server, url) => server.get(`/read?${new URLSearchParams({ url })}`);
    for (const url of [other.url, closed.web.urls[0]]) expect((await read(closed, url)).status).toBe(403);
    await closed.json('/search?q=mills&format=json');
    expect(await (await read(closed, closed.web.urls[0])).text()).toContain('## History');
    expect(other.requests).toEqual([]);
    expect(await (await read(await serve([], { readAnyAddress: true }), other.url)).text()).toContain('## The pond');
  });

  test('a fault is told in plain text', async () => {
    const response = await (await serve()).get('/read?url=http://127.0.0.1/&max_tokens=5');
    expect([response.status, await response.text()]).toEqual([
      400,
      '"max_tokens": give a whole number from 100 to 100000.',
    ]);
  });

  test('both ways in have the password, Host, Origin and rate checks', async () => {
    const { get, statusOf } = await serve([], { password: 'sluice', rateLimit: 1 });
    const headers = { authorization: 'Bearer sluice' };
    for (const path of ['/mcp', '/read']) {
      expect(await statusOf(path, {}, 'POST')).toBe(401);
      expect(await statusOf(path, { ...headers, host: 'other.example' }, 'POST')).toBe(421);
      expect(await statusOf(path, { ...headers, origin: 'https://other.example' }, 'POST')).toBe(403);
    }
    const message = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'search', arguments: { query: 'a' } },
    };
    const send = async (body) => {
      const types = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
      return (await get('/mcp', { method: 'POST', headers: { ...headers, ...types }, body: JSON.stringify(body) }))
        .status;
    };
    expect([await send([message, message]), await send(message), await send(message)]).toEqual([400, 200, 429]);
    expect(await statusOf('/search?q=a', headers)).toBe(429);
  });
});

describe('without a server', () => {
  test("the command reads a collection's page, and a private address only if it is allowed", async () => {
    const data = await dataWithCollection();
    const { stdout } = await skimtree(['search', 'wheel', '--collection', 'coast', '--data', data, '--json']);
    const read = (...args) => skimtree(['read', ...args, '--data', data]);
    expect((await read(JSON.parse(stdout).results[0].url, '--query', 'stones')).stdout).toContain(
      'two pairs of stones',
    );

    const site = await startSite({ '/': ARTICLE });
    expect(await read(site.url)).toMatchObject({ code: 1, stderr: expect.stringContaining('--allow-host') });
    expect(site.requests).toEqual([]);
    expect((await read(`${site.url}/#wheel`, '--allow-host', site.host)).stdout).toMatch(/\)\n\n## The wheel/);
  });

  test('the command reads every address that the command search prints', async () => {
    const data = ['--data', scratchFolder()];
    const mill = (name) => pageOf('Mills', 'Sails.', '<h2 id="größe">Sluice</h2>', `It opens at ${name}.`);
    const records = [
      { id: 'part-1', url: 'https://mills.example/both', html: mill('Ashby') },
      { id: 'part-2', url: 'https://mills.example/both', html: mill('Bray') },
      { id: 'ends/', html: mill('Cley') },
      { url: 'https://mills.example/whole#part', html: mill('Deal') },
    ];
    const folders = {
      one: { 'index.html': mill('Eling'), 'a #1?/100% é.html': mill('Fleet') },
      'the other': {
        'index.html': mill('Goole'),
        'd.jsonl': records.map((record) => JSON.stringify(record)).join('\n'),
        'w.warc': warcRecord('https://mills.example/kept?page=2', mill('Hythe')),
      },
    };
    for (const [name, files] of Object.entries(folders))
      await skimtree(['index', writeFiles(files), '--collection', name, ...data]);
    const { stdout } = await skimtree(['search', 'sluice', '--collection', '*', '--no-summaries', ...data]);
    const names = [];
    for (const [, address] of stdout.matchAll(/^ {3}(\S+) · /gm)) {
      const section = (await skimtree(['read', address, ...data])).stdout;
      expect(section).not.toContain('Sails');
      names.push(/It opens at (\w+)/.exec(section)?.[1]);
    }
    expect(names.sort()).toEqual(['Ashby', 'Bray', 'Cley', 'Deal', 'Eling', 'Fleet', 'Goole', 'Hythe']);

    const outside = join(writeFiles({ 'secret.html': mill('Ixworth') }), 'secret.html');
    for (const address of [outside, `/collections/one/${'..%2F'.repeat(9)}${outside}`])
      expect(await skimtree(['read', address, ...data])).toMatchObject({ code: 1, stdout: '' });
  });

  test('the library obeys robots.txt and noarchive', async () => {
    const site = await startSite({
      '/robots.txt': reply('User-agent: *\nDisallow: /private', { 'content-type': 'text/plain' }),
      '/no-copy': reply(ARTICLE, { 'x-robots-tag': 'noarchive' }),
      '*': ARTICLE,
    });
    const library = openSkimtree({ data: scratchFolder(), providers: [], allowHosts: [site.host] });
    onTestFinished(library.close);
    expect(await library.read({ url: `${site.url}/open` })).toContain('## The pond');
    await expect(library.read({ url: `${site.url}/private` })).rejects.toThrow(/robots\.txt/);
    await expect(library.read({ url: `${site.url}/no-copy` })).rejects.toThrow(/no copy/);
    await expect(library.search({ query: ' ' })).rejects.toThrow(InputError);
  });

  test.each([
    ['skimtree', /express|better-sqlite3/],
    ['skimtree/search', /express/],
  ])('importing %s loads none of %s', (name, unwanted) => {
    const script = `import('${name}').then(() => console.log(Object.keys(require.cache).join()))`;
    const loaded = execFileSync(process.execPath, ['-e', script], { cwd: packagePath(), encoding: 'utf8' });
    expect(loaded).not.toMatch(unwanted);
  });
});
