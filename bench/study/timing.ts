import type { Database } from 'better-sqlite3';
import { chromium } from 'playwright-core';
import { requireChromium } from '../../fetching/rendering/find-chromium.ts';
import { readTrials } from '../../study/store/responses.ts';
import type { Study } from '../../study/store/rows.ts';

/**
 * Notes when each trial's heading reached the screen, by the browser's own Element Timing, which the study's clock
 * knows nothing of.
 */
const WATCH_PAINTS = `
  window.paints = new Map();
  new MutationObserver(() => {
    const heading = document.querySelector('.trial h1:not([elementtiming])');
    heading?.setAttribute('elementtiming', parseInt(document.querySelector('.count').textContent));
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((list) => {
    for (const { identifier, renderTime } of list.getEntries()) paints.set(Number(identifier), renderTime);
  }).observe({ type: 'element' });
  window.afterPaint = async (position, delay) => {
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    while (!paints.has(position)) {
      if (document.querySelector('#stage:not(.waiting) [data-controls=continue]')) document.querySelector('#stage button').click();
      await sleep(10);
    }
    await sleep(paints.get(position) + delay - performance.now());
  };`;

/** Answers each trial at a set delay after its paint, and gives how far each recorded time is from that delay. */
export async function timingErrors(origin: string, db: Database, study: Study, trials: number): Promise<number[]> {
  const delays = Array.from({ length: trials }, (_, index) => 600 + ((index * 373) % 900));
  const browser = await chromium.launch({
    executablePath: requireChromium(),
    args: ['--disable-background-networking'],
  });
  try {
    const page = await browser.newPage();
    await page.addInitScript(WATCH_PAINTS);
    await page.goto(`${origin}/study/${study.name}`);
    await page.click('[name=consent][value=yes]');
    await page.click('#stage form button');
    for (const [index, delay] of delays.entries()) {
      await page.evaluate(`afterPaint(${index + 1}, ${delay})`);
      await page.keyboard.press('y');
      await page.keyboard.press('3');
    }
    await page.waitForSelector('text=All your answers are saved');
  } finally {
    await browser.close();
  }
  return [...readTrials(db, study)].map(({ position, rtMs }) => rtMs - delays[position - 1]);
}
