import { drawPng, drawSvg } from '../../analysis/papers/segmentation/draw.ts';
import { toPolygons } from '../../analysis/papers/segmentation/geometry/polygons.ts';
import { segmentsOfText } from '../../analysis/papers/segmentation/membership.ts';
import { type SegmentOptions, segmentPage } from '../../analysis/papers/segmentation/segment.ts';
import type { Segment } from '../../analysis/papers/segmentation/types.ts';
import { pathForPage, readVoters, toWebisJson } from '../../analysis/papers/segmentation/webis-json.ts';
import { encloseAll } from '../../analysis/read/snapshot/boxes.ts';
import { screenshotOf } from '../../analysis/read/snapshot/image.ts';
import { collapsedText } from '../../analysis/read/snapshot/tree.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { printable } from '../messages.ts';

export interface SegmentTask {
  id: unknown;
  snapshot: Snapshot;
  options: SegmentOptions & { method: string };
  view: 'text' | 'json' | 'webis';
  /** Files, with `{id}` for the page's id. */
  voters: string[];
  draw?: string;
  screenshot?: string;
}

/** Segments a page, writes its pictures, and gives the text to show. */
export async function segment({ id, snapshot, options, view, voters, draw, screenshot }: SegmentTask): Promise<string> {
  const name = String(id);
  const given = await readVoters(voters, name, snapshot);
  const segments = segmentPage(snapshot, { ...options, voters: given.map(({ regions }) => regions) });
  if (screenshot) await writeWhole([[pathForPage(screenshot, name), [screenshotOf(snapshot)]]]);
  if (draw)
    await writeWhole([[pathForPage(draw, name), [(/\.svg$/i.test(draw) ? drawSvg : drawPng)(snapshot, segments)]]]);
  if (view === 'text') return segmentsAsText(snapshot, segments);
  if (view === 'json') return JSON.stringify({ id, ...segmentsAsJson(snapshot, segments) });
  const regions = segments.map(({ region }) => region);
  return JSON.stringify(toWebisJson(name, snapshot, options.method, regions));
}

const EXCERPT = 70;

function segmentsAsJson(snapshot: Snapshot, segments: Segment[]): object {
  const { title, url, width, height, nodes } = snapshot;
  return {
    title,
    url,
    width,
    height,
    nodes: [...segmentsOfText(snapshot, segments)].map(([node, holding]) => ({
      text: collapsedText(nodes[node]),
      segments: holding,
      box: nodes[node].box,
    })),
    segments: segments.map(({ region }) => ({ box: encloseAll(region), polygons: toPolygons(region) })),
  };
}

/** A line for each segment: its number, size and place, and how its text starts. */
function segmentsAsText(snapshot: Snapshot, segments: Segment[]): string {
  const texts = segments.map(() => '');
  for (const [node, holding] of segmentsOfText(snapshot, segments)) {
    for (const segment of holding) {
      if (texts[segment].length <= EXCERPT) texts[segment] += ` ${collapsedText(snapshot.nodes[node])}`;
    }
  }
  const lines = segments.map(({ region }, i) => {
    const box = encloseAll(region);
    const place = box ? `${box.width}x${box.height} at ${box.x},${box.y}` : 'covered by others';
    const text = [...texts[i].trim()];
    const excerpt = text.length > EXCERPT ? `${text.slice(0, EXCERPT - 1).join('')}…` : text.join('');
    return `${String(i).padStart(3)}  ${place.padEnd(23)} ${excerpt || '(no text)'}`;
  });
  return printable(lines.join('\n'));
}
