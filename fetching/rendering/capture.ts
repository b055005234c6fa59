import type { CDPSession } from 'playwright-core';
import { MAX_DEPTH } from '../../analysis/read/limits.ts';
import { bottomOf, boxFromEdges, enclose, rightOf } from '../../analysis/read/snapshot/boxes.ts';
import {
  STYLE_PROPERTIES,
  type ComputedStyle,
  type Snapshot,
  type SnapshotNode,
} from '../../analysis/read/snapshot/types.ts';
import type { Box } from '../../analysis/read/types.ts';
import { MAX_SCREENSHOT_HEIGHT, WINDOW } from './limits.ts';

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;

function roundedBox([x, y, width, height]: number[]): Box {
  return boxFromEdges(Math.round(x), Math.round(y), Math.round(x + width), Math.round(y + height));
}

/** Reads the tree, boxes and styles with the browser's own code, which a page's scripts cannot tamper with. */
export async function captureSnapshot(session: CDPSession): Promise<Snapshot> {
  const { documents, strings } = await session.send('DOMSnapshot.captureSnapshot', {
    computedStyles: [...STYLE_PROPERTIES],
  });
  const { nodes: tree, layout, title, contentWidth = 0, contentHeight = 0 } = documents[0];
  const { parentIndex = [], nodeType = [], nodeName = [], nodeValue = [], attributes = [] } = tree;
  const stringAt = (index: number): string => strings[index] ?? '';

  const styles: ComputedStyle[] = [];
  const styleIndexes = new Map<string, number>();
  const styleIndex = (key: string, make: () => ComputedStyle): number => {
    if (!styleIndexes.has(key)) styleIndexes.set(key, styles.push(make()) - 1);
    return styleIndexes.get(key)!;
  };
  const laidOutStyle = (values: number[]): number =>
    styleIndex(
      values.join(),
      () => Object.fromEntries(STYLE_PROPERTIES.map((name, i) => [name, stringAt(values[i])])) as ComputedStyle,
    );

  const laidOut = new Map<number, { box: Box; values: number[] }>();
  const holdsLayout = new Uint8Array(parentIndex.length);
  layout.nodeIndex.forEach((node, i) => {
    const earlier = laidOut.get(node);
    const box = enclose(earlier?.box, roundedBox(layout.bounds[i]));
    laidOut.set(node, { box, values: earlier?.values ?? layout.styles[i] });
    for (let at = node; at >= 0 && !holdsLayout[at]; at = parentIndex[at]) holdsLayout[at] = 1;
  });

  const generated = new Set(tree.pseudoType?.index);
  const nodes: SnapshotNode[] = [];
  const transparent: boolean[] = [];
  const depths: number[] = [];
  const placeOf = new Int32Array(parentIndex.length).fill(-1);
  for (let i = 1; i < parentIndex.length; i++) {
    const isText = nodeType[i] === TEXT_NODE;
    const parent = placeOf[parentIndex[i]];
    if (nodeType[i] === ELEMENT_NODE && depths[parent] >= MAX_DEPTH) {
      // Nested too deeply, an element melts into its parent.
      if (holdsLayout[i]) placeOf[i] = parent;
      continue;
    }
    if ((!isText && nodeType[i] !== ELEMENT_NODE) || generated.has(i) || (parent < 0 && nodes.length)) continue;
    const above: SnapshotNode | undefined = nodes[parent];
    if (above?.tag === 'style' || (above?.tag === 'script' && above.attributes?.type !== 'application/ld+json'))
      continue;

    const placed = laidOut.get(i);
    const node: SnapshotNode = { tag: stringAt(nodeName[i]).toLowerCase(), parent, style: above?.style ?? 0 };
    if (isText) node.text = stringAt(nodeValue[i]);
    else {
      const pairs = attributes[i];
      node.attributes = {};
      for (let at = 0; at < pairs.length; at += 2) node.attributes[stringAt(pairs[at])] = stringAt(pairs[at + 1]);
      // The browser computes no style for an element without a box: it is hidden, or lends its place to its children.
      const display = holdsLayout[i] ? 'contents' : 'none';
      const inherited = above ? above.style : laidOutStyle([]);
      node.style = placed
        ? laidOutStyle(placed.values)
        : styles[inherited].display === display
          ? inherited
          : styleIndex(`${display} ${inherited}`, () => ({ ...styles[inherited], display }));
    }
    const style = styles[node.style];
    const isTransparent = transparent[parent] || style.opacity === '0';
    const box = placed?.box;
    const onPage = box && box.width > 0 && box.height > 0 && rightOf(box) > 0 && bottomOf(box) > 0;
    if (onPage && !isTransparent && style.visibility === 'visible') node.box = box;
    transparent.push(isTransparent);
    depths.push((depths[parent] ?? 0) + 1);
    placeOf[i] = nodes.push(node) - 1;
  }

  // A page that scrolls inside one of its elements reports only the window's height.
  const lowestText = nodes.reduce((y, node) => (node.box && node.text ? Math.max(y, bottomOf(node.box)) : y), 0);
  const width = Math.max(WINDOW.width, Math.round(contentWidth));
  const height = Math.max(Math.round(contentHeight), lowestText, 1);
  return { title: stringAt(title), width, height, nodes, styles };
}

export async function captureScreenshot(session: CDPSession, page: Snapshot): Promise<Uint8Array> {
  const width = Math.min(page.width, 2 * WINDOW.width);
  const height = Math.min(page.height, MAX_SCREENSHOT_HEIGHT);
  const { data } = await session.send('Page.captureScreenshot', {
    clip: { x: 0, y: 0, width, height, scale: 1 },
    captureBeyondViewport: true,
    optimizeForSpeed: true,
  });
  return Buffer.from(data, 'base64');
}
