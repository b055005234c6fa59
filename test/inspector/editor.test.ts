import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, readSource } from '../../analysis/analyse.ts';
import { nameLines, structureFromLabels } from '../../analysis/labels/labels.ts';
import { depthsOf } from '../../static/editor/marks.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { researcherSecret } from '../../study/store/secret.ts';
import { goldOf, readLabelledSet, readLabelledSource } from '../../training/labels/labelled-pages.ts';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { skimtree } from '../helpers/cli.ts';
import { serve } from '../helpers/server.ts';
import { exported } from '../results/studies.ts';
import { readSummaries, workspace } from '../study/helpers.ts';
import { coloured, shopPage } from './page.ts';

async function goldIn(folder) {
  const [page] = await readLabelledSet(folder);
  return { ...goldOf(page, (await readSource(await readLabelledSource(page))).units), labelledBy: page.labelledBy };
}

async function press(page, ...keys) {
  await page.waitForSelector('[role=listbox]:focus');
  for (const key of keys) await page.keyboard.press(key);
}

test('the editor indents a line as deep as its saved label hangs', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6)), (levels) => {
      const marks = levels.map((level) => ({ role: level ? 'heading' : 'text', level }));
      const units = levels.map(() => ({ text: 'same' }));
      const { parents } = structureFromLabels(
        units,
        nameLines(units).map((name, line) => ({ ...name, ...marks[line] })),
      );
      const depth = (line) => (parents[line] < 0 ? 0 : 1 + depth(parents[line]));
      expect(depthsOf(marks)).toEqual(levels.map((_, line) => depth(line)));
    }),
  );
});

describeInBrowser('the outline editor', () => {
  test("marks a study's pages by keyboard, for its hand-marked condition and for training", async () => {
    const space = workspace();
    await space.create({ conditions: [{ name: 'marked', structure: 'hand', words: 200 }] });
    const { url, get } = await serve([], { data: space.settings.data });
    expect((await get('/researcher/kelp/outlines/d1')).status).toBe(401);
    const page = await openPage();
    await page.goto(`${url}/researcher/kelp/outlines?secret=${researcherSecret(space.db)}`);
    expect(await axeViolations(page)).toEqual([]);
    await page.click('text=Mark the next page');
    await page.waitForSelector('[role=listbox]:focus');
    const badges = () => page.locator('.badge').allTextContents();
    expect(await badges()).toEqual(['headline', 'text', 'Heading 1', 'text', 'Heading 1', 'text']);

    await press(page, 'n', 'Shift+ArrowDown', 'c', 'u', 'n', 'ArrowRight', 'Home', 'ArrowDown', 'c');
    expect(await badges()).toEqual(['headline', 'clutter', 'Heading 1', 'text', 'Heading 2', 'text']);
    expect(await coloured(page, 'clutter')).toEqual([expect.stringMatching(/^These notes.*surveys\.$/)]);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await axeViolations(page)).toEqual([]);
    }
    await page.fill('[name=labelledBy]', 'a script');
    await page.click('text=Save and go on');
    for (const id of ['d2', 'd3', 'd4']) {
      await page.waitForURL(`**/${id}`);
      await press(page, 'Enter');
    }
    await page.waitForSelector('text=Pages marked: 4 of 4');

    await page.goto(`${url}/researcher/kelp/outlines/d1`);
    await launchStudy(space.db, 'kelp');
    const [first, second] = readSummaries(space.db, 'kelp');
    expect([first, second].map(({ content }) => content.includes('These notes'))).toEqual([false, true]);
    expect(await goldIn(await exported(space, 'labels'))).toMatchObject({
      labelledBy: 'a script',
      headings: [{ level: 1 }, { text: 'Kelp forests', level: 2 }, { text: 'Otters', level: 3 }],
    });
    await press(page, 't', 's');
    await page.waitForSelector('text=/Not saved.*is launched/');
    expect(page.problems).toEqual([]);
  });

  test('corrects any result after a sign-in, keeps the page as it was, and saves over nobody', async () => {
    const result = { html: shopPage() };
    const { url, data, html } = await serve([result]);
    const reader = (await html('/search?q=mills&summaries=0'))('.to-reader').attr('href');
    const page = await openPage();
    await page.goto(url + reader.replace('/reader', '/inspect'));
    await page.click('text=Correct the outline');
    await page.waitForSelector('text=skimtree study list');
    const { researcher } = JSON.parse((await skimtree(['study', 'list', '--json', '--data', data])).stdout);
    await page.reload();
    await page.fill('#secret', new URL(researcher).searchParams.get('secret'));
    await page.keyboard.press('Enter');
    await page.waitForSelector('[role=listbox]:focus');
    const otherTab = await page.context().newPage();
    await otherTab.goto(page.url());
    const forged = await page.request.post(page.url(), { data: { lines: [] } });
    expect(forged.status()).toBe(403);

    result.html = shopPage().replace('History', 'Rewritten');
    await page
      .frameLocator('iframe')
      .getByText('Uses', { exact: true })
      .click({ position: { x: 9, y: 9 }, force: true });
    await page.click('button:has-text("Text")');
    await page.click('text=Save');
    await page.waitForSelector('text=Saved.');
    const [saved] = await readLabelledSet(join(data, 'labels'));
    expect((await analyse(await readLabelledSource(saved))).lines.map(({ text }) => text)).toContain('History');
    expect((await goldIn(join(data, 'labels'))).headings.map(({ text }) => text)).toEqual([
      'All about tide mills',
      'History',
    ]);

    await press(otherTab, 's');
    await otherTab.waitForSelector('text=saved from elsewhere');
    await page.reload();
    await page.waitForSelector('[role=option][data-role=text]:has-text("Uses")');
  });
});
