import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { researcherLink } from '../../study/links.ts';
import { readEvents, readParticipants, readTrials } from '../../study/store/responses.ts';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { startServer } from '../helpers/http.ts';
import { enrol, pageHtml, running, workspace } from './helpers.ts';

const UNSAVED = '#problem:has-text("not saved yet")';

async function begin(link, options) {
  const page = await openPage(options);
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(link);
  expect(await axeViolations(page)).toEqual([]);
  await page.click('text=I agree to take part');
  await page.click('button:text-is("Start")');
  return page;
}

/** An input from before a trial's onset is ignored, so wait for the frames in which its clock starts. */
async function trial(page, position) {
  await page.waitForSelector(`#stage:not(.waiting, [aria-busy]) .count:has-text("${position} of")`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

async function judge(page, position, ...keys) {
  await trial(page, position);
  for (const key of keys) await page.keyboard.press(key);
}

describeInBrowser('a participant in Chromium', () => {
  it('completes a judgment study through a reload, a second tab, Back and a spell offline', async () => {
    const outside = [];
    const site = await startServer((request, response) => response.end(void outside.push(request.url)));
    onTestFinished(site.close);
    const space = workspace();
    const hostile = `<script>document.title = 'ran'</script><img src="${site.url}/a" alt=""><a href="${site.url}/b">Onward</a>
      <style>h2 { background: image-set("${site.url}/c" 1x) }</style>`;
    space.write(
      'documents.jsonl',
      ['d1', 'd2', 'd3', 'd4'].map((id) => JSON.stringify({ id, html: pageHtml(id, hostile) })).join('\n'),
    );
    const prolific = { completionUrl: 'http://127.0.0.1:1/', codes: { completed: 'CODEDONE' } };
    const { link, db, study } = await running({ prolific }, space);
    const page = await begin(`${link}?PROLIFIC_PID=abc`);

    await trial(page, 1);
    expect(await axeViolations(page)).toEqual([]);
    await page.reload();
    await judge(page, 1, 'y');
    await page.reload();
    await page.click('button:text-is("5")');

    await trial(page, 2);
    await page.context().setOffline(true);
    await judge(page, 2, 'n', '2');
    await page.waitForSelector(UNSAVED);
    await page.reload().catch(() => {});
    expect([...readTrials(db, study())]).toHaveLength(1);
    await page.context().setOffline(false);

    const second = await page.context().newPage();
    await second.goto(`${link}?PROLIFIC_PID=abc`);
    await judge(second, 3, 'y', '3');
    await trial(second, 4);
    await second.goto(`${link}/withdraw`);
    await second.goBack();
    await judge(second, 4, 'n', '4');
    await second.click('text=Go on');
    await trial(second, 5);
    await page.goto(second.url());
    await second.close();

    await trial(page, 5);
    expect(page.problems.filter((problem) => !problem.includes(`${site.url}/c`))).toEqual([]);
    const frame = page.frameLocator('iframe');
    await frame.locator('text=Onward').click();
    expect(await frame.locator('title').textContent()).toMatch(/^Coast notes/);
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('IFRAME');
    await judge(page, 5, 'y');
    await trial(page, 6);
    // Headless Chromium hides no tab by itself.
    await page.evaluate(async () => {
      for (const value of [true, false]) {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    });
    await page.keyboard.press('n');
    await trial(page, 7);
    await page.click('text=I cannot read this page');
    await trial(page, 8);
    await page.context().setOffline(true);
    await page.keyboard.press('y');
    await page.waitForSelector(UNSAVED);
    expect(await page.content()).not.toContain('CODEDONE');
    await page.context().setOffline(false);
    await page.click('text=Stay on this page');
    expect(await page.textContent('.code-card')).toContain('CODEDONE');
    expect(await axeViolations(page)).toEqual([]);

    const trials = [...readTrials(db, study())];
    expect(trials.map(({ relevant, rating }) => [relevant, rating])).toEqual([
      [1, 5],
      [0, 2],
      [1, 3],
      [0, 4],
      [1, null],
      [0, null],
      [null, null],
      [1, null],
    ]);
    expect([0, 1, 3, 5].map((index) => trials[index].attempt)).toEqual([2, 1, 2, 1]);
    expect([trials[0].input, trials[6].input]).toEqual(['keyboard', 'mouse']);
    expect(trials.every(({ activeMs }) => activeMs > 0)).toBe(true);
    expect([trials[5].hiddenMs > 45, trials[6].hiddenMs]).toEqual([true, 0]);
    expect([...readEvents(db, study())].filter(({ type }) => type === 'answer')).toHaveLength(8);
    expect(readParticipants(db, study())).toMatchObject([{ status: 'completed' }]);
    expect(outside).toEqual([]);
  });

  it('completes a search study through a reload and a spell offline', async () => {
    const space = workspace();
    mkdirSync(join(space.folder, 'pages'));
    for (const name of ['north', 'south']) space.write(`pages/${name}.html`, pageHtml(name));
    const conditions = [{ name: 'trees' }, { name: 'plain', show: 'snippet' }];
    const { link, db, study } = await running({ kind: 'search', pages: { folder: 'pages' }, conditions }, space);
    const page = await begin(link);
    const results = page.frameLocator('#results iframe:not(.loading)');
    async function startAndSearch(position, query) {
      await page.click('text=Start the task');
      await page.waitForSelector('#results iframe');
      await trial(page, position);
      await page.keyboard.type(`${query}\n`);
      await results.locator('.result .mark').first().waitFor();
    }

    await startAndSearch(1, 'kelp north');
    await results.locator('.answer summary').first().click();
    await results.locator('.answer p a').last().click();
    await page.frameLocator('#viewer iframe:not(.loading)').locator('h1').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await page.evaluate(() => history.back());
    await results.locator('.result .mark').first().click();
    await page.reload();
    await results.locator('.result[data-rank="1"] .mark[aria-pressed=true]').waitFor();

    await page.context().setOffline(true);
    await results.locator('h2 a').first().click();
    await page.click('#viewer .mark');
    await page.waitForSelector('#problem:not(:empty)');
    await page.context().setOffline(false);
    await page.frameLocator('#viewer iframe:not(.loading)').locator('h1').waitFor();
    await page.click('text=Finish this task');
    await page.click('button:text-is("4")');

    await startAndSearch(2, 'otter');
    expect(await results.locator('.summary').count()).toBe(0);
    await page.click('text=Finish this task');
    await page.keyboard.press('2');
    await page.waitForSelector('h1:text("Thank you")');
    expect(page.problems).toEqual([]);

    const events = [...readEvents(db, study())].filter(
      ({ type }) => !['hidden', 'visible', 'blur', 'focus', 'viewed'].includes(type),
    );
    const first = events.filter(({ position }) => position === 1);
    expect(first.map(({ type }) => type).join(' ')).toBe(
      'shown query results collapse click dwell mark shown results click mark dwell answer rating',
    );
    const data = first.map((event) => JSON.parse(event.data));
    expect(data[2].hits[0]).toMatchObject({
      page: 'north.html',
      rank: 1,
      title: 'Coast notes north',
      summary: expect.stringMatching(/Kelp forests\nThe kelp/),
    });
    expect([data[4].target, data[6].relevant, data[9].target, data[10].relevant]).toEqual([
      'summary',
      true,
      'title',
      false,
    ]);
    expect(new Set(data.flatMap(({ queryId }) => queryId ?? [])).size).toBe(1);
    expect(first.map(({ elapsedMs }) => elapsedMs)).toEqual(
      first.map(({ elapsedMs }) => elapsedMs).sort((a, b) => a - b),
    );
    expect([...readTrials(db, study())]).toMatchObject([
      { condition: 'trees', rating: 4, attempt: 2 },
      { condition: 'plain', rating: 2 },
    ]);
  });

  it('is sent back to the recruiter with the code', async () => {
    const recruiter = await startServer((_, response) => response.end('Received'));
    onTestFinished(recruiter.close);
    const { link } = await running({ prolific: { completionUrl: recruiter.url, codes: { completed: 'CODEDONE' } } });
    const person = await enrol(`${link}?PROLIFIC_PID=abc`);
    await person.finish();
    const page = await openPage();
    await page.clock.install();
    await page.goto(person.url);
    await page.waitForSelector('.countdown');
    await page.clock.runFor(15_000);
    await page.waitForURL(`${recruiter.url}/?cc=CODEDONE`);
    expect(await page.textContent('body')).toBe('Received');
  });

  it('shows on the researcher’s page as they go', async () => {
    const { link, origin, db } = await running();
    const page = await openPage();
    await page.goto(researcherLink(origin, db));
    await page.click('a:text-is("kelp")');
    await (await enrol(link)).finish();
    await page.waitForSelector('tr:has-text("P001"):has-text("Completed")');
    expect([await axeViolations(page), page.problems]).toEqual([[], []]);
  });
});
