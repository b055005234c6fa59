import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { packagePath } from '../../files/package-path.ts';
import { startServer } from '../helpers/http.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { longArticle } from './pages.ts';

const SEARCH = '/search?q=tide+mill&format=json';
const api = parse(
  readFileSync(packagePath('docs/openapi.yaml'), 'utf8').replaceAll('#/components/schemas/', '#/$defs/'),
);
// Only a SearXNG provider's own fields may be missing from the description.
api.components.schemas.Result.additionalProperties = false;

/** The body of a response, once it has been held to what the description says of its status. */
async function described(responding, status = 200) {
  const response = await responding;
  expect(response.status).toBe(status);
  const { schema } =
    api.paths['/search'].get.responses[status].content[response.headers.get('content-type').split(';')[0]];
  const body = await response.json();
  expect(z.fromJSONSchema({ ...schema, $defs: api.components.schemas }).safeParse(body).error).toBeUndefined();
  return body;
}

test('each result has a summary or the reason why not, and a failed provider is named', async () => {
  const broken = await startServer((_, response) => response.writeHead(500).end());
  const { web } = await serve([{ html: longArticle() }, { handler: (_, response) => response.writeHead(404).end() }], {
    reply: { suggestions: ['tidal power'] },
  });
  const { get } = await serve([], { providers: [...web.settings.providers, `mwmbl=${broken.url}`] });
  const body = await described(get(`${SEARCH}&words=40`));
  expect(body).toMatchObject({
    query: 'tide mill',
    suggestions: ['tidal power'],
    unresponsive_engines: [['mwmbl', expect.any(String)]],
  });
  const [good, gone] = body.results;
  expect(good).toMatchObject({
    url: web.urls[0],
    content: 'The snippet of page 1.',
    engines: ['searxng'],
    summary: { title: 'Tide mills' },
  });
  expect(good.summary.words).toBeLessThanOrEqual(40);
  expect(good.summary.sections[0].children[0].text).toContain('tide mill');
  expect([gone.summary, gone.summaryError]).toEqual([undefined, 'The page seems gone']);
  await broken.close();
});

test('a form, a JSON body and the root path give the same answer', async () => {
  const { get, post } = await serve();
  const expected = await described(get(SEARCH));
  const asJson = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"q":"tide mill","format":"json","pageno":1,"language":null}',
  };
  // What SearXNG's clients send besides the query.
  const extras =
    '&pageno=1&safesearch=1&language=en-US&time_range=&categories=general&engines=google,bing&theme=simple&image_proxy=0';
  for (const response of [
    post('/search', { q: 'tide mill', format: 'json' }),
    get('/search', asJson),
    get(SEARCH.replace('search', '')),
    get(SEARCH + extras),
  ]) {
    expect(await described(response)).toEqual(expected);
  }
});

test('summaries=0 fetches no page', async () => {
  const { get, web } = await serve();
  const [result] = (await described(get(`${SEARCH}&summaries=0`))).results;
  expect([result.summary, result.summaryError, web.fetched]).toEqual([undefined, undefined, []]);
});

test('it waits for summaries only until its deadline', async () => {
  const { get } = await serve([heldPage('')], { jsonDeadlineMs: 50 });
  expect((await described(get(SEARCH))).results[0].summaryError).toBe('Not ready in time');
});

test('a setting puts the summary into content', async () => {
  const { get } = await serve([{}, { handler: (_, response) => response.writeHead(404).end() }], {
    summaryInContent: true,
  });
  const { results } = await described(get(SEARCH));
  expect(results.map(({ content }) => content)).toEqual([
    expect.stringContaining('History\nThe first record'),
    'The snippet of page 2.',
  ]);
});

test('each parameter takes what the description says, and no more', async () => {
  const { get } = await serve([]);
  const { properties } = api.components.schemas.Request;
  expect(api.paths['/search'].get.parameters.map(({ name }) => name)).toEqual(Object.keys(properties));
  const send = (name, value) =>
    get(`/search?${new URLSearchParams({ q: 'tide', format: 'json', [name]: value })}`, {
      headers: { accept: 'application/json' },
    });
  for (const [name, { enum: choices, examples = [], minimum, maximum, maxLength }] of Object.entries(properties)) {
    const good = [...(choices ?? []), ...examples, minimum, maximum, maxLength && '潮'.repeat(maxLength)];
    const bad = [choices && 'other', minimum - 1, maximum + 1, maxLength && 'x'.repeat(maxLength + 1)];
    // Markdown has tests of its own.
    for (const value of good.filter((given) => given !== undefined && given !== 'markdown'))
      await described(send(name, value));
    for (const value of bad.filter((given) => given || given === 0)) await described(send(name, value), 400);
  }
});

