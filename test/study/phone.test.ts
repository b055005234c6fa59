import { expect, it } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { createStudy } from '../../study/freezing/create.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { readEvents, readParticipants, readResponses } from '../../study/store/responses.ts';
import { axeViolations, describeInBrowser } from '../helpers/browser.ts';
import { serve, workspace } from './helpers.ts';
import { consent, fillIn, pause, PHONE, resultsIn, search, trial, UNSAVED } from './participant.ts';

async function doTask(page) {
  await search(page, 'npm audit');
  await resultsIn(page).locator('h2 a').first().click();
  await page.frameLocator('#viewer iframe:not(.loading)').locator('h1').first().waitFor();
  await page.click('#viewer .mark');
  await page.click('#back');
  await page.getByLabel('Your answer').fill('npm audit');
}

/** Taps through a session. The second step is reloaded after it is filled in, and the third is answered offline. */
async function goThrough(page) {
  const checked = new Set();
  for (let answered = 0; ;) {
    await trial(page);
    const has = async (selector) => (await page.locator(selector).count()) > 0;
    const look = await page.evaluate(() =>
      [...new Set([...document.querySelectorAll('#stage *')].map((element) => element.type ?? element.tagName))]
        .sort()
        .join(),
    );
    if (!checked.has(look)) expect(await axeViolations(page)).toEqual([]);
    checked.add(look);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.viewport.width);
    if (await has('h1:text("Thank you")')) return;

    const isAnswer = await has('[data-controls=answer]');
    if (isAnswer) answered++;
    await ((await has('#results')) ? doTask(page) : fillIn(page));
    if (isAnswer && answered === 2) await page.reload().then(() => trial(page));
    const offline = isAnswer && answered === 3;
    if (offline) await page.context().setOffline(true);
    const shown = await page.locator('#stage > *').first().elementHandle();
    await pause(page);
    await page.locator('#stage :is([data-controls], .actions) button:visible').first().tap();
    if (offline) await page.waitForSelector(UNSAVED).then(() => page.context().setOffline(false));
    await page.waitForFunction((element) => !element.isConnected, shown);
  }
}

describeInBrowser('the examples on a phone', () => {
  it.skipIf(!findNpmManual()).each([
    ['assessment', 1],
    ['preference', 1],
    ['between', 1 + 3 * 2 + 10 + 6],
  ])(
    '%s is completed through a reload and a spell offline',
    async (name, responses) => {
      const { db, settings } = workspace({ sampleCollection: true });
      await createStudy(db, packagePath('examples', `${name}.yaml`), settings);
      const study = await launchStudy(db, name);
      const page = await consent(`${(await serve(settings)).origin}/study/${name}`, PHONE);
      await goThrough(page);
      const [{ trials, trialsDone }] = readParticipants(db, study);
      const answers = [...readEvents(db, study)].filter(({ type }) => type === 'answer');
      expect([trialsDone, answers.length, page.problems]).toEqual([trials, trials, []]);
      expect([...readResponses(db, study)]).toHaveLength(responses);
    },
    300_000,
  );
});
