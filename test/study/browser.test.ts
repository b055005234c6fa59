import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readEvents, readParticipants, readRecruits, readResponses, readTrials } from '../../study/store/responses.ts';
import { participantLink, researcherLink } from '../../study/store/secret.ts';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { startServer } from '../helpers/http.ts';
import { enrol, pageHtml, running, TOPICS, workspace } from './helpers.ts';
import { begin, pause, PHONE, resultsIn, search, startTask, trial, UNSAVED } from './participant.ts';

async function judge(page, position, ...keys) {
  await trial(page, position);
  await pause(page);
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
    await pause(page);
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
    const results = resultsIn(page);
    async function startAndSearch(position, query) {
      await startTask(page, position);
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
      title: 'Coast notes north › Kelp forests',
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

  it('goes from the recruiter’s site through the study, and is sent back with the code', async () => {
    const recruiter = await startServer((request, response) =>
      response
        .setHeader('Content-Type', 'text/html')
        .end(request.url === '/' ? `<a href="${link}">Take part</a>` : 'Received'),
    );
    onTestFinished(recruiter.close);
    const site = recruiter.url.replace('127.0.0.1', 'localhost');
    const prolific = { completionUrl: `${site}/complete`, codes: { completed: 'CODEDONE' } };
    const { origin, db, study } = await running({ prolific, kind: 'preference', pagesPerParticipant: 1 });
    const link = participantLink(origin, study()).replaceAll(/\{\{%(\w+)%\}\}/g, 'my-$1');
    const page = await openPage();
    await page.clock.install();
    await page.goto(site);
    await page.click('text=Take part');
    await page.click('text=I agree to take part');
    await page.click('button:text-is("Start")');
    await judge(page, 1, 'a');
    await page.waitForSelector('.countdown');
    await page.clock.runFor(15_000);
    await page.waitForURL(`${site}/complete?cc=CODEDONE`);
    expect(await page.textContent('body')).toBe('Received');
    expect(readRecruits(db, study())).toMatchObject([
      {
        externalId: 'my-PROLIFIC_PID',
        externalStudy: 'my-STUDY_ID',
        externalSession: 'my-SESSION_ID',
        status: 'completed',
      },
    ]);
  });

  it('answers once with a doubled key, and has room for the page under a long narrative', async () => {
    const topics = [{ id: '1', query: 'kelp', narrative: 'A relevant page names a cause of the decline. '.repeat(25) }];
    const assessment = { kind: 'assessment', conditions: undefined, grades: ['No', 'Yes'], topics };
    const { link, db, study } = await running(assessment);
    const page = await begin(link, PHONE);
    await trial(page, 1);
    expect((await page.locator('iframe').boundingBox()).height).toBeGreaterThan(400);
    // The second press comes once the next step is there, but by its time stamp 200 ms after the first.
    const press = (timeStamp) =>
      page.evaluate((value) => {
        const event = new KeyboardEvent('keydown', { key: '1', code: 'Digit1' });
        document.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value }));
      }, timeStamp);
    const first = (await page.evaluate(() => performance.now())) + 600_000;
    await press(first);
    await trial(page, 2);
    await press(first + 200);
    expect(await page.locator('.chosen').count()).toBe(0);
    await press(first + 900);
    await page.waitForSelector('h1:text("Thank you")');
    expect([...readTrials(db, study())]).toHaveLength(2);
  });

  describe('in a search task', () => {
    async function inTask(options, settings) {
      const space = workspace();
      for (let number = 1; number <= 13; number++) space.write(`pages/${number}.html`, pageHtml(`number ${number}`));
      const study = {
        kind: 'search',
        topics: [TOPICS[0]],
        pages: { folder: 'pages' },
        conditions: [{ name: 'trees' }],
      };
      const served = await running({ ...study, ratings: false, ...settings }, space);
      const page = await begin(served.link, options);
      await startTask(page, 1);
      async function finish() {
        await page.click('text=Finish this task');
        await page.waitForSelector('h1:text("Thank you")');
        const events = [...readEvents(served.db, served.study())];
        return (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => JSON.parse(data));
      }
      return { ...served, page, results: resultsIn(page), finish };
    }

    it('counts a doubled Enter once, sees that a search runs, and has the same marks in two tabs', async () => {
      const { page, results, finish } = await inTask();
      let release;
      const held = new Promise((resolve) => (release = resolve));
      await page.route('**/search?q=kelp*', (route) => held.then(() => route.continue()));
      await page.keyboard.type('kelp\n\n');
      await page.waitForSelector('#searching:text("Searching")');
      await pause(page);
      await page.keyboard.press('Enter');
      release();
      await results
        .locator('h2 a')
        .first()
        .evaluate((link) => [link.click(), link.click()]);
      await page.frameLocator('#viewer iframe:not(.loading)').locator('h1').waitFor();
      await page.click('#viewer .mark');
      await page.click('#back');
      await results.locator('[data-rank="1"] .mark[aria-pressed=true]').waitFor();

      const second = await page.context().newPage();
      await second.goto(page.url());
      await resultsIn(second).locator('[data-rank="2"] .mark').click();
      await second.waitForFunction(() => localStorage.length === 0);
      await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
      await results.locator('[data-rank="2"] .mark[aria-pressed=true]').waitFor();
      const logged = await finish();
      expect(['query', 'click', 'dwell', 'mark'].map((type) => logged(type).length)).toEqual([1, 1, 1, 2]);
    });

    it('on a phone logs folded summaries whole, and ranks that go on counting', async () => {
      const { page, results, finish } = await inTask(PHONE);
      await search(page, 'kelp');
      await results.locator('.unfold').first().click();
      await results.locator('[rel=next]').click();
      await results.locator('[rel=prev]').waitFor();
      await results.locator('.mark').first().click();
      const logged = await finish();
      const hits = logged('results').flatMap((shown) => shown.hits);
      expect(hits.map(({ rank }) => rank)).toEqual(Array.from({ length: 13 }, (_, index) => index + 1));
      for (const hit of hits) expect(hit).toMatchObject({ folded: true, summary: expect.stringMatching(/kelp/i) });
      expect([logged('expand'), logged('mark')]).toMatchObject([[{ rank: 1, section: 'Summary' }], [{ rank: 11 }]]);
    });

    it('logs what was on the screen, and marks words alike in snippets and trees', async () => {
      const { page, results, finish } = await inTask({ viewport: { width: 1400, height: 700 } });
      await search(page, 'kelp');
      const lookOf = (selector) =>
        results
          .locator(selector)
          .first()
          .evaluate((mark) => ['backgroundColor', 'fontWeight', 'color'].map((name) => getComputedStyle(mark)[name]));
      expect(await lookOf('.tree p mark')).toEqual(await lookOf('.snippet mark'));
      expect(
        await results
          .getByText(/\bmin\b/)
          .filter({ visible: true })
          .count(),
      ).toBe(0);
      await results.locator('.snippet').first().hover();
      await page.waitForTimeout(1500);
      await results.locator('[rel=next]').scrollIntoViewIfNeeded();
      await page.waitForTimeout(1500);
      const [viewed] = (await finish())('viewed');
      const seen = new Map(viewed.results.map((result) => [result.rank, result]));
      expect([seen.has(1), seen.has(5), seen.has(10)]).toEqual([true, false, true]);
      expect(Math.min(seen.get(1).hoverMs, seen.get(10).visibleMs, viewed.scroll.at(-1)[1])).toBeGreaterThan(500);
      expect(seen.get(1).lines).toContainEqual(['Kelp forests', expect.any(Number)]);
    });

    it('keeps the log of the screen under 50 KB, however often it is written', async () => {
      const { page, finish } = await inTask({ viewport: { width: 1400, height: 2500 } });
      await search(page, 'kelp');
      for (let time = 0; time < 30; time++) {
        await page.waitForTimeout(300);
        await page.evaluate(() => dispatchEvent(new Event('pagehide')));
      }
      const viewed = (await finish())('viewed');
      expect([viewed[0].coarse, viewed.at(-1).coarse]).toEqual([undefined, true]);
      expect(JSON.stringify(viewed).length).toBeLessThan(50_000);
    });

    it('ends at the time limit with what has been typed', async () => {
      const { page, db, study } = await inTask({}, { tasks: { answer: true, timeLimitSeconds: 600 } });
      await page.getByLabel('Your answer').fill('warm water');
      await page.clock.install();
      await page.reload();
      await page.waitForSelector('#time-left:text("Time left")');
      await page.clock.fastForward(600_000);
      await page.waitForSelector('h1:text("Thank you")');
      expect([...readTrials(db, study()), ...readResponses(db, study())]).toMatchObject([
        { answer: 'time-up' },
        { text: 'warm water' },
      ]);
    });
  });

  it('is out of reach of Back and of an open tab once the next person has agreed', async () => {
    const { link } = await running();
    const page = await begin(link);
    await trial(page, 1);
    const left = await page.context().newPage();
    await left.goto(page.url());
    await left.waitForSelector('.trial');
    await page.goto(`${link}?participant=2`);
    await page.click('[name=consent][value=yes]');
    await page.waitForSelector('button:text-is("Start")');
    await page.evaluate(() => history.go(-2));
    await left.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    for (const tab of [page, left]) {
      await tab.waitForSelector('h1:text("This session is closed here")');
      expect(await tab.locator('code, .trial').count()).toBe(0);
    }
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
