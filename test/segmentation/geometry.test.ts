import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fitToNodes, flatten, Overlay } from '../../analysis/papers/segmentation/geometry/overlay.ts';
import { fromPolygons, toPolygons } from '../../analysis/papers/segmentation/geometry/polygons.ts';
import { edgeProbabilities } from '../../analysis/papers/segmentation/methods/cormier-edges.ts';
import { probabilityOfAtLeast } from '../../analysis/papers/segmentation/methods/cormier.ts';
import { minVote } from '../../analysis/papers/segmentation/methods/min-vote.ts';
import { extendedBCubed, meanAgreement } from '../../training/segments/bcubed.ts';
import { cannyEdges, COARSE_EDGES, FINE_EDGES } from '../../training/segments/canny.ts';
import { scorerOf } from '../../training/segments/score.ts';

const box = (x, y, width, height) => ({ x, y, width, height });
const SIDE = 12;
const PAGE = box(0, 0, SIDE, SIDE);
const anyBox = fc
  .tuple(fc.nat(7), fc.nat(7), fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 5 }))
  .map((parts) => box(...parts));
const anyRegion = fc.array(anyBox, { minLength: 1, maxLength: 3 });
const anyRegions = fc.array(anyRegion, { minLength: 1, maxLength: 4 });
const PIXELS = Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)]);
const holds = (region, [x, y]) => region.some((b) => x >= b.x && x < b.x + b.width && y >= b.y && y < b.y + b.height);
const holding = (regions, pixel) => regions.flatMap((region, i) => (holds(region, pixel) ? [i] : []));
const pictureOf = (region) => PIXELS.map((pixel) => Number(holds(region, pixel))).join('');
const planeOf = (width, height, at) => ({
  width,
  height,
  values: Uint16Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width))),
});
const blank = { title: '', width: SIDE, height: SIDE, nodes: [{ tag: 'html', parent: -1, style: 0 }], styles: [] };

describe('extended BCubed', () => {
  const truth = [[0], [0], [1], [1]];
  it.each([
    [
      [[0], [0], [0], [1]],
      [0.6667, 0.75, 0.7059],
      [0.6, 0.7333, 0.66],
    ],
    [
      [[0], [0], [0], [0]],
      [0.5, 1, 0.6667],
      [0.52, 1, 0.6842],
    ],
    [
      [[0, 1], [0, 1], [0], [0]],
      [0.375, 1, 0.5455],
      [0.44, 1, 0.6111],
    ],
    [
      [[0], [0], [1], []],
      [1, 0.625, 0.7692],
      [1, 0.6667, 0.8],
    ],
  ])('scores the worked example %j', (found, plain, weighted) => {
    const scored = (weights) => {
      const { precision, recall, f } = meanAgreement([
        extendedBCubed(weights.map((weight, i) => ({ found: found[i], truth: truth[i], weight }))),
      ]);
      return [precision, recall, f].map((value) => Number(value.toFixed(4)));
    };
    expect([scored([1, 1, 1, 1]), scored([10, 30, 40, 20])]).toEqual([plain, weighted]);
  });

  it('tells the mean F from F*', () => {
    const { f, fStar } = meanAgreement([
      { precision: 1, recall: 0.25 },
      { precision: 0.25, recall: 1 },
    ]);
    expect([f, fStar]).toEqual([0.4, 0.625]);
  });

  const anySegments = fc.subarray([0, 1, 2]);
  const anyItems = fc.array(
    fc.record({ found: anySegments, truth: anySegments, weight: fc.integer({ min: 1, max: 4 }) }),
  );

  it('stays from 0 to 1, swaps with its sides, and counts a weight as so many items', () => {
    fc.assert(
      fc.property(anyItems, (items) => {
        const { precision, recall } = extendedBCubed(items);
        expect(precision >= 0 && precision <= 1 + 1e-9).toBe(true);
        expect(
          extendedBCubed(items.map((item) => ({ ...item, found: item.truth, truth: item.found }))).precision,
        ).toBeCloseTo(recall, 9);
        const singles = items.flatMap((item) => Array.from({ length: item.weight }, () => ({ ...item, weight: 1 })));
        expect(extendedBCubed(singles.reverse()).precision).toBeCloseTo(precision, 9);
      }),
    );
  });

  it('agrees, on pixels, with the definition applied to every pair of them', () => {
    fc.assert(
      fc.property(anyRegions, anyRegions, (found, regions) => {
        const pixels = PIXELS.map((pixel) => [holding(found, pixel), holding(regions, pixel)]).filter(
          ([own]) => own.length,
        );
        const shared = (a, b) => a.filter((segment) => b.includes(segment)).length;
        const mean = (values) => values.reduce((a, b) => a + b) / values.length;
        const precisionOf = (e) =>
          mean(
            pixels.filter((f) => shared(e[0], f[0])).map((f) => Math.min(1, shared(e[1], f[1]) / shared(e[0], f[0]))),
          );
        const score = scorerOf(blank, { regions, nodes: [], edges: {} });
        expect(score(found.map((region) => ({ region }))).pixels.precision).toBeCloseTo(
          mean(pixels.map(precisionOf)),
          9,
        );
        expect(score(regions.map((region) => ({ region }))).pixels).toEqual({ precision: 1, recall: 1 });
      }),
      { numRuns: 40 },
    );
  });

  it('counts a node only in the segments that hold it wholly', () => {
    const nodes = [
      { box: box(0, 0, 2, 2), characters: 30 },
      { box: box(3, 0, 4, 2), characters: 10 },
    ];
    const { nodes: byNode, chars } = scorerOf(blank, { regions: [[PAGE]], nodes, edges: {} })([
      { region: [box(0, 0, 6, 6)] },
    ]);
    expect([byNode, chars]).toEqual([
      { precision: 1, recall: 0.25 },
      { precision: 1, recall: 0.5625 },
    ]);
  });
});

