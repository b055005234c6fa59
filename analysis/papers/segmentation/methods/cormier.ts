import { bottomOf, rightOf } from '../../../read/snapshot/boxes.ts';
import { greyPlane, screenshotOf, transpose, type Plane } from '../../../read/snapshot/image.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';
import type { Region } from '../types.ts';
import { edgeProbabilities } from './cormier-edges.ts';

export interface CormierParameters {
  minSide: number;
  maxLine: number;
  lineThreshold: number;
  edgePrior: number;
  edgeShare: number;
}

const MAX_DEPTH = 20;
/** This many standard deviations above what it needs, a line is certain to the precision at which lines are compared. */
const CERTAIN = 6;

/** The exact probability that at least `needed` of some independent events happen. */
export function probabilityOfAtLeast(needed: number, chances: Float32Array): number {
  const byCount = new Float64Array(needed + 1);
  byCount[0] = 1;
  for (let i = 0; i < chances.length; i++) {
    const chance = chances[i];
    byCount[needed] += byCount[needed - 1] * chance;
    // Counts too low to catch up with the events that are left no longer matter.
    const lowest = Math.max(1, needed - (chances.length - i));
    for (let count = Math.min(i + 1, needed - 1); count >= lowest; count--) {
      byCount[count] += (byCount[count - 1] - byCount[count]) * chance;
    }
    byCount[0] *= 1 - chance;
  }
  return byCount[needed];
}

/** The probability that every piece of a line has its share of edge pixels; 0 once it cannot pass the threshold. */
function significance(line: Float32Array, parameters: CormierParameters): number {
  if (line.length >= parameters.maxLine) {
    const half = Math.ceil(line.length / 2);
    const first = significance(line.subarray(0, half), parameters);
    return first > parameters.lineThreshold ? first * significance(line.subarray(half), parameters) : 0;
  }
  let mean = 0;
  let variance = 0;
  for (let i = 0; i < line.length; i++) {
    mean += line[i];
    variance += line[i] * (1 - line[i]);
  }
  const needed = Math.floor(parameters.edgeShare * line.length) + 1;
  const lead = mean - needed;
  // Cantelli's inequality bounds the tail.
  if (lead < 0 && variance / (variance + lead * lead) <= parameters.lineThreshold) return 0;
  return lead > CERTAIN * Math.sqrt(variance) + 1 ? 1 : probabilityOfAtLeast(needed, line);
}

/** The rows at which to cut a box of a plane, and the score of the best. */
function findCuts(plane: Plane<Float32Array>, box: Box, parameters: CormierParameters): { at: number[]; best: number } {
  const { minSide, lineThreshold } = parameters;
  const scores = new Float64Array(box.height);
  for (let row = minSide; row <= box.height - minSide; row++) {
    // An edge shows in the rows on both its sides, and the first of equals wins: so the cut comes after the row.
    const start = (box.y + row - 1) * plane.width + box.x;
    scores[row] = Math.round(1e4 * significance(plane.values.subarray(start, start + box.width), parameters)) / 1e4;
  }
  const at: number[] = [];
  let best = 0;
  for (let row = minSide; row <= box.height - minSide; row++) {
    const score = scores[row];
    if (score <= lineThreshold || scores.subarray(row - minSide, row + minSide + 1).some((other) => other > score))
      continue;
    at.push(box.y + row);
    best = Math.max(best, score);
    row += minSide - 1;
  }
  return { at, best };
}

const turned = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });

/** Cormier et al. (2017): cuts the screenshot along lines that are probably edges, again and again. Gives the leaves. */
export function cormier(snapshot: Snapshot, parameters: CormierParameters): Region[] {
  const { minSide, edgePrior } = parameters;
  const grey = greyPlane(screenshotOf(snapshot));
  const horizontal = edgeProbabilities(grey, minSide, edgePrior);
  const vertical = edgeProbabilities(transpose(grey), minSide, edgePrior);

  function split(box: Box, depth: number, preferVertical?: boolean): Region[] {
    if (Math.min(box.width, box.height) < 2 * minSide || depth > MAX_DEPTH) return [[box]];
    const across = findCuts(horizontal, box, parameters);
    const down = findCuts(vertical, turned(box), parameters);
    if (!across.at.length && !down.at.length) return [[box]];
    const cutsDown = down.at.length > 0 && (!across.at.length || (preferVertical ?? down.best >= across.best));
    const edges = cutsDown ? [box.x, ...down.at, rightOf(box)] : [box.y, ...across.at, bottomOf(box)];
    return edges.slice(1).flatMap((to, i) => {
      const from = edges[i];
      const part = cutsDown ? { ...box, x: from, width: to - from } : { ...box, y: from, height: to - from };
      return split(part, depth + 1, !cutsDown);
    });
  }
  return split({ x: 0, y: 0, width: grey.width, height: grey.height }, 0);
}
