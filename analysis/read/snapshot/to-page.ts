import { blendsIn, isCamouflaged } from '../css/camouflage.ts';
import { cascade } from '../css/cascade.ts';
import { firstFamily, tablePartOf } from '../css/declarations.ts';
import { addElement, listElements } from '../elements.ts';
import { attributesOf } from '../html/attributes.ts';
import { readMeta } from '../meta.ts';
import type { Element, Look, Page, Style } from '../types.ts';
import { makeUnits } from '../units.ts';
import { areaOf } from './boxes.ts';
import { backgroundsOf, CANVAS_COLOR, isVisibleText, treeOf } from './tree.ts';
import type { ComputedStyle, Snapshot } from './types.ts';

/** Text for screen readers is squeezed into a box of one pixel. */
const SQUEEZED_AREA = 1;
/** The browser's own blue and its underline only mark a link, which a unit records apart from its look. */
const LINK_COLOR = 'rgb(0, 0, 238)';

function lookOf(style: ComputedStyle, background: string, defaults: ComputedStyle): Look {
  const family = style['font-family'];
  return {
    fontSize: parseFloat(style['font-size']),
    bold: Number(style['font-weight']) >= 600,
    italic: style['font-style'] !== 'normal',
    underline: style['text-decoration-line'].includes('underline'),
    uppercase: style['text-transform'] === 'uppercase',
    centered: style['text-align'].endsWith('center'),
    preformatted: style['white-space-collapse'] !== 'collapse',
    color: style.color === defaults.color || style.color === LINK_COLOR ? '' : style.color,
    background: background === CANVAS_COLOR ? '' : background,
    fontFamily: family.endsWith('monospace')
      ? 'monospace'
      : family === defaults['font-family']
        ? ''
        : firstFamily(family),
  };
}

/** The same model of a page as `readPage` makes, with the browser's own styles and with boxes. */
export function pageFromSnapshot(snapshot: Snapshot): Page {
  const { nodes, styles, url, truncated = false } = snapshot;
  const root = addElement(undefined, '#root');
  const elementOf: Element[] = [];
  const nodeOf = new Map<Element, number>();
  nodes.forEach(({ tag, parent, attributes = {}, text, box }, node) => {
    const above = elementOf[parent] ?? root;
    if (text !== undefined) return void above.children.push({ text, box });
    elementOf[node] = Object.assign(addElement(above, tag, attributesOf(attributes)), { box });
    nodeOf.set(elementOf[node], node);
  });
  const elements = listElements(root);

  const { end } = treeOf(snapshot);
  const backgrounds = backgroundsOf(snapshot);
  const showsText = new Uint8Array(nodes.length);
  for (let node = nodes.length - 1; node > 0; node--) {
    if (showsText[node] || isVisibleText(nodes[node])) showsText[node] = showsText[nodes[node].parent] = 1;
  }
  const isOutOfSight = (node: number): boolean => {
    const { box, style } = nodes[node];
    const { visibility, position, opacity } = styles[style];
    if (visibility !== 'visible') return !showsText[node];
    // Transparent text in the flow of the page is about to fade in.
    if (position !== 'absolute' && position !== 'fixed') return false;
    return box ? areaOf(box) <= SQUEEZED_AREA : !showsText[node] && (end[node] > node + 1 || opacity === '0');
  };
  const isOnOwnColour = (element: Element, node: number): boolean => {
    const { color, position, 'background-image': picture } = styles[nodes[node].style];
    if (color !== backgrounds[node] || picture !== 'none') return false;
    const colourOf = (paragraph: Element): string => styles[nodes[nodeOf.get(paragraph)!].style].color;
    return blendsIn(element, color, `position:${position};${element.attributes.style ?? ''}`, colourOf);
  };

  // The browser gives no style for what it has not laid out, such as a closed tab, so the markup has to.
  const styleByMarkup = cascade(elements);
  const looks = new Map<string, Look>();
  function styleOf(element: Element, inherited: Look): Style {
    const node = nodeOf.get(element)!;
    const { style, parent } = nodes[node];
    const { display } = styles[style];
    if (display === 'none') {
      const inferred = styleByMarkup(element, inherited);
      const inHidden =
        element.parent!.tag === 'details' || (parent >= 0 && styles[nodes[parent].style].display === 'none');
      return inHidden ? inferred : { ...inferred, display: 'none' };
    }
    const key = `${style} ${backgrounds[node]}`;
    if (!looks.has(key)) looks.set(key, lookOf(styles[style], backgrounds[node], styles[nodes[0].style]));
    const own = looks.get(key)!;
    const isInline = /^(inline|contents|ruby)/.test(display) || display.endsWith('math');
    // An underline is drawn through the inline elements within it, though their own style has none.
    const underline = (isInline && inherited.underline) || (own.underline && element.tag !== 'a');
    const look = underline === own.underline ? own : { ...own, underline };
    if (isOutOfSight(node) && styles[nodes[parent]?.style]?.visibility === 'visible') return { display: 'none', look };
    if (isCamouflaged(element) || (own.color !== inherited.color && isOnOwnColour(element, node)))
      return { display: 'none', look };
    // Blocks set side by side, such as a menu's items, are still separate texts.
    const standsAlone = (): boolean => styleByMarkup(element, inherited).display === 'block';
    const struck = styles[style]['text-decoration-line'].includes('line-through');
    return { display: isInline && !standsAlone() ? 'inline' : 'block', look, setAs: tablePartOf(display), struck };
  }
  const content = makeUnits(elements, styleOf, truncated);
  return { url, meta: readMeta(elements, content.units), elements, ...content };
}
