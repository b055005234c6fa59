import { areaOf, bottomOf, overlapX, overlapY } from '../../../read/snapshot/boxes.ts';
import { backgroundsOf, treeOf, visibleTextNodes } from '../../../read/snapshot/tree.ts';
import type { ComputedStyle, Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';
import { flatten } from '../geometry/overlay.ts';
import { segmentsOfText } from '../membership.ts';
import { heps } from '../methods/heps.ts';
import { vipsCutter } from '../methods/vips.ts';
import { DEFAULT_PARAMETERS } from '../parameters.ts';
import { asSegments, type Region } from '../types.ts';
import { measureSubtrees } from './subtrees.ts';

/** The places between one visible text node and the next, where a segment may end. */
export interface Seams {
  textNodes: number[];
  /** One row for each text node but the first, about the seam before it. */
  rows: Float32Array;
}

const LANDMARK_NAME = /nav|menu|head(?!line|ing)|foot|sidebar|aside|banner|breadcrumb|copyright/i;
const MODULE_NAME = /widget|module|box|block|section|panel|portlet|col|content|main|promo/i;
const ITEM_NAME = /item|post|entry|story|teaser|card|row|article/i;
const TAG_KINDS = new Map(
  [
    '#text a span b strong i em font small',
    'p blockquote pre dd dt',
    'li tr',
    'h1 h2 h3 h4 h5 h6',
    'td th tbody',
    'ul ol dl table form',
    'div center',
    'body section article nav header footer aside main',
  ].flatMap((tags, kind) => tags.split(' ').map((tag) => [tag, kind])),
);

const SUBTREE_FEATURES = [
  'characters',
  'pageShare',
  'textNodes',
  'nodeLength',
  'linkShare',
  'titles',
  'headings',
  'opensWithHeading',
  'opensWithSize',
  'opensWithLink',
  'imageArea',
  'fields',
  'parts',
  'width',
  'height',
  'area',
  'kind',
  'hasId',
];
const SIDE_FEATURES = ['climb', 'framed', 'painted', 'floats', 'landmark', 'module', 'item', 'twins', 'parentShare'];
const SEAM_FEATURES = [
  'gapX',
  'gapY',
  'textGapX',
  'textGapY',
  'nodeGapY',
  'nodeStepY',
  'shiftX',
  'widthRatio',
  'sameTag',
  'sameClass',
  'sameOpening',
  'sameLook',
  'sameBackground',
  'linkChange',
  'sizeBefore',
  'sizeStep',
  'boldStep',
  'headingBefore',
  'lengthBefore',
  'lengthAfter',
  'rulesBetween',
  'breaksBetween',
  'imagesBetween',
  'forksAbove',
  'framesAbove',
  'inList',
  'inLandmark',
  'place',
  'placesLeft',
  'textPassed',
  'top',
  'pageCharacters',
  'vipsLevel',
  'hepsCuts',
];

export const FEATURE_NAMES = [
  ...['before', 'after', 'around'].flatMap((side) => SUBTREE_FEATURES.map((name) => `${side}.${name}`)),
  ...['before', 'after'].flatMap((side) => SIDE_FEATURES.map((name) => `${side}.${name}`)),
  ...SEAM_FEATURES,
];

const VIPS_LEVELS = [4, 5, 6, 7, 8, 9];

/**
 * Describes each seam by the two largest subtrees that it parts ("before" and "after"), by the element around both,
 * and by what VIPS and HEPS make of it.
 */
export function describeSeams(snapshot: Snapshot): Seams {
  const { nodes, styles } = snapshot;
  const textNodes = visibleTextNodes(snapshot);
  const { subtrees, usualSize } = measureSubtrees(snapshot);
  const { end } = treeOf(snapshot);
  const backgrounds = backgroundsOf(snapshot);
  const pageCharacters = subtrees[0].characters;

  const styleOf = (node: number): ComputedStyle => styles[nodes[node].style];
  const sizeOf = (node: number): number => parseFloat(styleOf(node)['font-size']) / usualSize;
  const isBold = (node: number): number => Number(Number(styleOf(node)['font-weight']) >= 600);
  const lookOf = (node: number): string => `${sizeOf(node)} ${isBold(node)} ${styleOf(node).color}`;
  const boxOf = (node: number): Box => nodes[node].box ?? subtrees[node].textBox!;
  const linkShareOf = (node: number): number => subtrees[node].linkCharacters / subtrees[node].characters;
  const headingRank = (node: number): number => (7 - subtrees[node].headingLevel) % 7;
  const kindOf = (node: number): string =>
    `${nodes[node].tag} ${nodes[node].attributes?.class?.split(' ', 1)[0] ?? ''}`;
  const nameOf = (node: number): string => {
    const { tag, attributes } = nodes[node];
    return attributes ? `${tag} ${attributes.id ?? ''} ${attributes.class ?? ''} ${attributes.role ?? ''}` : '';
  };
  const bordersOf = (node: number): number => {
    const style = styleOf(node);
    const widths = [style['border-top-width'], style['border-bottom-width'], style['border-left-width']];
    return nodes[node].attributes ? widths.filter((width) => parseFloat(width) > 0).length : 0;
  };
  const isPainted = (node: number): boolean =>
    nodes[node].attributes !== undefined &&
    (backgrounds[node] !== backgrounds[nodes[node].parent] || styleOf(node)['background-image'] !== 'none');

  const above: { forks: number; frames: number; lists: number; landmarks: number }[] = [];
  const twins = new Map<string, number>();
  nodes.forEach(({ tag, parent }, node) => {
    const { characters, parts } = subtrees[node];
    if (!characters) return;
    const outer = above[parent] ?? { forks: 0, frames: 0, lists: 0, landmarks: 0 };
    const isPart = characters < pageCharacters / 2;
    above[node] = {
      forks: outer.forks + Number(parts.length > 1),
      frames: outer.frames + Number(isPart && (bordersOf(node) > 0 || isPainted(node))),
      lists: outer.lists + Number(tag === 'ul' || tag === 'ol' || tag === 'dl'),
      landmarks: outer.landmarks + Number(isPart && LANDMARK_NAME.test(nameOf(node))),
    };
    const key = `${parent} ${kindOf(node)}`;
    twins.set(key, (twins.get(key) ?? 0) + 1);
  });

  const ownersIn = (regions: Region[]): number[] => {
    const owners = segmentsOfText(snapshot, asSegments(flatten(regions)));
    return textNodes.map((node) => owners.get(node)![0] ?? -1);
  };
  const cutAt = vipsCutter(snapshot);
  const vipsOwners = VIPS_LEVELS.map((pdoc) => ownersIn(cutAt(pdoc)));
  const hepsOwners = ownersIn(heps(snapshot, DEFAULT_PARAMETERS));

  function subtreeFeatures(node: number): number[] {
    const own = subtrees[node];
    const box = boxOf(node);
    return [
      own.characters,
      own.characters / pageCharacters,
      own.textNodes,
      own.characters / own.textNodes,
      linkShareOf(node),
      own.titles,
      own.headings,
      headingRank(own.first),
      sizeOf(own.first),
      Number(subtrees[own.first].inLink),
      own.imageArea,
      own.fields,
      own.parts.length,
      box.width,
      box.height,
      areaOf(box),
      TAG_KINDS.get(nodes[node].tag) ?? 0,
      Number(nodes[node].attributes?.id !== undefined),
    ];
  }

  /** About the wrappers that hold all of a side's text. */
  function sideFeatures(side: number, text: number): number[] {
    const wrappers = [side];
    for (let node = side; subtrees[node].parts.length === 1;) wrappers.push((node = subtrees[node].parts[0]));
    const names = wrappers.map(nameOf).join(' ');
    const { parent } = nodes[side];
    return [
      subtrees[text].depth - subtrees[side].depth,
      Math.max(...wrappers.map(bordersOf)),
      Number(wrappers.some(isPainted)),
      Number(styleOf(side).float !== 'none' || styleOf(side).position === 'absolute'),
      Number(LANDMARK_NAME.test(names)),
      Number(MODULE_NAME.test(names)),
      Number(ITEM_NAME.test(names)),
      twins.get(`${parent} ${kindOf(side)}`)!,
      subtrees[side].characters / subtrees[parent].characters,
    ];
  }

  const rows = new Float32Array(Math.max(0, textNodes.length - 1) * FEATURE_NAMES.length);
  let passed = 0;
  for (let seam = 0; seam + 1 < textNodes.length; seam++) {
    const [last, next] = [textNodes[seam], textNodes[seam + 1]];
    let [before, after] = [last, next];
    while (end[nodes[before].parent] <= next) before = nodes[before].parent;
    const around = nodes[before].parent;
    while (nodes[after].parent !== around) after = nodes[after].parent;
    const between = nodes.slice(last + 1, next);
    const countBetween = (tag: string): number => between.filter((node) => node.tag === tag).length;
    const [textBefore, textAfter] = [subtrees[before].textBox!, subtrees[after].textBox!];
    passed += subtrees[last].characters;
    const row = [
      ...subtreeFeatures(before),
      ...subtreeFeatures(after),
      ...subtreeFeatures(around),
      ...sideFeatures(before, last),
      ...sideFeatures(after, next),
      -overlapX(boxOf(before), boxOf(after)),
      -overlapY(boxOf(before), boxOf(after)),
      -overlapX(textBefore, textAfter),
      -overlapY(textBefore, textAfter),
      boxOf(next).y - bottomOf(boxOf(last)),
      Math.abs(boxOf(next).y - boxOf(last).y),
      Math.abs(textBefore.x - textAfter.x),
      Math.abs(Math.log(boxOf(before).width / boxOf(after).width)),
      Number(nodes[before].tag === nodes[after].tag),
      Number(kindOf(before) === kindOf(after)),
      Number(lookOf(subtrees[before].first) === lookOf(next)),
      Number(lookOf(last) === lookOf(next)),
      Number(backgrounds[last] === backgrounds[next]),
      Math.abs(linkShareOf(before) - linkShareOf(after)),
      sizeOf(last),
      sizeOf(next) - sizeOf(last),
      isBold(next) - isBold(last),
      headingRank(last),
      subtrees[last].characters,
      subtrees[next].characters,
      countBetween('hr'),
      countBetween('br'),
      countBetween('img'),
      above[around].forks,
      above[around].frames,
      above[around].lists,
      above[around].landmarks,
      subtrees[before].place,
      subtrees[around].parts.length - subtrees[after].place,
      passed / pageCharacters,
      boxOf(next).y,
      pageCharacters,
      vipsOwners.filter((owners) => owners[seam] !== owners[seam + 1]).length,
      Number(hepsOwners[seam] !== hepsOwners[seam + 1]),
    ];
    rows.set(row, seam * FEATURE_NAMES.length);
  }
  return { textNodes, rows };
}
