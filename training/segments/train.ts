import type { TreesJson } from '../../analysis/models/trees/types.ts';
import { describeSeams, FEATURE_NAMES } from '../../analysis/papers/segmentation/learned/features.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { trainTrees } from '../learners/trees.ts';
import { trueSegmentsOfText, type Truth } from './truth.ts';

export interface SeamExamples {
  rows: Float32Array;
  /** 1 where a segment ends. */
  labels: number[];
}

/** Small trees and few features a tree, since labelled pages are counted in dozens. */
const BOOSTING = { trees: 200, depth: 4, learningRate: 0.05, featureShare: 0.3, l2: 5 };

function joinRows(parts: Float32Array[]): Float32Array {
  const rows = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    rows.set(part, filled);
    filled += part.length;
  }
  return rows;
}

/** A page's seams with their labels; at most `most` of them, evenly spread. */
export function seamExamples(snapshot: Snapshot, truth: Truth, most: number): SeamExamples {
  const { textNodes, rows } = describeSeams(snapshot);
  const segments = trueSegmentsOfText(snapshot, truth);
  const keys = textNodes.map((node) => segments.get(node)?.join());
  // Between two texts that nobody put in a segment, there is no telling.
  const known = [...keys.keys()].filter(
    (seam) => keys[seam] !== undefined && keys[seam + 1] !== undefined && (keys[seam] || keys[seam + 1]),
  );
  const seams = known.filter((_, i) => i % Math.ceil(known.length / most) === 0);
  const width = FEATURE_NAMES.length;
  return {
    rows: joinRows(seams.map((seam) => rows.subarray(seam * width, (seam + 1) * width))),
    labels: seams.map((seam) => Number(keys[seam] !== keys[seam + 1])),
  };
}

export function trainSeamModel(pages: SeamExamples[], seed: number): TreesJson {
  const rows = joinRows(pages.map((page) => page.rows));
  return trainTrees(
    { features: FEATURE_NAMES, rows, labels: pages.flatMap((page) => page.labels) },
    { ...BOOSTING, seed },
  );
}
