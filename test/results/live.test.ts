import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeInBrowser } from '../helpers/browser.ts';
import { skimtree } from '../helpers/cli.ts';
import { startProviderAndSites } from '../helpers/providers.ts';
import { pageHtml, running, TOPICS, workspace } from '../study/helpers.ts';
import { begin, pause, resultsIn, search, startTask } from '../study/participant.ts';
import { exported, linesOf, readCsv, readJsonLines } from './studies.ts';

describeInBrowser('a search of the live web in a browser', () => {
  it('is exported with what was on the screen, and scored by judgments made later', async () => {
    const web = await startProviderAndSites(Array.from({ length: 8 }, (_, index) => ({ html: pageHtml(`s${index}`) })));
    onTestFinished(web.close);
    const { providers, allowHosts } = web.settings;
    const definition = {
      kind: 'search',
      topics: [TOPICS[1]],
      pages: { providers },
      conditions: [{ name: 'trees' }],
      ratings: false,
    };
    const space = await running(definition, workspace({ allowHosts, summaryDeadlineMs: 30_000 }));
    const page = await begin(space.link, { viewport: { width: 1400, height: 600 } });
    await startTask(page, 1);
    await search(page, 'otter urchins');
    const titles = resultsIn(page).locator('h2 a');
    await titles.first().hover();
    await page.waitForTimeout(1200);
    await titles.last().click();
    await page.frameLocator('#viewer iframe:not(.loading)').locator('h1').waitFor();
    await page.click('#viewer .mark');
    await page.click('#back');
    await pause(page);
    await page.locator('#stage [data-controls=answer] button').first().click();
    await page.waitForSelector('h1:text("Thank you")');

    const folder = await exported(space, 'csv', {});
    const table = (name) => readCsv(folder, name).filter(({ query_id: id }) => id === queryId);
    const queryId = readCsv(folder, 'results.csv').at(-1).query_id;
    expect(table('results.csv')).toMatchObject(
      web.urls.map((url, index) => ({
        query: 'otter urchins',
        page: url,
        rank: String(index + 1),
        summary: expect.stringContaining('The diet of an otter'),
      })),
    );
    const first = table('exposure.csv').find(({ rank }) => rank === '1');
    expect(first.page).toBe(web.urls[0]);
    expect(Math.min(first.visible_ms, first.hover_ms)).toBeGreaterThan(500);
    expect(table('lines.csv')).toContainEqual(expect.objectContaining({ rank: '1', line: 'Otters' }));
    expect(Math.max(...table('scrolling.csv').map(({ pixels }) => pixels))).toBeGreaterThan(500);
    const actions = readJsonLines(await exported(space, 'ubi', {})).map((line) => line.action_name);
    expect(actions).toEqual(expect.arrayContaining(['impression', 'view', 'click', 'mark']));
    expect(linesOf(await exported(space, 'qrels', {}))).toEqual([`2 0 ${web.urls[7]} 1`]);

    space.write('later.qrels', `2 0 ${web.urls[7]} 1\n2 0 ${web.urls[2]} 1\n2 0 ${web.urls[0]} 0\n`);
    const args = ['--qrels', join(space.folder, 'later.qrels'), '--data', space.settings.data];
    const { stdout, stderr } = await skimtree(['study', 'report', 'kelp', ...args]);
    expect(stdout, stderr).toMatch(/Precision +1\.00[^]*Recall +0\.50/);
  }, 180_000);
});