describe('regions', () => {
  it('flattens into one region for each set of regions that cover a point', () => {
    expect(flatten([[box(0, 0, 6, 2)], [box(4, 0, 6, 2)]])).toEqual([
      [box(0, 0, 4, 2)],
      [box(4, 0, 2, 2)],
      [box(6, 0, 4, 2)],
    ]);
    fc.assert(
      fc.property(anyRegions, (regions) => {
        const flat = flatten(regions);
        const pairs = PIXELS.map((pixel) => [holding(regions, pixel), holding(flat, pixel)]);
        expect(pairs.every(([before, after]) => after.length === Math.min(1, before.length))).toBe(true);
        const kinds = (keyOf) => new Set(pairs.map(keyOf)).size;
        expect([kinds(([before]) => `${before}`), kinds(([, after]) => `${after}`)]).toEqual(
          Array(2).fill(kinds(JSON.stringify)),
        );
      }),
    );
  });

  it('measures how much of a box each region covers', () => {
    fc.assert(
      fc.property(anyRegions, anyBox, (regions, probe) => {
        const coverage = new Overlay(regions).coverage(probe);
        const counted = regions.map(
          (region) => PIXELS.filter((pixel) => holds(region, pixel) && holds([probe], pixel)).length,
        );
        expect(regions.map((_, i) => coverage.get(i) ?? 0)).toEqual(counted);
      }),
    );
  });

  it('goes to closed, simple rings and back', () => {
    const frame = [box(0, 0, 3, 1), box(0, 2, 3, 1), box(0, 0, 1, 3), box(2, 0, 1, 3), box(3, 3, 1, 1)];
    expect(toPolygons(frame).map((rings) => rings.map((ring) => ring.length))).toEqual([[5, 5], [5]]);
    const speckles = fc.array(
      fc.tuple(fc.nat(4), fc.nat(4)).map(([x, y]) => box(x, y, 1, 1)),
      { minLength: 15, maxLength: 30 },
    );
    fc.assert(
      fc.property(fc.oneof(anyRegion, speckles), (region) => {
        const polygons = toPolygons(region);
        expect(pictureOf(fromPolygons(polygons, PAGE))).toBe(pictureOf(region));
        for (const ring of polygons.flat()) {
          expect(ring.at(-1)).toEqual(ring[0]);
          expect(new Set(ring.map(String)).size).toBe(ring.length - 1);
        }
      }),
    );
  });

  it('reads slanted polygons, and cuts them to the page', () => {
    const triangle = [
      [0, 0],
      [8, 4],
      [-50, 4],
      [-50, 0],
      [0, 0],
    ];
    expect(fromPolygons([[triangle]], PAGE)).toEqual([1, 3, 5, 7].map((width, y) => box(0, y, width, 1)));
  });

  it('fits a segment to the nodes that are three quarters inside it', () => {
    const inside = [box(0, 0, 4, 4), box(3, 4, 4, 2), box(4, 6, 4, 2)];
    const nodes = [...blank.nodes, ...inside.map((own) => ({ tag: 'p', parent: 0, style: 0, box: own }))];
    const regions = [[box(0, 0, 6, 9)], [box(0, 0, 6, 10)], [box(10, 10, 2, 2)]];
    expect(fitToNodes(regions, { ...blank, nodes }, 0.75)).toEqual([inside.slice(0, 2)]);
  });
});

