import { toPolygons } from '../../analysis/papers/segmentation/geometry/polygons.ts';
import { segmentsOfText } from '../../analysis/papers/segmentation/membership.ts';
import type { Segment } from '../../analysis/papers/segmentation/types.ts';
import { encloseAll } from '../../analysis/read/snapshot/boxes.ts';
import { collapsedText } from '../../analysis/read/snapshot/tree.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { printable } from '../messages.ts';

const EXCERPT = 70;

export function segmentsAsJson(snapshot: Snapshot, segments: Segment[]): object {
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
export function segmentsAsText(snapshot: Snapshot, segments: Segment[]): string {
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
