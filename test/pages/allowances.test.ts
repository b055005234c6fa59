import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Allowances } from '../../fetching/host-queues.ts';

afterEach(() => vi.useRealTimers());

test('no mix of requests to Wikimedia’s sites reaches twenty in a second, and ten go at once', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const site = fc.constantFrom('https://en.wikipedia.org/', 'https://de.wiktionary.org/', 'https://www.mediawiki.org/');
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(60), site), { minLength: 30, maxLength: 80 }), (requests) => {
      const allowances = new Allowances();
      const booked = requests.map(([wait, url]) => {
        vi.advanceTimersByTime(wait);
        return { wait: allowances.book(url), now: performance.now() };
      });
      const sent = booked.map(({ wait, now }) => now + wait);
      expect(booked.slice(0, 10).map(({ wait }) => wait)).toEqual(Array(10).fill(0));
      expect(sent.filter((at, i) => at - sent[i - 19] < 1000)).toEqual([]);
    }),
  );
});

test('Wikimedia’s sites share a pause, and other sites have no limit', () => {
  const allowances = new Allowances();
  allowances.pause('https://en.wikipedia.org/wiki/Tide', 30_000);
  expect(allowances.pausedMs('https://de.wikipedia.org/')).toBeGreaterThan(0);
  expect(allowances.pagesAtOnce('https://de.wikipedia.org/')).toBeLessThan(10);
  expect(allowances.pausedMs('https://notwikipedia.org/')).toBe(0);
  expect(Array.from({ length: 50 }, () => allowances.book('https://notwikipedia.org/'))).toEqual(Array(50).fill(0));
});