describe('min-vote', () => {
  const cutAt = (...xs) => [0, ...xs].map((x, i) => [box(x, 0, (xs[i] ?? 12) - x, 1)]);

  it('cuts finer the more votes it asks for', () => {
    const voters = [cutAt(4), cutAt(4, 8), cutAt()];
    expect([1, 2, 3].map((votes) => minVote(voters, votes))).toEqual([cutAt(), cutAt(4), cutAt(4, 8)]);
    expect(() => minVote(voters, 4)).toThrow('number of voters is 3');
  });

  it('leaves out what too few voters cover', () => {
    expect(minVote([cutAt(), [[box(0, 0, 5, 1)]]], 2)).toEqual([[box(0, 0, 5, 1)]]);
  });

  it('repeats voters that agree', () => {
    fc.assert(
      fc.property(anyRegions, fc.integer({ min: 1, max: 3 }), (regions, votes) => {
        expect(minVote([regions, regions, regions], votes).map(pictureOf)).toEqual(flatten(regions).map(pictureOf));
      }),
    );
  });
});

describe('edges', () => {
  it("gives Cormier's probabilities for a flat area and for a pixel stronger than all around it", () => {
    const { values } = edgeProbabilities(
      planeOf(200, 200, (x, y) => (x === 100 && y >= 100 ? (y > 100 ? 700 : 350) : 0)),
      45,
      0.01,
    );
    expect(values[50 * 200 + 50]).toBeCloseTo(0.058, 3);
    expect(values[100 * 200 + 100]).toBeCloseTo(0.999, 3);
  });

  it('slides its windows as counting them afresh would', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom(0, 0, 100), { minLength: 80, maxLength: 80 }), (grey) => {
        const [width, height, reach] = [8, 10, 3];
        const at = (x, y) => grey[Math.min(height - 1, Math.max(0, y)) * width + Math.min(width - 1, Math.max(0, x))];
        const gradient = (x, y) =>
          Math.abs([-1, 0, 0, 1].reduce((sum, dx) => sum + at(x + dx, y + 1) - at(x + dx, y - 1), 0));
        const all = grey.map((_, i) => ({
          x: i % width,
          y: Math.floor(i / width),
          value: gradient(i % width, Math.floor(i / width)),
        }));
        const { values } = edgeProbabilities(planeOf(width, height, at), reach, 0.01);
        all.forEach(({ x, y, value }, i) => {
          const [above, below] = [-1, 1].map((side) => {
            const window = all.filter(
              (other) => Math.abs(other.x - x) <= reach && (other.y - y) * side > 0 && Math.abs(other.y - y) <= reach,
            );
            const weaker = window.reduce((sum, other) => sum + (Math.sign(value - other.value) + 1) / 2, 0);
            const texture = 1 - (weaker + 0.5) / (window.length + 2);
            return (0.01 * (1 + 0.99 * texture)) / (0.01 + 0.99 * texture);
          });
          expect(values[i]).toBeCloseTo(above + below - above * below, 5);
        });
      }),
      { numRuns: 20 },
    );
  });

  it('sums the chances of all outcomes with enough edge pixels', () => {
    fc.assert(
      fc.property(
        fc.array(
          fc.nat(8).map((n) => n / 8),
          { maxLength: 8 },
        ),
        fc.integer({ min: 1, max: 9 }),
        (chances, needed) => {
          const atLeast = (count, [first, ...rest]) =>
            count <= 0
              ? 1
              : first === undefined
                ? 0
                : first * atLeast(count - 1, rest) + (1 - first) * atLeast(count, rest);
          expect(probabilityOfAtLeast(needed, Float32Array.from(chances))).toBeCloseTo(atLeast(needed, chances), 9);
        },
      ),
    );
  });

  it("finds a faint edge with Canny's fine setting only", () => {
    const steps = planeOf(120, 20, (x) => (x < 40 ? 0 : x < 80 ? 700 : 730));
    const columnsOf = (settings) => [
      ...new Set([...cannyEdges(steps, settings).values].flatMap((on, i) => (on ? [i % 120] : []))),
    ];
    expect([columnsOf(FINE_EDGES), columnsOf(COARSE_EDGES)]).toEqual([[39, 79], [39]]);
  });
});
