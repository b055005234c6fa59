import { load } from 'cheerio';
import { cascade } from '../css/cascade.ts';
import { DEFAULT_LOOK } from '../css/declarations.ts';
import { addElement, listElements } from '../elements.ts';
import { MAX_DEPTH } from '../limits.ts';
import { readMeta } from '../meta.ts';
import type { Element, Look, Style } from '../types.ts';
import type { ComputedStyle, Snapshot, SnapshotNode } from './types.ts';

type DomNode = ReturnType<ReturnType<typeof load>['root']>[0]['children'][number];

function computedStyle({ display, look }: Style): ComputedStyle {
  return {
    display,
    visibility: 'visible',
    opacity: '1',
    position: 'static',
    float: 'none',
    color: look.color,
    'background-color': look.background,
    'background-image': 'none',
    'border-top-width': '0px',
    'border-bottom-width': '0px',
    'border-left-width': '0px',
    'font-family': look.fontFamily,
    'font-size': `${look.fontSize}px`,
    'font-weight': look.bold ? '700' : '400',
    'font-style': look.italic ? 'italic' : 'normal',
    'text-decoration-line': look.underline ? 'underline' : 'none',
    'text-transform': look.uppercase ? 'uppercase' : 'none',
    'text-align': look.centered ? 'center' : 'start',
    'white-space-collapse': look.preformatted ? 'preserve' : 'collapse',
  };
}

/**
 * A tree that a browser wrote out, node for node, with each node's XPath. The styles are those that the markup gives.
 * `readPage`'s parser will not do here: it drops nodes, which would shift the XPaths.
 */
export function readDom(html: string): Pick<Snapshot, 'title' | 'nodes' | 'styles'> & { xpaths: string[] } {
  const $ = load(html);
  const nodes: SnapshotNode[] = [];
  const xpaths: string[] = [];
  const root = addElement(undefined, '#root');
  const elementOf: Element[] = [];

  function add(siblings: DomNode[], parent: number, depth: number): void {
    const counts = new Map<string, number>();
    const above = elementOf[parent] ?? root;
    for (const dom of siblings) {
      const step = 'attribs' in dom ? dom.name : dom.nodeType === 3 && above.tag !== 'script' ? 'text()' : undefined;
      if (!step || depth > MAX_DEPTH) continue;
      counts.set(step, (counts.get(step) ?? 0) + 1);
      const index = xpaths.push(`${xpaths[parent] ?? ''}/${step}[${counts.get(step)}]`) - 1;
      if ('attribs' in dom) {
        nodes.push({ tag: step, parent, attributes: { ...dom.attribs }, style: 0 });
        elementOf[index] = addElement(above, step, dom.attribs);
        add(dom.children, index, depth + 1);
      } else if ('data' in dom) {
        nodes.push({ tag: '#text', parent, text: dom.data, style: 0 });
        above.children.push({ text: dom.data });
      }
    }
  }
  add($('html').first().toArray(), -1, 0);

  const elements = listElements(root);
  const styleOf = cascade(elements);
  const looks: Look[] = [];
  const styles: ComputedStyle[] = [];
  const indexes = new Map<string, number>();
  nodes.forEach((node, i) => {
    if (!elementOf[i]) return void (node.style = nodes[node.parent].style);
    const style = styleOf(elementOf[i], looks[node.parent] ?? DEFAULT_LOOK);
    const key = JSON.stringify(style);
    if (!indexes.has(key)) indexes.set(key, styles.push(computedStyle(style)) - 1);
    node.style = indexes.get(key)!;
    looks[i] = style.look;
  });
  return { title: readMeta(elements, []).title, nodes, styles, xpaths };
}