test('refusals are as described', async () => {
  const { get, post } = await serve([], { password: 'right', rateLimit: 1 });
  const headers = { authorization: 'Bearer right' };
  await described(get(SEARCH), 401);
  expect(await described(get('/search?format=json', { headers }), 400)).toEqual({ error: 'No query' });
  await described(post(SEARCH, {}, { ...headers, origin: 'https://other.example' }), 403);
  await described(post(SEARCH, { q: 'x'.repeat(40_000) }, headers), 413);
  await described(get(SEARCH, { headers }));
  await described(get(SEARCH, { headers }), 429);
  expect(await (await get('/healthz')).text()).toBe(
    api.paths['/healthz'].get.responses[200].content['text/plain'].schema.const,
  );
});

test('the deadline runs from the request, so a slow provider leaves less time for pages', async () => {
  const page = heldPage('');
  const { web } = await serve([page]);
  const late = await startServer((_, response) => {
    vi.advanceTimersByTime(60_000);
    response.end(JSON.stringify({ results: [{ url: web.urls[0] }] }));
  });
  onTestFinished(late.close);
  const { json } = await serve([], {
    providers: [`searxng=${late.url}`],
    jsonDeadlineMs: 60_000,
    pageDeadlineMs: 600_000,
  });
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  expect((await json(SEARCH)).results[0].summaryError).toBe('Not ready in time');
});

test('scores are on SearXNG’s scale', async () => {
  const { json } = await serve([{}, {}, {}, {}]);
  expect((await json(`${SEARCH}&summaries=0`)).results.map(({ score }) => score)).toEqual([1, 1 / 2, 1 / 3, 1 / 4]);
});

test('categories and engines reach a SearXNG provider alone, and its fields come back', async () => {
  const image = (name) => ({
    url: 'https://a.example/',
    template: 'images.html',
    img_src: `https://a.example/${name}`,
    resolution: '4x3',
    summary: 'x',
  });
  const { web } = await serve([], {
    reply: { results: [image('1.png'), image('2.png')], answers: [{ answer: '42' }] },
  });
  const other = await serve([]);
  const { json } = await serve([], {
    providers: [...web.settings.providers, other.web.settings.providers[0].replace('searxng', 'mwmbl')],
  });
  const { results, answers } = await json(`${SEARCH}&summaries=0&categories=images`);
  expect(results).toMatchObject([
    { img_src: 'https://a.example/1.png', resolution: '4x3', template: 'images.html' },
    { img_src: 'https://a.example/2.png' },
  ]);
  expect([answers, results[0].summary]).toEqual([[{ answer: '42' }], undefined]);
  await json(`${SEARCH}&summaries=0&engines=searxng,bing,yep`);
  expect(web.searches.map(({ categories, engines }) => [categories, engines])).toEqual([
    ['images', undefined],
    [undefined, 'bing,yep'],
  ]);
  expect(other.web.searches).toEqual([]);
});

test('the password may come as a key or a token, in either encoding, and a browser can sign out', async () => {
  const { get, post, html } = await serve([], { password: 'blåbær' });
  const utf8 = Buffer.from('blåbær').toString('latin1');
  for (const headers of [
    { 'x-api-key': utf8 },
    { authorization: `Bearer ${utf8}` },
    { authorization: 'Bearer blåbær' },
    { authorization: `Basic ${btoa(`:${utf8}`)}` },
  ]) {
    await described(get(SEARCH, { headers }));
  }
  await described(get(SEARCH, { headers: { 'x-api-key': 'blabaer' } }), 401);
  const cookie = (await post('/sign-in', { password: 'blåbær' })).headers.get('set-cookie').split(';')[0];
  const action = (await html('/preferences', { headers: { cookie } }))('#sign-out').attr('action');
  expect((await post(action, {}, { cookie })).headers.get('set-cookie')).toMatch(/^skimtree_session=;.*1970/);
});
