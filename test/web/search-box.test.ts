import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { pageOf } from '../helpers/files.ts';
import { serve } from '../helpers/server.ts';
import { startReplying } from '../providers/asking.ts';
import { dataWith, longArticle } from './pages.ts';

const COLLECTIONS = {
  mills: { 'tide.html': longArticle() },
  minerals: { 'salt.html': pageOf('Salt', 'Salt is left in a pond when the sun has dried the sea water.') },
};
const textsOf = ($, selector) => [...$(selector)].map((element) => $(element).text().trim());

test('a bang chooses a collection or a provider by a unique start, and any other goes on to SearXNG', async () => {
  const wiki = await startReplying({ body: { query: { search: [{ title: 'Pond' }] } } });
  const { web } = await serve([{}]);
  const providers = [...web.settings.providers, `wikipedia=${wiki.url}`];
  const { html, json } = await serve([], { data: await dataWith(COLLECTIONS), providers });
  const titlesFor = async (q) =>
    (await json(`/search?${new URLSearchParams({ q, format: 'json', summaries: 0 })}`)).results.map(
      ({ title }) => title,
    );
  expect(await titlesFor('!mills pond')).toEqual(['Tide mills']);
  expect(await titlesFor('pond !MIN')).toEqual(['Salt']);
  expect(await titlesFor('!wik pond')).toEqual(['Pond']);
  expect(await titlesFor('!mi pond')).toEqual(['Page 1']);
  expect(await titlesFor('!ddg pond')).toEqual(['Page 1']);
  expect(web.searches.map(({ q }) => q)).toEqual(['!mi pond', '!ddg pond']);
  expect(wiki.requests.map(({ query }) => query.srsearch)).toEqual(['pond']);
  const $ = await html('/search?q=!min+pond&collection=mills&time_range=day&summaries=0');
  expect([$('[name=q]').val(), $('[aria-current]').text(), $('.applied').length]).toEqual(['pond', 'minerals', 0]);
});

test('one tab searches all collections', async () => {
  const { html } = await serve([], { data: await dataWith(COLLECTIONS) });
  const web = await html('/search?q=pond');
  expect(textsOf(web, '.tabs a')).toEqual(['Web', 'All collections', 'mills', 'minerals']);
  const $ = await html(web('.tabs a').eq(1).attr('href'));
  expect(textsOf($, '.address span').sort()).toEqual(['mills', 'minerals']);
  expect($('.summary').length).toBe(2);
});

test('a corrected word is shown, and can be searched for as it was typed', async () => {
  const { html } = await serve([], { data: await dataWith(COLLECTIONS) });
  const $ = await html('/search?q=monastrey&collection=mills');
  expect($('.correction').text()).toBe('Showing results for monastery. Search instead for monastrey');
  expect(textsOf($, '.snippet mark')).toEqual(['monastery']);
  expect($('.lacks').length).toBe(0);
  const asTyped = await html($('.correction a').attr('href'));
  expect(asTyped('.nothing h2').text()).toBe('Nothing found for “monastrey”');
});

test('a title leads to the section that answers best', async () => {
  const { html } = await serve([], { data: await dataWith(COLLECTIONS) });
  const $ = await html('/search?q=working+hours&collection=mills');
  expect($('.result h2').text()).toBe('Tide mills › Working hours');
  expect($('.result h2 a').attr('href')).toBe('/collections/mills/tide.html#part-3');
});

test('a browser gets suggestions by the OpenSearch description, and a provider sees them only if allowed', async () => {
  const provider = await startReplying({ body: ['work', ['workhouse']] });
  const { url, get } = await serve([], { data: await dataWith(COLLECTIONS), providers: [`searxng=${provider.url}`] });
  const $ = load(await (await get('/opensearch.xml')).text(), { xml: true });
  const address = $('Url[type*=suggestions]').attr('template').replace('{searchTerms}', 'work');
  const suggested = async (choice) =>
    (await fetch(address, { headers: choice ? { cookie: `skimtree_preferences=suggestions=${choice}` } : {} })).json();
  expect(await suggested()).toEqual([
    'work',
    ['Working hours'],
    ['mills › Tide mills'],
    [`${url}/collections/mills/tide.html#part-3`],
  ]);
  expect([(await suggested('off'))[1], provider.requests]).toEqual([[], []]);
  expect((await suggested('providers'))[1]).toEqual(['workhouse', 'Working hours']);
});

