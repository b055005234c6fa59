import { segmentsOfText } from '../../analysis/papers/segmentation/membership.ts';
import { asSegments, type Region } from '../../analysis/papers/segmentation/types.ts';
import { collapsedText, visibleTextNodes } from '../../analysis/read/snapshot/tree.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import type { MeasuredNode } from '../../analysis/read/snapshot/webis-folder.ts';
import { locateTexts } from '../measures.ts';

/** Segments that people drew, with what Webis-WebSeg-20 has measured of the page. */
export interface AreaTruth {
  regions: Region[];
  nodes: MeasuredNode[];
  /** PNGs with the edges in white. Where one is missing, it is made from the screenshot. */
  edges: { fine?: Uint8Array; coarse?: Uint8Array };
}

/** Segments as the visible text nodes that they hold, in the form that `skimtree segment --json` writes. */
export interface TextTruth {
  regions?: undefined;
  nodes: { text: string; segments: number[] }[];
}

export type Truth = AreaTruth | TextTruth;

/** For each labelled text, its node in the snapshot, if it can be found. */
export function locateLabels(snapshot: Snapshot, truth: TextTruth): (number | undefined)[] {
  const textNodes = visibleTextNodes(snapshot);
  const shown = textNodes.map((node) => collapsedText(snapshot.nodes[node]));
  const wanted = truth.nodes.map(({ text }) => text);
  // Searching goes by letters, and so would miss a text such as "|".
  if (wanted.length === shown.length && wanted.every((text, i) => text === shown[i])) return textNodes;
  return locateTexts(wanted, shown).map((at) => textNodes[at]);
}

/** The true segments of each text node about which the truth says something. */
export function trueSegmentsOfText(snapshot: Snapshot, truth: Truth): Map<number, number[]> {
  if (truth.regions) return segmentsOfText(snapshot, asSegments(truth.regions));
  const located = locateLabels(snapshot, truth);
  return new Map(located.flatMap((node, i) => (node === undefined ? [] : [[node, truth.nodes[i].segments]])));
}
