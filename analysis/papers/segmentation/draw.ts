import { PNG } from 'pngjs';
import { decodePng, screenshotOf, sizeOfPng } from '../../read/snapshot/image.ts';
import type { Snapshot } from '../../read/snapshot/types.ts';
import { Overlay } from './geometry/overlay.ts';
import { toPolygons } from './geometry/polygons.ts';
import type { Segment } from './types.ts';

/** Okabe and Ito's colours, which people with colour blindness can tell apart. */
const COLORS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const TINT = 0.18;
const OUTLINE = 3;

/** Segments as one `<svg>` without style attributes or scripts, over the snapshot's screenshot unless it is `bare`. */
export function drawSvg(snapshot: Snapshot, segments: Segment[], { bare = false } = {}): string {
  const { width, height, screenshot } = snapshot;
  const shown = screenshot ? sizeOfPng(screenshot) : snapshot;
  const href = !bare && screenshot && `data:image/png;base64,${Buffer.from(screenshot).toString('base64')}`;
  const paths = segments.map(({ region }, i) => {
    const outline = toPolygons(region).flatMap((rings) => rings.map((ring) => `M${ring.slice(1).join(' ')}Z`));
    const color = COLORS[i % COLORS.length];
    return `<path d="${outline.join('')}" fill="${color}" stroke="${color}"><title>Segment ${i}</title></path>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img" aria-label="The page in ${segments.length} segments">`,
    ...(href ? [`<image href="${href}" width="${shown.width}" height="${shown.height}"/>`] : []),
    `<g fill-opacity="${TINT}" fill-rule="evenodd" stroke-width="${OUTLINE}">`,
    ...paths,
    '</g></svg>\n',
  ].join('\n');
}

/** Segments painted on the screenshot. */
export function drawPng(snapshot: Snapshot, segments: Segment[]): Uint8Array {
  const image = decodePng(screenshotOf(snapshot));
  const { width, height, data } = image;
  const overlay = new Overlay(segments.map(({ region }) => region));
  const atomAt = overlay.pixelLookup(width, height);
  const palette = COLORS.map((color) => Buffer.from(color.slice(1), 'hex'));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const atom = atomAt(x, y);
      if (!atom) continue;
      const isInner =
        atomAt(x - OUTLINE, y) === atom &&
        atomAt(x + OUTLINE, y) === atom &&
        atomAt(x, y - OUTLINE) === atom &&
        atomAt(x, y + OUTLINE) === atom;
      const color = palette[overlay.members[atom].at(-1)! % palette.length];
      const at = 4 * (y * width + x);
      for (let part = 0; part < 3; part++) data[at + part] += (color[part] - data[at + part]) * (isInner ? TINT : 1);
    }
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
}
