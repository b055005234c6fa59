import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { PNG } from 'pngjs';
import { seededRandom } from '../../analysis/numbers.ts';
import { structureByPerception } from '../../analysis/papers/perception/news.ts';
import { needsScreenshot, SEGMENTATION_METHODS, segmentPage } from '../../analysis/papers/segmentation/segment.ts';
import { readPage } from '../../analysis/read/read.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import { findStructure } from '../../analysis/structure/learned/method.ts';
import { findChromium } from '../../fetching/rendering/find-chromium.ts';
import { Renderer } from '../../fetching/rendering/renderer.ts';
import type { Row } from '../measure.ts';

const [WIDTH, HEIGHT] = [1366, 4096];
const RUNS = 3;

/** A portal's front page: a menu above a grid of cards, each with a heading, a picture, a teaser and links. */
function portal(cards: number): string {
  const random = seededRandom(cards);
  const words = (count: number): string =>
    Array.from({ length: count }, () =>
      random()
        .toString(36)
        .slice(2, 4 + random() * 7),
    ).join(' ');
  const links = (count: number): string =>
    `<ul>${Array.from({ length: count }, () => `<li><a href="/">${words(3)}</a></li>`).join('')}</ul>`;
  const card = (): string =>
    `<div class="card"><h2>${words(2)}</h2><div class="picture"></div><p>${words(30)}.</p>${links(5)}</div>`;
  return `<!doctype html><html><head><title>Portal</title><style>
    body { margin: 0; font: 14px sans-serif } nav { height: 96px; overflow: hidden; background: #def } nav li { display: inline }
    main { display: grid; grid: auto-flow 380px / repeat(4, 1fr); gap: 20px; padding: 10px }
    .card { border: 1px solid #999; padding: 8px; overflow: hidden } .picture { height: 90px; background: conic-gradient(#c63, #36c) }
    </style></head><body><nav>${links(12)}</nav><main>${Array.from({ length: cards }, card).join('')}</main></body></html>`;
}

/** A screenshot without one flat spot, which is the most work for Cormier's method. */
function noise(): Uint8Array {
  const random = seededRandom(1);
  const image = new PNG({ width: WIDTH, height: HEIGHT });
  for (let i = 0; i < image.data.length; i++) image.data[i] = i % 4 === 3 ? 255 : random() * 256;
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 1 });
}

async function bestMs(work: () => unknown): Promise<number> {
  let best = Infinity;
  for (let i = 0; i < RUNS; i++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

export async function run(): Promise<Row[]> {
  if (!findChromium()) return [{ work: 'Rendering and segmentation', result: 'skipped: no Chromium' }];
  const renderer = new Renderer();
  const rows: Row[] = [];
  try {
    // Forty cards make the page 4096 pixels high.
    for (const cards of [40, 1000]) {
      const html = portal(cards);
      const source = { bytes: Buffer.from(html) };
      const screenshot = cards === 40;
      const snapshot = await renderer.render(source, { screenshot });
      const peerMs = await bestMs(() => new Readability(parseHTML(html).document).parse());
      const measure = async (work: string, task: () => unknown): Promise<void> => {
        const ms = await bestMs(task);
        rows.push({
          work: `${work}, ${snapshot.width} x ${snapshot.height}, ${snapshot.nodes.length} nodes`,
          result: `${ms.toFixed(1)} ms`,
          peer: `Readability ${peerMs.toFixed(1)} ms`,
          ratio: (ms / peerMs).toFixed(2),
        });
      };
      await measure('Structure without a browser', () => findStructure(readPage(source)));
      await measure('Structure with a browser', async () =>
        findStructure(pageFromSnapshot(await renderer.render(source))),
      );
      await measure('Perception from a snapshot', () => structureByPerception(pageFromSnapshot(snapshot)));
      for (const method of Object.keys(SEGMENTATION_METHODS)) {
        if (!screenshot && needsScreenshot({ method })) continue;
        await measure(`Segments by ${method}`, () => segmentPage(snapshot, { method }));
      }
      if (!screenshot) continue;
      await measure('A snapshot with its screenshot', () => renderer.render(source, { screenshot }));
      const noisy = { ...snapshot, screenshot: noise() };
      await measure('Segments by cormier on pure noise', () => segmentPage(noisy, { method: 'cormier' }));
    }
  } finally {
    await renderer.close();
  }
  return rows;
}
