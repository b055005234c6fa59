import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { crossValidate, foldOf, siteOf, splitBySite } from '../../training/folds.ts';
import { readLabelledSet } from '../../training/labels/labelled-pages.ts';
import { sitesLeftOut } from '../../training/structure/evaluate.ts';
import { scratchFolder } from '../helpers/cli.ts';

const options = { folds: 5, seed: 1 };
const pages = Array.from({ length: 600 }, (_, i) => ({ id: `p${i}`, url: `https://w${i}.site${i % 200}.org/${i}` }));

describe('folds', () => {
  it.each([
    ['https://News.Example.co.uk:8080/a', 'example.co.uk'],
    ['http://127.0.0.1/a', '127.0.0.1'],
    ['not an address', 'id'],
    [undefined, 'id'],
  ])('take the site of %s to be %s', (url, site) => expect(siteOf({ id: 'id', url })).toBe(site));

  it('are of about one size, and differ with the seed', () => {
    for (const { test } of splitBySite(pages, options)) expect(test.length).toBeGreaterThan(75);
    expect(pages.map((page) => foldOf(page, options))).not.toEqual(
      pages.map((page) => foldOf(page, { folds: 5, seed: 2 })),
    );
  });

  it('answer each page once, from a model that never saw its site', () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 2, max: 10 }), (seed, folds) => {
        const answers = crossValidate(pages, { seed, folds }, (train) => {
          const seen = new Set(train.map(siteOf));
          return (page) => (seen.has(siteOf(page)) ? 'seen' : page.id);
        });
        expect(answers).toEqual(pages.map(({ id }) => id));
      }),
      { numRuns: 5 },
    );
  });

  it("take a collection's files for one site, whether they were labelled as results or in a study", async () => {
    const saved = (id, n, url?) => ({ id, source: `pages/${String(n).repeat(16)}.html`, url });
    const file = join(scratchFolder(), 'trial.jsonl');
    const records = [
      saved('/collections/manual/a.html', 1),
      saved('/collections/manual/deep/b.html', 2),
      saved('/collections/notes/a.html', 3),
      saved('/collections/crawl/a.html', 4, 'https://www.mills.org/a.html'),
      saved('a.html', 5),
      saved('b.html', 6),
      { source: 'mine/kites.html' },
    ];
    writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'));
    expect((await readLabelledSet(file)).map(siteOf)).toEqual([
      '/collections/manual',
      '/collections/manual',
      '/collections/notes',
      'mills.org',
      'trial',
      'trial',
      'mine/kites.html',
    ]);
  });

  it('leave a set out together with a larger one that has all its sites', () => {
    const set = (name, from, to) => pages.slice(from, to).map((page) => ({ ...page, set: name }));
    const leftOut = sitesLeftOut([...set('part', 0, 2), ...set('whole', 0, 5), ...set('other', 4, 7)]);
    expect([...leftOut].map(([name, sites]) => [name, sites.size])).toEqual([
      ['part', 5],
      ['whole', 5],
      ['other', 3],
    ]);
  });

  it('say so when all pages are of one site', () => {
    expect(() => splitBySite([pages[0], pages[200]], options)).toThrow('two sites or more');
  });
});
