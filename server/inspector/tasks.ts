// All that reads a page, or takes time in proportion to one. The server runs these in a thread.
import { outlineOf, readSource } from '../../analysis/analyse.ts';
import {
  labelsFromStructure,
  type LineLabel,
  type LineName,
  nameLines,
  structureFromLabels,
} from '../../analysis/labels/labels.ts';
import { findObstacle, type Obstacle } from '../../analysis/obstacles/find.ts';
import { drawSvg } from '../../analysis/papers/segmentation/draw.ts';
import { SEGMENTATION_METHODS, segmenterOf } from '../../analysis/papers/segmentation/segment.ts';
import { sizeOfPng } from '../../analysis/read/snapshot/image.ts';
import { pageFromSnapshot } from '../../analysis/read/snapshot/to-page.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import type { Page, Unit } from '../../analysis/read/types.ts';
import { findStructure } from '../../analysis/structure/learned/method.ts';
import type { Role } from '../../analysis/structure/types.ts';
import type { PageSource } from '../../files/file-type.ts';
import { renderView } from '../../presentation/views.ts';
import { describeLook, type InspectionOptions, inspectPage } from './inspection.ts';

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
  const inspection = await inspectPage(page, options);
  return renderView('inspector/page', { ...inspection, query: options.query, methods, ...data });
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
      return { method, count: segments.length, svg: drawSvg(snapshot, segments, { bare: true }) };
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

export interface EditorLine extends LineName {
  text: string;
  role: Role;
  /** Of a heading, from 1. */
  level: number;
  look: string;
  /** A small likeness of its look, as CSS. */
  style: string;
}

function styleOf({ look, boldShare, linkShare }: Unit): string {
  const size = Math.min(22, Math.max(12, 14 + (look.fontSize - 16) / 2));
  return [
    `font-size:${size.toFixed(1)}px`,
    boldShare > 0.5 && 'font-weight:700',
    look.italic && 'font-style:italic',
    look.uppercase && 'text-transform:uppercase',
    (look.underline || linkShare > 0.5) && 'text-decoration:underline',
    look.preformatted && 'font-family:var(--mono)',
  ]
    .filter(Boolean)
    .join(';');
}

/** A page's lines as they were marked before or else as the default method reads them. */
function editorLines(page: Page, marked?: LineLabel[], model?: string): EditorLine[] {
  const { units } = page;
  const structure = marked ? structureFromLabels(units, marked) : findStructure(page, model);
  const labels = labelsFromStructure(units, structure).values();
  return nameLines(units).map((name, index) => {
    const role = structure.roles[index];
    const level = role === 'clutter' ? 0 : (labels.next().value!.level ?? 0);
    const unit = units[index];
    return { ...name, text: unit.text, role, level, look: describeLook(unit), style: styleOf(unit) };
  });
}
