import { afterAll, expect, it } from 'vitest';
import { segmentsOfText } from '../../analysis/papers/segmentation/membership.ts';
import { headedBlocks } from '../../analysis/papers/segmentation/methods/heps.ts';
import { DEFAULT_PARAMETERS } from '../../analysis/papers/segmentation/parameters.ts';
import { SEGMENTATION_METHODS, segmentPage } from '../../analysis/papers/segmentation/segment.ts';
import { Renderer } from '../../fetching/rendering/renderer.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { PORTAL } from './portal.ts';

describeInBrowser('segmentation methods', () => {
  const renderer = new Renderer();
  afterAll(() => renderer.close());
  const render = (html) => renderer.render({ bytes: Buffer.from(html) }, { screenshot: true });
  let rendering;
  const portal = () => (rendering ??= render(PORTAL));

  /** For each segment that has text, its first word. */
  function openings(snapshot, options) {
    const firsts = new Map();
    for (const [node, segments] of segmentsOfText(snapshot, segmentPage(snapshot, options))) {
      if (!firsts.has(`${segments}`)) firsts.set(`${segments}`, snapshot.nodes[node].text.trim().split(' ')[0]);
    }
    return [...firsts.values()];
  }

  it("finds the blocks of HEPS's worked example", async () => {
    const snapshot =
      await render(`<title>Tea</title><h1>Tea guide</h1><h2>Green</h2><h3>Sencha</h3><p>Steamed leaves.</p>
      <h3>Matcha</h3><p>Ground to a <b>fine</b> powder.</p><h2>Black</h2><p>Fully oxidised.</p>`);
    const shape = ({ heading, from, to, children }) => [heading, from, to, ...children.map(shape)];
    expect(shape(headedBlocks(snapshot, DEFAULT_PARAMETERS))).toEqual([
      'Tea',
      4,
      96,
      ['Green', 14, 74, ['Sencha', 20, 42], ['Matcha', 43, 74]],
      ['Black', 75, 96],
    ]);
    expect(segmentPage(snapshot, { method: 'heps' })).toHaveLength(5);
    expect(headedBlocks(snapshot, { ...DEFAULT_PARAMETERS, hepsAlone: 0 }).children).toEqual([]);
  });

  it.each(['learned', 'vips', 'cormier', 'min-vote'])(
    'parts menu, story, side bar and footer by %s',
    async (method) => {
      const found = openings(await portal(), { method, parameters: { pdoc: 7 } });
      expect(found).toEqual(expect.arrayContaining(['Home', 'Harbour', 'Weather', 'Imprint']));
      expect(found).not.toContain('Sport');
    },
  );

  it('cuts finer with a higher degree of coherence, and nests if asked to', async () => {
    const snapshot = await portal();
    const count = (pdoc, flat = true) => segmentPage(snapshot, { method: 'vips', parameters: { pdoc }, flat }).length;
    expect(count(11)).toBeGreaterThan(count(1));
    const nested = segmentsOfText(
      snapshot,
      segmentPage(snapshot, { method: 'vips', parameters: { pdoc: 11 }, flat: false }),
    );
    expect([...nested.values()].some((segments) => segments.length > 1)).toBe(true);
    expect(() => count(12)).toThrow('pdoc must be a whole number from 1 to 11');
  });

  it("cuts exactly at a page's edges with Cormier's method, alike every time", async () => {
    const snapshot = await render(`<body style="margin: 0"><div style="height: 200px; background: #036"></div>
      <div style="height: 1800px; width: 400px; background: #ccc"></div>`);
    const boxes = () => segmentPage(snapshot, { method: 'cormier', fit: false }).flatMap(({ region }) => region);
    expect(boxes().map(Object.values)).toEqual([
      [0, 0, 400, 200],
      [400, 0, 966, 200],
      [0, 200, 400, 1800],
      [400, 200, 966, 1800],
    ]);
    expect(boxes()).toEqual(boxes());
  });

  it('makes an empty page one segment by every method', async () => {
    const snapshot = await render('');
    for (const method of Object.keys(SEGMENTATION_METHODS)) expect(segmentPage(snapshot, { method })).toHaveLength(1);
  });
});
