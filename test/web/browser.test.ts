import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { hebrewArticle, longArticle } from './pages.ts';

const SEARCH = '/search?q=tide+mill';
const long = { html: longArticle() };
const gone = { handler: (_, response) => response.writeHead(404).end() };
const hebrew = { title: 'טחנות גאות', snippet: 'טחנת גאות אוספת את מי הים.', html: hebrewArticle };

const topsOf = (page) =>
  page.locator('.result, .after').evaluateAll((all) => all.map((element) => element.getBoundingClientRect().top));
const shownSentences = (page, rank = 1) => page.locator(`[slot=s${rank}] .tree p a:visible`).allTextContents();

describeInBrowser('the results page', () => {
  test.each([
    [1400, false],
    [900, true],
    [320, false],
  ])(
    'summaries arrive beside their results and nothing moves (%i px, scripts: %s)',
    async (width, javaScriptEnabled) => {
      const [first, second] = [heldPage(longArticle()), heldPage('')];
      const { url } = await serve([first, second, long], { hostRequests: 3 });
      const page = await openPage({ viewport: { width, height: 900 }, javaScriptEnabled });
      await page.goto(url + SEARCH, { waitUntil: 'commit' });
      await page.locator('[slot=s3] .summary').waitFor();
      const before = await topsOf(page);
      expect(await page.getByRole('img', { name: 'Reading the page' }).count()).toBe(2);
      second.release();
      first.release();
      await page.waitForLoadState();
      expect(await topsOf(page)).toEqual(before);
      const summary = await page.locator('[slot=s1]').boundingBox();
      expect(summary.y).toBeGreaterThanOrEqual(before[0]);
      expect(summary.y + summary.height).toBeLessThanOrEqual(before[1]);
      expect(page.problems).toEqual([]);
    },
  );

  test('a laptop shows four whole results, and their summaries fill their places', async () => {
    const wordy = { ...long, title: 'A long title that goes on '.repeat(6), snippet: 'Tide mills grind. '.repeat(20) };
    const { url } = await serve([wordy, wordy, long, wordy, long]);
    const page = await openPage({ viewport: { width: 1366, height: 900 } });
    await page.goto(url + SEARCH);
    const row = await page.locator('[part=row]').nth(3).boundingBox();
    expect(row.y + row.height).toBeLessThanOrEqual(900);
    expect((await page.locator('[slot=s4]').boundingBox()).height).toBeGreaterThan(0.75 * row.height);
  });

  test.each([true, false])('"More" only adds, and needs no request (scripts: %s)', async (javaScriptEnabled) => {
    const { url } = await serve([long]);
    const page = await openPage({ javaScriptEnabled });
    await page.goto(url + SEARCH);
    await page.context().setOffline(true);
    const short = await shownSentences(page);
    await page.getByLabel('More').check();
    const more = await shownSentences(page);
    expect(more.length).toBeGreaterThan(short.length + 5);
    expect(more.filter((sentence) => short.includes(sentence))).toEqual(short);
    expect(more.length).toBe(await page.locator('.tree p a').count());
    await page.locator('.tree summary').first().click();
    expect((await shownSentences(page)).length).toBeLessThan(more.length);
  });

  test('sections open and close in place, and Back restores what was open', async () => {
    const { url } = await serve([long, long]);
    const page = await openPage();
    await page.goto(url + SEARCH);
    const short = await shownSentences(page);
    await page.locator('[slot=s1] .tree summary:visible').last().click();
    await page.locator('[slot=s2]').getByLabel('More').check();
    const opened = [await shownSentences(page, 1), await shownSentences(page, 2)];
    expect(opened[0]).not.toEqual(short);
    await page.waitForFunction(() => Object.keys(history.state?.openParts ?? {}).length === 2);
    await page.getByRole('link', { name: 'Page 1' }).click();
    await page.goBack();
    await expect
      .poll(async () => [await shownSentences(page, 1), await shownSentences(page, 2)], { timeout: 20_000 })
      .toEqual(opened);
  });

  test('a sentence leads to its place in the page, which gets no Referer', async () => {
    const referers = [];
    const html = longArticle({ head: '<style>p { margin-bottom: 150vh }</style>' }).replace(/ id="[^"]*"/g, '');
    const handler = (request, response) => {
      referers.push(request.headers.referer);
      response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    };
    const { url } = await serve([{ handler }]);
    const page = await openPage();
    await page.goto(`${url}/search?q=steam+engines`);
    await page.getByRole('link', { name: 'Steam engines could run' }).click();
    await page.waitForFunction(() => scrollY > 0);
    await expect
      .poll(async () => Math.abs((await page.getByText('Steam engines could run').boundingBox()).y - 450), {
        timeout: 20_000,
      })
      .toBeLessThan(450);
    expect(referers).toEqual([undefined, undefined]);
  });

  test.each([
    ['opens as an earlier one does', 'barge', 'Steam engines could run at any hour, so'],
    ['has a footnote’s mark', 'coal', 'Welsh coal'],
    ['has no-break spaces', 'oats', 'They ground'],
    ['is a row of a table', 'Woodbridge', 'Woodbridge'],
    ['is parted from its label only by a margin', 'wholemeal', 'Wholemeal'],
    ['follows a narrow no-break space', 'barley', 'Malted barley'],
    ['is in a closed panel', 'dogs', 'May I bring a pet?'],
  ])('the link of a sentence that %s leads to it', async (_, query, shown) => {
    const extra = `<h2>Notes</h2>
      <p>Steam engines could run at any hour, so the first one was brought to the mill by barge.</p>
      <p>Welsh coal<sup><a href="#note-1">[1]</a></sup> was burned in it for forty years.</p>
      <p>They ground &nbsp;oats and <b>rye</b> &nbsp; for the horses of the&nbsp; <i>garrison</i>.</p>
      <table><tr><th>Mill</th><th>Built</th></tr><tr><td>Eling</td><td>1785</td></tr><tr><td>Woodbridge</td><td>1793</td></tr></table>
      <p><b style="margin-right: 1em">Flour</b><span>Wholemeal is sold at the door in bags of two pounds.</span></p>
      <p>The loft was a store.&#x202f;Malted barley lay there until the brewer came for it.</p>
      <p>These are the questions that visitors ask most often before they come to see the mill.</p>
      <h3>May I bring a pet?</h3><div class="accordion-panel" hidden><p>Quiet dogs are welcome in the yard, but not in the loft.</p></div>`;
    const html = longArticle({ head: '<style>p, table { margin-bottom: 150vh }</style>', extra });
    const page = await openPage();
    await page.goto(`${(await serve([{ html }])).url}/search?q=${query}`);
    await page.locator('.tree p a', { hasText: query }).first().click();
    await page.waitForURL(/page-1/);
    const offCentre = async () => Math.abs((await page.getByText(shown).boundingBox()).y - 450);
    await expect.poll(offCentre, { timeout: 20_000 }).toBeLessThan(450);
  });

  test('on a phone summaries start folded', async () => {
    const { url } = await serve([long]);
    const page = await openPage({ viewport: { width: 390, height: 800 } });
    await page.goto(url + SEARCH);
    expect(await shownSentences(page)).toEqual([]);
    await page.getByLabel('Summary').check();
    expect((await shownSentences(page)).length).toBeGreaterThan(1);
  });

  test('keys work while the page is still streaming, and not while typing', async () => {
    const { url } = await serve([heldPage(''), long]);
    const page = await openPage();
    await page.goto(url + SEARCH, { waitUntil: 'commit' });
    await page.locator('.summary').waitFor();
    const focused = () => page.evaluate(() => document.activeElement.value ?? document.activeElement.textContent);
    await expect.poll(() => page.keyboard.press('j').then(focused), { timeout: 20_000 }).toBe('Page 2');
    await page.keyboard.press('m');
    expect(await page.locator('.more input').isChecked()).toBe(true);
    await page.keyboard.press('k');
    expect(await focused()).toBe('Page 1');
    await page.keyboard.type('/jr');
    expect(await focused()).toBe('jr');
    await page.keyboard.press('Escape');
    await page.keyboard.type('jjr');
    await page.waitForURL(/\/reader\?.*page-2/);
  });

  test('the keys go on from where the page is scrolled to', async () => {
    const { url } = await serve([long, long, long, long]);
    const page = await openPage({ viewport: { width: 1200, height: 300 } });
    await page.goto(url + SEARCH);
    await page.locator('[slot=r3]').evaluate((result) => result.scrollIntoView());
    await page.keyboard.press('j');
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Page 3');
  });

  test('preferences are saved, and a summary on request comes into its slot and is there after Back', async () => {
    const { url, web } = await serve([long, long]);
    const page = await openPage();
    await page.goto(`${url}/preferences?back=${encodeURIComponent(SEARCH)}`);
    await page.getByLabel('When I ask').check();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.waitForURL(url + SEARCH);
    await page.locator('[slot=s2] .ask').click();
    await page.locator('[slot=s2] .summary').waitFor();
    expect(web.fetched).toEqual(['/page-2']);
    await page.waitForFunction(() => history.state?.openParts);
    await page.getByLabel('Time').selectOption('week');
    await page.waitForURL(/time_range=week/);
    await page.goBack();
    await page.locator('[slot=s2] .summary').waitFor();
    expect(await page.getByLabel('Time').inputValue()).toBe('');
    expect(page.problems).toEqual([]);
  });

  test('right-to-left text runs from the right', async () => {
    const { url } = await serve([hebrew, long]);
    const page = await openPage();
    await page.goto(`${url}/search?q=גאות`);
    const directionsOf = (rank) =>
      page
        .locator(`[data-rank="${rank}"] :is(h2, .snippet, .tree summary, .tree p)`)
        .evaluateAll((all) => [...new Set(all.map((element) => getComputedStyle(element).direction))]);
    expect([await directionsOf(1), await directionsOf(2)]).toEqual([['rtl'], ['ltr']]);
  });

  test.each([
    ['light', 1400],
    ['dark', 320],
  ])('no page has an axe violation, or scrolls sideways (%s, %i px)', async (colorScheme, width) => {
    const endless = {
      title: 'x'.repeat(300),
      snippet: 'y'.repeat(500),
      html: `<h1>Word</h1><p>tide ${'z'.repeat(500)}</p>`,
    };
    const extra =
      '<ul><li>Oak lasts longest in the race.</li></ul><table><tr><th>Mill</th><th>Built</th></tr><tr><td>Old</td><td>1170</td></tr></table>';
    const { url, html } = await serve([{ html: longArticle({ extra }) }, gone, hebrew, endless], {
      reply: { suggestions: ['tidal power'], corrections: ['tide mills'] },
    });
    const others = [(await serve([])).url + SEARCH, (await serve([], { password: 'right' })).url];
    const reader = (await html(SEARCH))('.to-reader').attr('href');
    const page = await openPage({ colorScheme, viewport: { width, height: 900 } });
    const paths = ['/', SEARCH, reader, reader.replace('reader', 'summary'), '/preferences', '/none'];
    for (const address of [...paths.map((path) => url + path), ...others]) {
      await page.goto(address);
      await page
        .locator('.unfold input, [slot=s1] .more input')
        .evaluateAll((boxes) => boxes.forEach((box) => box.click()));
      expect(await axeViolations(page), address).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBeLessThanOrEqual(width);
    }
    expect(page.problems).toEqual([]);
  });

  test("a collection's page keeps its look, but runs no script and reaches no other host", async () => {
    const requests = [];
    const other = await startServer((request, response) => response.end(void requests.push(request.url)));
    onTestFinished(other.close);
    const [data, folder] = [scratchFolder(), scratchFolder()];
    const head = `<link rel="stylesheet" href="style.css"><script>document.title = 'ran'</script>
      <link rel="stylesheet" href="${other.url}/style.css"><meta http-equiv="refresh" content="1; url=${other.url}/away">`;
    const extra = `<img src="${other.url}/image.png"><img src="/search?q=unseen"><iframe src="${other.url}/frame"></iframe>`;
    writeFileSync(join(folder, 'mills.html'), longArticle({ head, extra }));
    writeFileSync(join(folder, 'style.css'), 'h1 { color: rgb(1, 2, 3) }');
    await skimtree(['index', folder, '--collection', 'notes', '--data', data]);
    const { url, web } = await serve([], { data, password: 'right' });
    const page = await openPage();
    await page.goto(`${url}${SEARCH}&collection=notes`);
    await page.getByLabel('Password').fill('right');
    await page.keyboard.press('Enter');
    await page.locator('.result h2 a').click();
    await page.waitForURL(/mills\.html/);
    expect(await page.title()).toBe('Tide mills');
    expect(await page.locator('h1').evaluate((heading) => getComputedStyle(heading).color)).toBe('rgb(1, 2, 3)');
    expect([requests, web.searches]).toEqual([[], []]);
  });
});