describeInBrowser('the search box', () => {
  test('suggestions work by keyboard, are named to a screen reader, and lead to their section', async () => {
    const { url, web } = await serve([], { data: await dataWith(COLLECTIONS) });
    const page = await openPage();
    await page.goto(url);
    const box = page.getByRole('combobox', { name: 'Search' });
    await box.pressSequentially('work');
    const option = page.getByRole('option', { name: /^Working hours/ });
    await option.waitFor();
    expect(await page.getByRole('status').textContent()).toBe('1 suggestion');
    await box.press('Escape');
    expect([await box.getAttribute('aria-expanded'), await box.inputValue()]).toEqual(['false', 'work']);
    await box.press('ArrowDown');
    await option.waitFor();
    await box.press('ArrowDown');
    expect(await box.getAttribute('aria-activedescendant')).toBe(await option.getAttribute('id'));
    expect(await axeViolations(page)).toEqual([]);
    await box.press('Enter');
    await page.waitForURL(`${url}/collections/mills/tide.html#part-3`);
    expect([web.searches, page.problems]).toEqual([[], []]);
  });

  test('a result and a suggestion open a term that has no anchor, and not its earlier mentions', async () => {
    const terms = Array.from(
      { length: 60 },
      (_, at) => `<dt><code>mill.gear${at}</code></dt><dd>Turns wheel ${at} of the mill, as mill.gear59 allows.</dd>`,
    );
    const data = await dataWith({ mills: { 'gears.html': pageOf('Gears', `<dl>${terms.join('')}</dl>`) } });
    const { url } = await serve([], { data });
    const page = await openPage();
    for (const link of ['.result h2 a', '[role=option]']) {
      await page.goto(`${url}/search?q=mill.gear59&collection=mills`);
      expect(await page.locator('.summary').textContent()).toMatch(/^\s*Summary Turns wheel 59 /);
      if (link === '[role=option]') await page.locator('[name=q]').press('ArrowDown');
      await page.locator(link).click();
      await page.waitForURL(/gears\.html/);
      await expect.poll(async () => (await page.locator('dt').last().boundingBox()).y).toBeLessThan(900);
    }
  });

  test('a bang is completed, and an operator’s bang leads to another site', async () => {
    const maps = await startReplying({ body: 'A map' });
    const { url, web } = await serve([{}], { bangs: [`maps=${maps.url}/?q=%s`] });
    const page = await openPage();
    await page.goto(`${url}/search?q=tide&summaries=0`);
    await page.getByRole('combobox', { name: 'Search', exact: true }).fill('!m');
    await page.getByRole('option', { name: /^!maps/ }).click();
    await page.keyboard.type('mill & pond\n');
    await page.waitForURL(`${maps.url}/?q=mill%20%26%20pond`);
    expect([maps.requests[0].headers.referer, web.searches.length, page.problems]).toEqual([undefined, 1, []]);
  });

  test('on a phone the current tab is on the screen, however many there are', async () => {
    const names = ['the-first-manual', 'the-second-manual', 'the-third-manual'];
    const data = await dataWith(Object.fromEntries(names.map((name) => [name, COLLECTIONS.minerals])));
    const page = await openPage({ viewport: { width: 320, height: 600 } });
    await page.goto(`${(await serve([], { data })).url}/search?q=salt&collection=${names[2]}&summaries=0`);
    const { x, width } = await page.locator('[aria-current]').boundingBox();
    expect(x + width).toBeLessThanOrEqual(320);
  });
});
