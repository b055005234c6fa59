import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { MAX_SEGMENTING_MS, MAX_TRAINING_SEAMS } from '../../analysis/papers/segmentation/limits.ts';
import { readWebisJson } from '../../analysis/papers/segmentation/webis-json.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { readWebisPage } from '../../analysis/read/snapshot/webis-folder.ts';
import { webisPagesIn } from '../../analysis/read/snapshot/webis-layout.ts';
import { RenderError } from '../../fetching/problems.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { showProgress } from '../../presentation/progress.ts';
import { inOrder } from '../../workers/in-order.ts';
import { Pool } from '../../workers/pool.ts';
import type { Sited } from '../folds.ts';
import { type LabelledPage, readLabelledSet, readLabelledSource } from '../labels/labelled-pages.ts';
import type { LabelledSnapshot } from './tasks.ts';
import type { SeamExamples } from './train.ts';
import type { TextTruth } from './truth.ts';

/** A labelled page, or its labels and why it could not be rendered. */
export type Loaded = LabelledSnapshot | { snapshot?: undefined; truth: TextTruth; failure: string };

export interface SegmentedPage extends Sited {
  load(): Promise<Loaded>;
}

/** Gives undefined for a page that is not HTML. */
export type Render = (page: { source: PageSource; file: string }) => Promise<Snapshot | undefined>;

export type SegmentPool = Pool<typeof import('./tasks.ts')>;

export function createSegmentPool(threads: number): SegmentPool {
  const module = packagePath('dist/training/segments/tasks.js');
  return new Pool({ module, threads, timeoutMs: MAX_SEGMENTING_MS, maxWaiting: Infinity });
}

const nodesSchema = z.array(z.object({ text: z.string(), segments: z.array(z.int()) })).min(1);

async function loadWebisPage(folder: string): Promise<Loaded> {
  const { snapshot, nodes } = await readWebisPage(folder);
  const path = join(folder, 'ground-truth.json');
  const { width, height, segmentations } = await readWebisJson(path);
  const regions =
    segmentations.get('majority-vote') ?? (segmentations.size === 1 ? [...segmentations.values()][0] : undefined);
  if (!regions) throw new InputError(`${path} holds several segmentations, and none is named "majority-vote".`);
  if (width !== snapshot.width || height !== snapshot.height) {
    throw new InputError(
      `${path} is of ${width} x ${height}, and its screenshot of ${snapshot.width} x ${snapshot.height}.`,
    );
  }
  const edgeFiles = ['fine', 'coarse'].map((kind) => join(folder, `screenshot-edges-${kind}.png`));
  const [fine, coarse] = await Promise.all(
    edgeFiles.map(async (file) => (existsSync(file) ? readFile(file) : undefined)),
  );
  return { snapshot, truth: { regions, nodes, edges: { fine, coarse } } };
}

/** A saved page is rendered once, with no network, and its snapshot is kept. */
function savedPage(page: LabelledPage, render: Render): SegmentedPage {
  const { data: nodes } = nodesSchema.safeParse(page.other.nodes);
  if (!nodes)
    throw new InputError(`${page.where}: "nodes" must list the page's texts, each with "text" and "segments".`);
  const truth = { nodes };
  async function load(): Promise<Loaded> {
    try {
      const snapshot = await render({ source: await readLabelledSource(page), file: page.path });
      return snapshot ? { snapshot, truth } : { truth, failure: 'It is not HTML.' };
    } catch (error) {
      if (error instanceof RenderError) return { truth, failure: error.message };
      throw error;
    }
  }
  let loaded: Promise<Loaded> | undefined;
  return { id: page.id, url: page.url, collection: page.collection, load: () => (loaded ??= load()) };
}

/** The pages of Webis-WebSeg-20 folders and of label files. */
export async function listSegmentedPages(sets: string[], render: Render): Promise<SegmentedPage[]> {
  const pages: SegmentedPage[] = [];
  for (const set of sets) {
    const folders = webisPagesIn(set);
    for (const { id, folder } of folders) pages.push({ id, load: () => loadWebisPage(folder) });
    if (!folders.length) for (const page of await readLabelledSet(set)) pages.push(savedPage(page, render));
  }
  return pages;
}

/** Works through the pages, a few at a time, so that a large set is never in memory whole. */
export async function mapPages<Result>(
  label: string,
  pages: SegmentedPage[],
  workers: number,
  work: (loaded: Loaded, page: SegmentedPage) => Promise<Result>,
): Promise<Result[]> {
  const progress = showProgress(label);
  const results: Result[] = [];
  try {
    await inOrder(
      pages,
      2 * workers,
      async (page) => work(await page.load(), page),
      (result) => progress.update(results.push(result), pages.length),
    );
  } finally {
    progress.finish();
  }
  return results;
}

/** What each page has to teach. */
export function collectExamples(pages: SegmentedPage[], pool: SegmentPool, workers: number): Promise<SeamExamples[]> {
  const most = Math.ceil(MAX_TRAINING_SEAMS / pages.length);
  return mapPages('Reading pages', pages, workers, async (loaded, { id }) => {
    if (loaded.snapshot) return pool.run('examples', { ...loaded, most });
    console.error(`skimtree: nothing is learned from ${JSON.stringify(id)}. ${loaded.failure}`);
    return { rows: new Float32Array(), labels: [] };
  });
}
