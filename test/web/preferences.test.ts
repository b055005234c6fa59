import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { readSites } from '../../server/preferences.ts';
import { localPath } from '../../server/request.ts';
import { serve } from '../helpers/server.ts';

const cookieOf = (response) => ({ cookie: response.headers.get('set-cookie').split(';')[0] });

test('preferences go into a cookie and shape the next search', async () => {
  const { post, html, web } = await serve();
  const saved = await post('/preferences', {
    summaries: 'request',
    length: 'long',
    language: 'fr',
    safeSearch: '0',
    theme: 'dark',
    newTab: 'true',
    back: '/search?q=tide',
  });
  expect([saved.status, saved.headers.get('location')]).toEqual([303, '/search?q=tide']);
  expect(saved.headers.get('set-cookie')).toMatch(/version=1.*HttpOnly; SameSite=Lax/);

  const $ = await html('/search?q=tide', { headers: cookieOf(saved) });
  expect(web.searches[0]).toMatchObject({ language: 'fr', safesearch: '0' });
  expect([$('html').data('theme'), $('main').data('length'), $('.result h2 a').attr('target')]).toEqual([
    'dark',
    'long',
    '_blank',
  ]);
  expect($('.to-reader').attr('target')).toBe('_blank');
  expect($('.ask').text()).toBe('Summarise');
  expect(web.fetched).toEqual([]);

  await html('/search?q=tide&language=all', { headers: cookieOf(saved) });
  expect(web.searches[1].language).not.toBe('fr');
});

test('the defaults need no cookie, and a search sets none', async () => {
  const { post, get } = await serve();
  expect((await post('/preferences', { summaries: 'always', providers: 'searxng' })).headers.get('set-cookie')).toMatch(
    /^\w+=;/,
  );
  expect((await get('/search?q=tide')).headers.get('set-cookie')).toBeNull();
});

test('only the chosen providers are asked', async () => {
  const [one, other] = [await serve(), await serve()];
  const { post, html } = await serve([], {
    providers: [...one.web.settings.providers, ...other.web.settings.providers],
  });
  const second = (await html('/preferences'))('[name=providers]').last().attr('value');
  await html('/search?q=tide', { headers: cookieOf(await post('/preferences', { providers: second })) });
  expect([one.web.searches.length, other.web.searches.length]).toEqual([0, 1]);
  expect(await (await post('/preferences', {})).text()).toContain('Choose at least one provider');
});

test('a site is raised, blocked and forgotten from its result', async () => {
  const { post, html } = await serve(['a', 'www.b', 'c'].map((name) => ({ url: `https://${name}.example/` })));
  let headers = {};
  const sitesAfter = async (change) => {
    headers = cookieOf(await post('/preferences/sites', change, headers));
    const $ = await html('/search?q=tide&summaries=0', { headers });
    return $('.address span').text().replaceAll('.example', '');
  };
  expect(await sitesAfter({ raise: 'c.example' })).toBe('cab');
  expect(await sitesAfter({ block: 'www.b.example' })).toBe('ca');
  expect(await sitesAfter({ forget: 'c.example' })).toBe('ac');
});

test('sites are read as people type them', () => {
  expect(readSites('https://WWW.Example.org/?b, *.b.example;\r\n\r\n bücher.example example.org. .gov')).toEqual([
    'example.org',
    'b.example',
    'xn--bcher-kva.example',
    'gov',
  ]);
});

test.each([
  ['good.example\n<bad>', '"<bad>" is not a site'],
  [Array.from({ length: 400 }, (_, index) => `site-${index}.example`).join('\n'), 'more sites than a cookie can hold'],
])('a list that cannot be kept is refused, and shown again as typed', async (blocked, message) => {
  const response = await (await serve()).post('/preferences', { blocked });
  const $ = load(await response.text());
  expect([response.status, response.headers.get('set-cookie'), $('#blocked').val()]).toEqual([400, null, blocked]);
  expect($('.notice').text()).toContain(message);
});

test('a damaged value in the cookie costs none of the others', async () => {
  const $ = await (
    await serve()
  ).html('/preferences', {
    headers: { cookie: 'skimtree_preferences=version=9&length=%E0&safeSearch=7&theme=dark&new=1' },
  });
  expect(['length', 'safeSearch', 'theme'].map((name) => $(`[name=${name}]:checked`).val())).toEqual([
    'short',
    '1',
    'dark',
  ]);
});

test.each([
  'https://other.example/',
  '//other.example',
  '/\\other.example',
  '/.//other.example',
  'javascript:alert(1)',
])('a form does not lead back to %s', (address) => {
  expect(localPath(address)).toBe('/');
});

test('a form that was open for a while saves only what was changed in it', async () => {
  const { post, html } = await serve();
  let headers = cookieOf(await post('/preferences', { blocked: 'old.example gone.example', raised: 'moved.example' }));
  const open = await html('/preferences', { headers });
  headers = cookieOf(
    await post(
      '/preferences',
      { theme: 'dark', blocked: 'old.example gone.example since.example', raised: 'moved.example' },
      headers,
    ),
  );
  const form = {
    ...Object.fromEntries(new URLSearchParams(open('form').serialize())),
    length: 'long',
    blocked: 'old.example moved.example',
  };
  const $ = await html('/preferences', { headers: cookieOf(await post('/preferences', form, headers)) });
  expect(
    ['#blocked', '#raised', '[name=theme]:checked', '[name=length]:checked'].map((field) => $(field).val()),
  ).toEqual(['old.example\nsince.example\nmoved.example', '', 'dark', 'long']);
});

test('a site cannot be put into both lists', async () => {
  const response = await (await serve()).post('/preferences', { blocked: 'a.example', raised: 'www.a.example' });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('both raised and blocked')]);
});

test('a folder is blocked without the rest of its site, and the page says what is hidden', async () => {
  const { post, html } = await serve(['R&D%20docs/x', 'blog'].map((path) => ({ url: `https://a.example/${path}` })));
  const blocking = async (blocked) =>
    html('/search?q=tide&summaries=0', { headers: cookieOf(await post('/preferences', { blocked })) });
  const $ = await blocking('https://a.example/R&D%20docs/');
  expect(
    $('.result')
      .map((_, result) => result.attribs['data-url'])
      .get(),
  ).toEqual(['https://a.example/blog']);
  expect($('.small-print').text()).toContain('You block 1 site, which hides 1 result here.');
  const all = await blocking('a.example');
  expect(all('.nothing h2').text()).toBe('All results are on sites that you block');
  expect(all('.nothing').text()).not.toContain('spelling');
  const links = all('a[href^="/preferences"]').map((_, link) => link.attribs.href.split('#')[0]);
  expect(new Set(links)).toEqual(new Set(['/preferences?back=%2Fsearch%3Fq%3Dtide']));
});

test('"a new tab" holds for every link into a page', async () => {
  const { post, html } = await serve();
  const $ = await html('/search?q=tide', { headers: cookieOf(await post('/preferences', { newTab: 'true' })) });
  expect([$('.tree a').length > 2, $('.tree a:not([target=_blank])').length]).toEqual([true, 0]);
});
