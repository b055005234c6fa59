import { Overlay } from '../../analysis/papers/segmentation/geometry/overlay.ts';
import { segmentsAroundText, segmentsOfText } from '../../analysis/papers/segmentation/membership.ts';
import type { Region, Segment } from '../../analysis/papers/segmentation/types.ts';
import { areaOf, intersect, pageBox } from '../../analysis/read/snapshot/boxes.ts';
import { greyPlane, type Plane } from '../../analysis/read/snapshot/image.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { type Agreement, extendedBCubed, type Item } from './bcubed.ts';
import { cannyEdges, COARSE_EDGES, FINE_EDGES } from './canny.ts';
import { type AreaTruth, locateLabels, type TextTruth, trueSegmentsOfText, type Truth } from './truth.ts';

export const ELEMENT_TYPES = ['pixels', 'edges-fine', 'edges-coarse', 'nodes', 'chars'] as const;
export type ElementType = (typeof ELEMENT_TYPES)[number];

/** A type is missing where the page lacks what it takes, such as a screenshot. */
export type Scores = Partial<Record<ElementType, Agreement>>;

type PlacedNode = Omit<Item, 'weight'> & { characters: number };

/** Half of white, in a plane of red plus green plus blue. */
const LIT = 382;

/** The edge pixels in each atom grown by one pixel. */
function edgeWeights(overlay: Overlay, { width, height, values }: Plane<ArrayLike<number>>): number[] {
  const atomAt = overlay.pixelLookup(width, height);
  const weights = overlay.areas.map(() => 0);
  const lastCounted = new Int32Array(weights.length).fill(-1);
  for (let at = 0; at < values.length; at++) {
    if (!values[at]) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    for (let near = 0; near < 9; near++) {
      const atom = atomAt(x + (near % 3) - 1, y + Math.floor(near / 3) - 1);
      if (lastCounted[atom] !== at) weights[atom]++;
      lastCounted[atom] = at;
    }
  }
  return weights;
}

function edgePlanes({ screenshot }: Snapshot, given: AreaTruth['edges']): [ElementType, Plane<ArrayLike<number>>][] {
  const grey = screenshot && !(given.fine && given.coarse) ? greyPlane(screenshot) : undefined;
  const kinds = [
    ['edges-fine', given.fine, FINE_EDGES],
    ['edges-coarse', given.coarse, COARSE_EDGES],
  ] as const;
  return kinds.flatMap(([type, png, settings]): [ElementType, Plane<ArrayLike<number>>][] => {
    if (!png) return grey ? [[type, cannyEdges(grey, settings)]] : [];
    const plane = greyPlane(png);
    return [[type, { ...plane, values: plane.values.map((value) => Number(value > LIT)) }]];
  });
}

function scoreNodes(nodes: PlacedNode[]): Scores {
  return {
    nodes: extendedBCubed(nodes.map((node) => ({ ...node, weight: 1 }))),
    chars: extendedBCubed(nodes.map((node) => ({ ...node, weight: node.characters }))),
  };
}

/** Nested labels are flattened: texts are together if they are in exactly the same segments. */
function placeLabels({ nodes }: TextTruth, foundFor: (label: number) => number[]): PlacedNode[] {
  const flatIds = new Map(nodes.map(({ segments }, i) => [segments.join(), i]));
  return nodes.map(({ text, segments }, i) => ({
    found: foundFor(i),
    truth: segments.length ? [flatIds.get(segments.join())!] : [],
    characters: text.length,
  }));
}

/** The scores of a page that could not be rendered, as one segment. */
export function scoreUnrendered(truth: TextTruth): Scores {
  return scoreNodes(placeLabels(truth, () => [0]));
}

/** Labelled text has no area of its own, so it is given the rectangles of its elements. */
function regionsOfLabels(snapshot: Snapshot, truth: TextTruth): Region[] {
  const groups = new Map<string, number[]>();
  for (const [node, segments] of trueSegmentsOfText(snapshot, truth)) {
    if (segments.length && !groups.get(segments.join())?.push(node)) groups.set(segments.join(), [node]);
  }
  return segmentsAroundText(snapshot, [...groups.values()]).map(({ region }) => region);
}

/** Gives a function that scores segmentations of one page by extended BCubed, for each type of element. */
export function scorerOf(snapshot: Snapshot, truth: Truth): (segments: Segment[]) => Scores {
  const trueRegions = truth.regions ?? regionsOfLabels(snapshot, truth);
  const located = truth.regions ? [] : locateLabels(snapshot, truth);
  const planes = edgePlanes(snapshot, truth.regions ? truth.edges : {});

  return (segments) => {
    const overlay = new Overlay([...segments.map(({ region }) => region), ...trueRegions]);
    const sidesOf = (regions: number[]): Omit<Item, 'weight'> => ({
      found: regions.filter((region) => region < segments.length),
      truth: regions.filter((region) => region >= segments.length),
    });
    const scoreAtoms = (weights: number[]): Agreement =>
      extendedBCubed(overlay.members.map((regions, atom) => ({ ...sidesOf(regions), weight: weights[atom] })));

    let nodes: PlacedNode[];
    if (truth.regions) {
      nodes = truth.nodes.flatMap(({ box, characters }) => {
        const shown = intersect(box, pageBox(snapshot));
        if (!shown) return [];
        const holding = [...overlay.coverage(shown)].filter(([, area]) => area === areaOf(shown));
        return [{ ...sidesOf(holding.map(([region]) => region).sort((a, b) => a - b)), characters }];
      });
    } else {
      const found = segmentsOfText(snapshot, segments);
      nodes = placeLabels(truth, (label) => found.get(located[label] ?? -1) ?? []);
    }
    const edges = planes.map(([type, plane]) => [type, scoreAtoms(edgeWeights(overlay, plane))]);
    return { pixels: scoreAtoms(overlay.areas), ...Object.fromEntries(edges), ...scoreNodes(nodes) };
  };
}
