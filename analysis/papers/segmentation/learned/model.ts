import { modelLoader } from '../../../models/model-file.ts';
import { BoostedTrees } from '../../../models/trees/predict.ts';
import type { TreesJson } from '../../../models/trees/types.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import { segmentsAroundText } from '../membership.ts';
import type { Segment } from '../types.ts';
import { describeSeams, FEATURE_NAMES } from './features.ts';

const loadModel = modelLoader('segments', (stored: TreesJson) => new BoostedTrees(stored, FEATURE_NAMES));

/** A model file's path, a model that was just trained, or nothing for the one that ships. */
export type SeamModel = string | TreesJson | undefined;

export function seamModel(model: SeamModel): BoostedTrees {
  return typeof model === 'object' ? new BoostedTrees(model, FEATURE_NAMES) : loadModel(model);
}

/** Cuts the page's text, in document order, at each seam that people would probably take for a segment's end. */
export function learnedSegments(snapshot: Snapshot, granularity: number, model: SeamModel): Segment[] {
  const { textNodes, rows } = describeSeams(snapshot);
  const chances = seamModel(model).predict(rows);
  const groups: number[][] = [];
  textNodes.forEach((node, i) => {
    if (i === 0 || chances[i - 1] > 1 - granularity) groups.push([]);
    groups[groups.length - 1].push(node);
  });
  return segmentsAroundText(snapshot, groups);
}
