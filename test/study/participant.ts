import { expect } from 'vitest';
import { axeViolations, openPage } from '../helpers/browser.ts';

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const UNSAVED = '#problem:has-text("not saved yet")';
const READY = '#stage:not(.waiting, [aria-busy], :empty)';

/** The same press again within half a second is taken for a doubled one. */
export const pause = (page) => page.waitForTimeout(520);

export async function consent(link, options) {
  const page = await openPage(options);
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(link);
  expect(await axeViolations(page)).toEqual([]);
  await page.click('[name=consent][value=yes]');
  return page;
}

export async function begin(link, options) {
  const page = await consent(link, options);
  await page.click('button:text-is("Start")');
  return page;
}

/** An input from before a step's onset is ignored, so this waits for the frames in which its clock starts. */
export async function trial(page, position) {
  await page.waitForSelector(position ? `${READY} .count:has-text("${position} of")` : `${READY} h1`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

export const resultsIn = (page) => page.frameLocator('#results iframe:not(.loading)');

export async function startTask(page, position) {
  await page.click('text=Start the task');
  await page.waitForSelector('#results iframe');
  await trial(page, position);
}

export async function search(page, query) {
  await resultsIn(page).locator('[name=q]').fill(query);
  await page.keyboard.press('Enter');
  await resultsIn(page).locator(`h1:text-is("${query}")`).waitFor({ state: 'attached' });
}

/** Gives every question of a questionnaire an answer. */
export async function fillIn(page) {
  for (const question of await page.locator('fieldset').all()) {
    const field = question.locator('[name]').last();
    const type = await field.evaluate((element) => element.type);
    if (type === 'textarea' || type === 'number') await field.fill(type === 'number' ? '7' : 'Typed <text>');
    else await field.click();
  }
}
