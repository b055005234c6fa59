import { MAY_BE_CROSS } from '../icons.ts';
import type { Element } from '../types.ts';
import { attributesOf, NO_ATTRIBUTES } from './attributes.ts';
import { describeTag, KNOWN_TAGS } from './tags.ts';
import type { TreeBuilder } from './tree-builder.ts';

const GROUP_OR_GLYPH = /<g\b(?:[^<>]*?data-mml-node="(\w+)")?|<\/g>|data-c="([\dA-F]{2,5})"/g;

/**
 * Drawings in `<svg>` are left out of the tree, but for two kinds that say something: a formula, and an icon in a
 * table's cell or before an item. `markup` is what lies inside the drawing, and is only decoded if it is needed.
 */
export function addDrawing(tree: TreeBuilder, attributes: Element['attributes'], markup: () => string): void {
  const { class: classes = '', 'aria-label': label, 'data-testid': testId = '', 'data-icon': icon = '' } = attributes;
  const around = tree.current;
  const isFormula =
    around.tag === 'mjx-container' || /^(?:math|katex|latex)/i.test(classes || (around.attributes.class ?? ''));
  const isItemSign =
    around.children.length < 2 &&
    (label !== undefined ? /^no|^un|^ex/i.test(label) : MAY_BE_CROSS.test(`${classes} ${icon} ${testId}`));
  if (!isFormula && !isItemSign && !tree.isInCell) return;
  const drawing = markup();
  // MathJax hides its drawing from screen readers when it sets MathML beside it.
  if (isFormula && attributes['aria-hidden'] === 'true') return;
  if (drawing.includes('data-mml-node')) return addFormula(tree, drawing);
  const alt = label ?? /<title[^<>]*>([^<]*)/.exec(drawing)?.[1];
  if (isFormula) return alt ? tree.openTag(KNOWN_TAGS.get('img')!, attributesOf({ class: 'math', alt })) : undefined;
  const symbol = /href="[^"#]*(#[\w-]+)/.exec(drawing)?.[1] ?? '';
  const svg = KNOWN_TAGS.get('svg')!;
  tree.openTag(svg, attributesOf({ class: `${classes} ${symbol} ${testId} icon-${icon}`, alt }));
  tree.closeTag(svg);
}

/** MathJax 3 names each group of its drawing after the MathML element that it draws, and each glyph by its code. */
function addFormula(tree: TreeBuilder, drawing: string): void {
  const open = [describeTag('math')];
  tree.openTag(open[0], NO_ATTRIBUTES);
  for (const [found, name = 'mrow', code] of drawing.matchAll(GROUP_OR_GLYPH)) {
    if (tree.isFull) break;
    if (code) tree.addText({ text: String.fromCodePoint(Number.parseInt(code, 16)).normalize('NFKC') }, true);
    else if (found !== '</g>') {
      open.push(describeTag(`svg-${name.toLowerCase()}`));
      tree.openTag(open.at(-1)!, NO_ATTRIBUTES);
    } else if (open.length > 1) tree.closeTag(open.pop()!);
  }
  tree.closeTag(open[0]);
}
