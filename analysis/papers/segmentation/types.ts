import type { Box } from '../../read/types.ts';

/** A part of the page: the union of some rectangles, which may overlap or lie apart. */
export type Region = Box[];

export interface Segment {
  region: Region;
  /** Its visible text nodes, where the method chose nodes and not an area. Indices into `Snapshot.nodes`. */
  textNodes?: number[];
}

export const asSegments = (regions: Region[]): Segment[] => regions.map((region) => ({ region }));
