import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../analysis/numbers.ts';
import { sectionsOf, toOutline } from '../../analysis/outline.ts';
import { MAX_HEADING_DEPTH } from '../../analysis/papers/sections/limits.ts';
import { structureByPaper } from '../../analysis/papers/sections/method.ts';
import { buildTree } from '../../analysis/papers/sections/search.ts';
import { SEARCH_VARIANTS } from '../../analysis/papers/sections/variants.ts';
import { readPage } from '../../analysis/read/read.ts';

const randomScores =
  (seed) =>
  (line, { parent, youngest }) =>
    4 * seededRandom(`${seed} ${line} ${parent.line} ${youngest?.line} ${youngest?.sibling}`)() - 2;
const ancestors = (parents, line) => (line < 0 ? [-1] : [line, ...ancestors(parents, parents[line])]);

describe('the beam search', () => {
  it.each(Object.keys(SEARCH_VARIANTS))('%s builds only trees that the paper allows', (name) => {
    fc.assert(
      fc.property(
        fc.array(fc.boolean(), { maxLength: 14 }),
        fc.nat(),
        fc.integer({ min: 1, max: 12 }),
        (isHeading, seed, beam) => {
          const parents = buildTree({ isHeading, score: randomScores(seed), variant: SEARCH_VARIANTS[name], beam });
          parents.forEach((parent, line) => {
            const open = ancestors(parents, line - 1);
            expect(open).toContain(parent);
            expect(parent < 0 || isHeading[parent]).toBe(true);
            if (isHeading[line - 1] && open.length <= MAX_HEADING_DEPTH) expect(parent).toBe(line - 1);
          });
        },
      ),
    );
  });

  // A heading and its line, then three lines that may each stay under it (0) or leave for the root (-1).
  const choose = (name, beam, stay, leave, afterLeaving) => {
    const score = (line, { parent, youngest }) =>
      (parent.line === 0 ? stay : youngest?.line === 0 ? leave : afterLeaving)[line - 2] ?? 0;
    return buildTree({
      isHeading: [true, false, false, false, false],
      score,
      variant: SEARCH_VARIANTS[name],
      beam,
    }).slice(2);
  };

  it('lets a wider beam keep a tree that wins later', () => {
    const scores = [
      [1, -3, -3],
      [0.5, -3, -3],
      [0, 2, 2],
    ];
    expect([choose('m1', 1, ...scores)[0], choose('m1', 2, ...scores)[0]]).toEqual([0, -1]);
  });

  it.each([
    // The last score alone decides.
    ['m0', [0, -1, -1]],
    // Staying is nearly certain at each step.
    ['m1', [0, 0, 0]],
    // Staying is first twice, and second once.
    ['m3', [0, 0, 0]],
    ['m4', [0, 0, 0]],
  ])('ranks trees as %s does', (name, wanted) => {
    const found = choose(name, 2, [3, 3, 2], [-3, -2, -3], [0, -2.5, 2.5]);
    expect(found).toEqual(wanted);
  });

  it('sums ranks under m4, and counts first places under m3', () => {
    const worth = (name, ranks) => ranks.reduce((before, rank) => SEARCH_VARIANTS[name].worth(before, 0, rank), 0);
    expect(worth('m3', [1, 1, 9])).toBeGreaterThan(worth('m3', [2, 2, 1]));
    expect(worth('m4', [1, 1, 9])).toBeLessThan(worth('m4', [2, 2, 1]));
  });

  it('bounds the depth of an endless run of headings', () => {
    const parents = buildTree({
      isHeading: Array(50).fill(true),
      score: () => 0,
      variant: SEARCH_VARIANTS.m4,
      beam: 5,
    });
    expect(ancestors(parents, 49)).toHaveLength(MAX_HEADING_DEPTH + 1);
  });
});

describe('the shipped model', () => {
  const outlineOf = (html) => {
    const page = readPage({ bytes: Buffer.from(html) });
    return toOutline(page, structureByPaper(page));
  };

  it('finds headings that are only styled', () => {
    const prose =
      '<p>A kite needs a steady wind and an open field. Keep well away from trees and wires, and let the line out slowly.</p>';
    const sections = ['Making the Frame', 'First Flight'].map(
      (text) => `<p><font size=4><b>${text}</b></font></p>${prose}`,
    );
    const outline = outlineOf(`<title>Kites</title><h1>Kites</h1>${prose}${sections.join('')}`);
    expect(outline.title).toBe('Kites');
    expect(sectionsOf(outline).map(({ kind, children }) => [kind, children?.length])).toEqual([
      ['text', undefined],
      ['heading', 1],
      ['heading', 1],
    ]);
  });

  it('takes an empty page', () => expect(outlineOf('').lines).toEqual([]));
});
