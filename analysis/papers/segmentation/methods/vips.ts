import { bottomOf, pageBox, rightOf } from '../../../read/snapshot/boxes.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';
import type { Region } from '../types.ts';
import { blockExtractor, MOST_COHERENT, type VisualBlock } from './vips-blocks.ts';

/** The area up to which a node tends to stay whole, in square pixels, for each round. */
const THRESHOLDS = [140_000, 105_000, 75_000, 50_000, 30_000, 15_000, 10_000, 6400, 400, 1];
const COARSE_ROUNDS = 3;
/** The greatest thickness of a separator for each weight that it adds. */
const THICKNESS_WEIGHTS = [
  [8, 1],
  [15, 2],
  [25, 4],
  [35, 6],
  [45, 9],
  [55, 11],
  [Infinity, 13],
];
/** Weights are scaled against at least this, so that a page without strong separators is not cut at weak ones. */
const HEAVY_WEIGHT = 40;

/** The direction along which strips follow each other: horizontal separators cut along y. */
interface Axis {
  start(box: Box): number;
  end(box: Box): number;
  strip(box: Box, from: number, to: number): Box;
}
const X: Axis = { start: (box) => box.x, end: rightOf, strip: (box, x, to) => ({ ...box, x, width: to - x }) };
const Y: Axis = { start: (box) => box.y, end: bottomOf, strip: (box, y, to) => ({ ...box, y, height: to - y }) };

interface Area {
  box: Box;
  blocks: VisualBlock[];
  children: Area[];
  axis?: Axis;
  /** Of the separators between its children. */
  weights: number[];
}

const areaIn = (box: Box, blocks: VisualBlock[]): Area => ({ box, blocks, children: [], weights: [] });

/** Blocks grouped by the gaps between them, each group with the interval that it covers. */
function runsOf(
  blocks: VisualBlock[],
  axis: Axis,
  thinnest: number,
): { from: number; to: number; blocks: VisualBlock[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const block of blocks.toSorted((a, b) => axis.start(a.box) - axis.start(b.box))) {
    const from = axis.start(block.box);
    if (!runs.length || from - runs[runs.length - 1].to >= thinnest) runs.push({ from, to: from, blocks: [] });
    const run = runs[runs.length - 1];
    run.to = Math.max(run.to, axis.end(block.box));
    run.blocks.push(block);
  }
  return runs;
}

function separatorWeight(before: Area, after: Area, axis: Axis, rules: Box[]): number {
  const from = before.blocks.reduce((most, { box }) => Math.max(most, axis.end(box)), -Infinity);
  const to = after.blocks.reduce((least, { box }) => Math.min(least, axis.start(box)), Infinity);
  const last = before.blocks.filter(({ box }) => axis.end(box) === from);
  const first = after.blocks.filter(({ box }) => axis.start(box) === to);
  const somePair = (test: (a: VisualBlock, b: VisualBlock) => boolean): boolean =>
    last.some((a) => first.some((b) => test(a, b)));
  const across = axis === X ? Y : X;
  const liesInGap = (rule: Box): boolean =>
    axis.start(rule) >= from &&
    axis.end(rule) <= to &&
    across.start(rule) < across.end(before.box) &&
    across.end(rule) > across.start(before.box);

  let weight = 3 + THICKNESS_WEIGHTS.find(([thickest]) => to - from <= thickest)![1];
  if (rules.some(liesInGap)) weight += 2;
  if (somePair((a, b) => a.background !== b.background)) weight += 2;
  if (axis === X) return weight;
  if (somePair((a, b) => a.fontSize !== b.fontSize || a.fontWeight !== b.fontWeight)) weight += 2;
  if (somePair((a, b) => a.fontSize < b.fontSize)) weight += 2;
  if (!somePair((a, b) => !a.plainText || !b.plainText)) weight -= 2;
  return weight;
}

function weigh(area: Area, rules: Box[]): void {
  area.weights = area.children.slice(1).map((after, i) => separatorWeight(area.children[i], after, area.axis!, rules));
}

/** Cuts every leaf at all its separators along one axis. */
function cut(area: Area, axis: Axis, thinnest: number, rules: Box[]): void {
  if (area.children.length) {
    for (const child of area.children) cut(child, axis, thinnest, rules);
    return;
  }
  const end = axis.end(area.box);
  const runs = area.blocks.length > 1 ? runsOf(area.blocks, axis, thinnest) : [];
  if (runs.length < 2) return;
  area.axis = axis;
  area.children = runs.map(({ from, to, blocks }, i) =>
    areaIn(axis.strip(area.box, i ? from : axis.start(area.box), i < runs.length - 1 ? to : end), blocks),
  );
  weigh(area, rules);
}

/** Hands a round's finer blocks down to the leaves, by their top left corners. */
function handDown(area: Area, blocks: VisualBlock[], rules: Box[]): void {
  if (!blocks.length) return;
  area.blocks = blocks;
  const { axis, children } = area;
  if (!axis) return;
  const sorted = blocks.toSorted((a, b) => axis.start(a.box) - axis.start(b.box));
  let next = 0;
  const takeBefore = (limit: number): VisualBlock[] => {
    const first = next;
    while (next < sorted.length && axis.start(sorted[next].box) < limit) next++;
    return sorted.slice(first, next);
  };
  area.children = children.flatMap((child) => {
    // Content that overflows its parent turns up inside a separator, which is split around it.
    const limit = axis.start(child.box);
    const strays = runsOf(takeBefore(limit), axis, 1).map((run) =>
      areaIn(axis.strip(area.box, run.from, Math.min(run.to, limit)), run.blocks),
    );
    handDown(child, takeBefore(axis.end(child.box)), rules);
    return [...strays, child];
  });
  if (axis === Y || area.children.length > children.length) weigh(area, rules);
}

function allWeights(area: Area): number[] {
  return area.weights.concat(area.children.flatMap(allWeights));
}

/** VIPS (Cai et al. 2003). Its function gives nested rectangles, opening each area whose coherence is at most `pdoc`. */
export function vipsCutter(snapshot: Snapshot): (pdoc: number) => Region[] {
  const extractBlocks = blockExtractor(snapshot);
  const rules = snapshot.nodes.flatMap(({ tag, box }) => (tag === 'hr' && box ? [box] : []));
  const root = areaIn(pageBox(snapshot), []);
  THRESHOLDS.forEach((threshold, round) => {
    handDown(root, extractBlocks(threshold), rules);
    const passes = round < COARSE_ROUNDS ? [X, Y, X, Y] : [Y, X];
    passes.forEach((axis, pass) => cut(root, axis, round + pass === 0 ? 3 : 4, rules));
  });

  const weights = allWeights(root);
  const lightest = weights.reduce((a, b) => Math.min(a, b), HEAVY_WEIGHT - 1);
  const heaviest = weights.reduce((a, b) => Math.max(a, b), HEAVY_WEIGHT);
  const coherences = new Map<Area, number>();
  function coherenceOf(area: Area): number {
    const own = area.children.length
      ? area.weights.map((weight) => MOST_COHERENT - Math.ceil((10 * (weight - lightest)) / (heaviest - lightest)))
      : area.blocks.map((block) => block.coherence);
    const least = own.concat(area.children.map(coherenceOf)).reduce((a, b) => Math.min(a, b), MOST_COHERENT);
    coherences.set(area, least);
    return least;
  }
  coherenceOf(root);
  const open = (area: Area, pdoc: number): Region[] =>
    area.children.flatMap((child) => [[child.box], ...(coherences.get(child)! <= pdoc ? open(child, pdoc) : [])]);
  return (pdoc) => open(root, pdoc);
}
