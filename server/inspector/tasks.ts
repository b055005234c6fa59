import { outlineOf, readSource } from '../../analysis/analyse.ts';
import { type LineLabel, structureFromLabels } from '../../analysis/labels/labels.ts';
import { findObstacle, type Obstacle } from '../../analysis/obstacles/find.ts';
import { drawSvg } from '../../analysis/papers/segmentation/draw.ts';
import { SEGMENTATION_METHODS, segmenterOf } from '../../analysis/papers/segmentation/segment.ts';
import { sizeOfPng } from '../../analysis/read/snapshot/image.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import type { PageSource } from '../../files/file-type.ts';
import { renderView } from '../../presentation/views.ts';
import { editorLines } from './editor/lines.ts';
import { type InspectionOptions, inspectPage } from './inspection.ts';

// All that reads a page, or takes time in proportion to one. The server runs these in a thread.

export interface InspectorParts {
  source: PageSource;
  /** The page as a browser built it, to be read in place of its bytes. */
  snapshot?: Snapshot;
  options: InspectionOptions;
  /** The rest of the template's data. */
  data: object;
}

export { assetsOf, viewOf } from '../../analysis/frozen/view.ts';

export async function obstacleOf(source: PageSource): Promise<Obstacle | undefined> {
  const page = await readSource(source);
  return findObstacle(page, outlineOf(page), source.url ?? '');
}

export async function inspectorPage({ source, snapshot, options, data }: InspectorParts): Promise<string> {
  const page = snapshot ? pageFromSnapshot(snapshot) : await readSource(source);
  const methods = Object.keys(SEGMENTATION_METHODS);
  return renderView('inspector/page', {
    ...(await inspectPage(page, options)),
    query: options.query,
    methods,
    ...data,
  });
}

/** Each method's segments over the one screenshot. */
export function segmentsPanel({ snapshot, methods }: { snapshot: Snapshot; methods: string[] }): string {
  const segment = segmenterOf(snapshot);
  const { width, height } = sizeOfPng(snapshot.screenshot!);
  return renderView('inspector/segments', {
    page: snapshot,
    screenshot: { width, height, base64: Buffer.from(snapshot.screenshot!).toString('base64') },
    drawings: methods.map((method) => {
      const segments = segment({ method });
      return { method, count: segments.length, svg: drawSvg(snapshot, segments, { imageHref: false }) };
    }),
  });
}

export async function editorPanel(task: {
  source: PageSource;
  marked?: LineLabel[];
  model?: string;
  data: object;
}): Promise<string> {
  const lines = editorLines(await readSource(task.source), task.marked, task.model);
  return renderView('editor/panel', { lines, ...task.data });
}

/** How many of the labels name no line of the page. */
export async function countUnmatched({ source, lines }: { source: PageSource; lines: LineLabel[] }): Promise<number> {
  return structureFromLabels((await readSource(source)).units, lines).unmatched.length;
}
