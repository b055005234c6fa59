import { gzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { article } from '../helpers/providers.ts';
import { heldPage, serve, streamOf } from '../helpers/server.ts';
import { listing, startReplying } from '../providers/asking.ts';
import { dataWith, longArticle } from './pages.ts';

const SEARCH = '/search?q=tide+mill';

function dataWithCollection() {
  const head = '<link rel="stylesheet" href="../style.css">';
  return dataWith({ notes: { 'coast & sea/mills #1.html': longArticle({ head }), 'style.css': 'h1 { color: navy }' } });
}

test.each(['br', 'gzip', 'identity'])('results come first, then summaries as they finish (%s)', async (encoding) => {
  const [first, second] = [heldPage(article('salt pans')), heldPage(article('oyster beds'))];
  const { get } = await serve([first, second]);
  const response = await get(SEARCH, { headers: { 'accept-encoding': encoding } });
  expect(response.headers.get('content-encoding') ?? 'identity').toBe(encoding);
  const stream = streamOf(response);
  expect(await stream.until('The snippet of page 2.')).toContain('The snippet of page 2.');
  second.release();
  expect(await stream.until('oyster beds')).not.toContain('salt pans');
  first.release();
  const $ = load(await stream.until('</html>'));
  expect(
    $('.answer')
      .map((_, slot) => slot.attribs.slot)
      .get(),
  ).toEqual(['s2', 's1']);
  expect($('[slot=s1]').text()).toContain('salt pans');
});

test('a page that fails, never answers or never ends costs only its own summary', async () => {
  const endless = (_request, response) => {
    const more = () => response.write('<p>Tide mills go on and on.</p>'.repeat(4000), (error) => error || more());
    response.writeHead(200, { 'content-type': 'text/html' });
    more();
  };
  const pages = [heldPage(''), { handler: endless }, { handler: (_, response) => response.writeHead(404).end() }, {}];
  const { get } = await serve(pages, { pageBytes: 100_000, hostRequests: 4 });
  const stream = streamOf(await get(SEARCH));
  for (const text of ['Only the start of the page', 'The page seems gone', 'harbour town']) {
    expect(await stream.until(text)).toContain(text);
  }
  await stream.cancel();
});

test('past the deadline the page ends, and offers the summary on request', async () => {
  const page = heldPage(article('tide mills'));
  const { html } = await serve([page], { summaryDeadlineMs: 50 });
  const $ = await html(SEARCH);
  expect($('.answer').text()).toBe('\nNot ready in time. Try again\n');
  page.release();
  expect((await html($('.ask').attr('href')))('.summary').text()).toContain('harbour town');
});

test('fetching stops when the person leaves', async () => {
  const page = heldPage('');
  const { get } = await serve([page]);
  const stream = streamOf(await get(SEARCH));
  await page.asked;
  await stream.cancel();
  await expect(page.dropped).resolves.toBeUndefined();
});

test('text from the query, the provider and the page stays text', async () => {
  const markup = `"'><img src=x onerror=alert(1)></template></title>`;
  const escaped = markup.replaceAll('<', '&lt;').replaceAll('"', '&quot;');
  const page = {
    title: markup,
    snippet: markup,
    html: `<h1>Mills</h1><h2 id="${escaped}">${escaped}</h2><p>The tide mill ${escaped} stands here still.</p>`,
  };
  const { html } = await serve([page], { reply: { suggestions: [`a${markup}`], corrections: [`b${markup}`] } });
  const $ = await html(`/search?q=${encodeURIComponent(`tide ${markup}`)}`);
  expect($('[name=q]').val()).toBe(`tide ${markup}`);
  expect($('.result h2').text()).toBe(markup);
  expect($('.summary').text()).toContain(markup);
  const reader = await html($('.to-reader').attr('href'));
  expect(reader('article').text()).toContain(markup);
  expect($('img, [onerror]').length + reader('img, [onerror]').length).toBe(0);
});

test('filters reach the provider, and paging, tabs and suggestions keep them', async () => {
  const { html, web } = await serve([{ snippet: 'Two tidal mills.' }], {
    reply: { suggestions: ['tidal power'], corrections: ['tide mills'] },
  });
  const $ = await html(`${SEARCH}&pageno=2&language=de-AT&time_range=week&safesearch=2`);
  expect(web.searches[0]).toMatchObject({
    q: 'tide mill',
    pageno: '2',
    language: 'de-AT',
    time_range: 'week',
    safesearch: '2',
  });
  expect(
    $('select')
      .map((_, select) => $(select).val())
      .get(),
  ).toEqual(['de-AT', 'week', '2']);
  const filters = 'language=de-AT&time_range=week&safesearch=2';
  expect($('[rel=prev]').attr('href')).toBe(`${SEARCH}&${filters}`);
  expect($('[rel=next]').attr('href')).toBe(`${SEARCH}&${filters}&pageno=3`);
  expect($('.suggestions a').attr('href')).toBe(`/search?q=tidal+power&${filters}`);
  expect($('.correction').text()).toBe('Did you mean tide mills?');
  expect($('.snippet mark').text()).toBe('mills');
});

test.each([
  ['&pageno=0', 'from 1 to 100'],
  ['&time_range=decade', 'day, week, month, year'],
  ['&language=%3Cb%3E', 'such as de'],
  ['x'.repeat(3000), 'too long'],
])('a bad parameter is named (%#)', async (parameter, message) => {
  const response = await (await serve()).get(SEARCH + parameter);
  expect(response.status).toBe(400);
  expect(load(await response.text())('main').text()).toContain(message);
});

test('a failed provider is named beside the results of the others', async () => {
  const broken = await startServer((_, response) => response.writeHead(500).end());
  const { web } = await serve();
  const { html } = await serve([], { providers: [...web.settings.providers, `mwmbl=${broken.url}`] });
  const $ = await html(SEARCH);
  expect($('.notice').text()).toMatch(/^Mwmbl /);
  expect($('.notice a').attr('href')).toBe(SEARCH);
  expect($('.result').length).toBe(1);
  await broken.close();
});

test('with no network, the page points to the collection, whose pages open sandboxed', async () => {
  const closed = await startServer(() => {});
  await closed.close();
  const { html, get } = await serve([], { data: await dataWithCollection(), providers: [`searxng=${closed.url}`] });
  const offline = await html(SEARCH);
  expect(offline('.nothing h2').text()).toBe('The web cannot be reached');
  const $ = await html(offline('.nothing .primary').attr('href'));
  expect(
    $('.tabs a')
      .map((_, tab) => $(tab).text())
      .get(),
  ).toEqual(['Web', 'notes']);
  expect($('.tabs [aria-current]').text()).toBe('notes');
  const [href] = $('.result h2 a').attr('href').split('#');
  expect($('.tree p a').attr('href')).toContain(`${href}#part-`);

  const page = await get(href);
  expect(await page.text()).toContain('<h1>Tide mills</h1>');
  expect(page.headers.get('content-security-policy')).toMatch(
    /^sandbox (?!.*allow-(scripts|forms)).*; default-src 'none'/,
  );
  expect(await (await get('/collections/notes/style.css')).text()).toContain('navy');
  expect((await html($('.to-reader').attr('href')))('h1').text()).toBe('Tide mills');
  expect((await get(`${SEARCH}&collection=none`)).status).toBe(404);
  for (const path of ['notes/none.html', 'none/style.css', 'notes/..%2F..%2Fsigning-key']) {
    expect((await get(`/collections/${path}`)).status).toBe(404);
  }
});

test('the home page announces an OpenSearch description that searches', async () => {
  const { html, get } = await serve([{}], { publicUrl: 'https://search.example.org/' });
  const description = await get((await html('/'))('link[rel=search]').attr('href'));
  const $ = load(await description.text(), { xml: true });
  expect($('Url[type="text/html"]').attr('template')).toBe('https://search.example.org/search?q={searchTerms}');
});

test('a page of ten summaries is under 60 kB, with its style sheets and scripts', async () => {
  const { get } = await serve(Array.from({ length: 10 }, () => ({ html: longArticle() })));
  const page = await (await get(SEARCH)).text();
  const $ = load(page);
  expect($('.summary').length).toBe(10);
  const files = $('link[rel=stylesheet], script')
    .map((_, { attribs }) => attribs.href ?? attribs.src)
    .get();
  const texts = [page, ...(await Promise.all(files.map(async (path) => (await get(path)).text())))];
  expect(texts.reduce((bytes, text) => bytes + gzipSync(text).length, 0)).toBeLessThan(60_000);
});

test('a filter that applies is shown, and a time does not follow to another tab', async () => {
  const { html } = await serve([{}], { data: await dataWithCollection() });
  const web = await html(`${SEARCH}&time_range=week&engines=searxng&summaries=0`);
  expect(web('a.applied').text()).toBe('Only SearXNG ×');
  expect(web('.tabs a').last().attr('href')).toBe(`${SEARCH}&collection=notes`);
  const $ = await html('/search?q=zzzzzz&collection=notes&time_range=week&language=de');
  expect(
    $('select.applied')
      .map((_, select) => $(select).val())
      .get(),
  ).toEqual(['de', 'week']);
  expect($('.nothing').text()).toMatch(/narrowed to: German, Past week[^]*Search any time/);
});

test('a summary spends no line on what its snippet says', async () => {
  const snippet = 'Steam engines could run at any hour and beside any railway.';
  const more = '<p>The first steam engines came to the coast by barge. Most steam engines burned Welsh coal.</p>';
  const html = longArticle({ extra: more });
  const $ = await (await serve([{ html }, { html, snippet }])).html('/search?q=steam+engines+railway');
  expect([1, 2].map((rank) => $(`[slot=s${rank}] .unfold bdi`).text() === snippet)).toEqual([true, false]);
});

test('a provider that rests is said not to have been asked', async () => {
  const hanging = await startReplying(() => {});
  const { html } = await serve([], { providers: [`searxng=${hanging.url}`], providerDeadlineMs: 50 });
  const said = async () => (await html(SEARCH))('.nothing').text();
  expect(await said()).toContain('SearXNG did not answer in time.');
  await said();
  const resting = await said();
  expect(resting).toMatch(/SearXNG was not asked, because it was too slow.*asked again in \d+ s/);
  expect(resting).not.toMatch(/did not answer|spelling/);
});

test('no result comes twice, whether the pages are read as HTML or as JSON', async () => {
  const all = Array.from({ length: 30 }, (_, at) => `https://a.example/${at}`);
  const providers = [];
  for (const order of [all, all.toReversed()]) {
    const { url } = await startReplying((request, response) => {
      const page = Number(new URL(request.url, url).searchParams.get('pageno'));
      response.end(JSON.stringify(listing(...order.slice(page * 10 - 10, page * 10)).body));
    });
    providers.push(`searxng=${url}`);
  }
  const { html, json } = await serve([], { providers });
  const [onPages, inJson] = [[], []];
  for (const page of [1, 2, 3]) {
    const address = `${SEARCH}&summaries=0&pageno=${page}`;
    onPages.push(...[...(await html(address))('.result')].map(({ attribs }) => attribs['data-url']));
    inJson.push(...(await json(`${address}&format=json`)).results.map(({ url }) => url));
  }
  expect([onPages.toSorted(), inJson.toSorted()]).toEqual([all.toSorted(), all.toSorted()]);
});

test('the home page and doctor ask for contact details while Wikipedia would allow more with them', async () => {
  const providers = [`wikipedia=${(await startReplying({})).url}`];
  const hintOf = async (settings) => (await (await serve([], settings)).html('/'))('.hint').text();
  expect(await hintOf({ providers })).toMatch(/^Wikipedia .*SKIMTREE_CONTACT/);
  expect([await hintOf({ providers, contact: 'ada@mills.example' }), await hintOf({})]).toEqual(['', '']);
  const { stdout } = await skimtree(['doctor', '--provider', providers[0], '--data', scratchFolder()]);
  expect(stdout).toContain('SKIMTREE_CONTACT');
});

test('a date, a price and a thread’s replies show with their results', async () => {
  const stating = (data) =>
    longArticle({ head: `<script type="application/ld+json">${JSON.stringify(data)}</script>` });
  const post = (kind, name, text) =>
    `<div class="${kind}" itemprop="${kind}" itemscope itemtype="https://schema.org/${kind === 'mainEntity' ? 'Question' : 'Answer'}">
      <a class="author" href="/users/${name}">${name}</a> <time datetime="2021-05-06">6 May 2021</time>
      <div itemprop="text"><p>${text}</p></div></div>`;
  const thread = `<!doctype html><html lang="en"><title>Why does my tide mill stop?</title>
    <main itemscope itemtype="https://schema.org/QAPage"><h1>Why does my tide mill stop?</h1>
    ${post('mainEntity', 'Ann', 'My tide mill stops twice a day, and I cannot find anything wrong with the wheel. What should I check?')}
    ${post('acceptedAnswer', 'Bo', 'A tide mill stops when the sea covers its wheel. Wait for the ebb, and it will turn again.')}
    ${post('suggestedAnswer', 'Cy', 'Mine stopped because weed had jammed the gate of the pond. A rake cleared it in an hour.')}</main>`;
  const { html } = await serve([
    {
      html: stating({
        '@type': 'Article',
        headline: 'Tide mills',
        datePublished: '2019-03-04',
        dateModified: '2019-03-06',
      }),
    },
    { html: stating({ '@type': 'Product', name: 'Tide mills', offers: { price: '24.5', priceCurrency: 'EUR' } }) },
    { html: thread },
    { html: stating({ '@type': 'Article', datePublished: '2004-03-04', dateModified: '2025-01-02T10:00:00Z' }) },
  ]);
  const $ = await html(SEARCH);
  expect([1, 2, 3, 4].map((rank) => $(`[slot=f${rank}]`).text())).toEqual([
    expect.stringMatching(/^4 Mar 2019 · (?!Updated)/),
    '€24.50',
    expect.stringMatching(/^✓ Accepted answer · 2 replies/),
    expect.stringMatching(/^4 Mar 2004 · Updated 2 Jan 2025/),
  ]);
});

test('long code that shows in parts keeps the indent of every line', async () => {
  const steps = Array.from(
    { length: 30 },
    (_, at) => `    tide_mills.turn(${at === 28 ? 'spindle' : 'wheel'}, hour ${at})`,
  );
  const extra = `<h2>Tide mills in code</h2><pre>while ebbing:\n${steps.join('\n')}</pre>`;
  const $ = await (await serve([{ html: longArticle({ extra }) }])).html('/search?q=spindle');
  $('.seam').remove();
  const parts = $('.tree .code a')
    .get()
    .map((part) => $(part).text().replaceAll('…', ''));
  const lines = parts.flatMap((part) => part.split('\n')).filter((line) => line.includes('turn'));
  expect(parts.length).toBeGreaterThan(1);
  expect(lines).toEqual(steps);
});
