import type { Box, Element, Page, Unit } from '../../read/types.ts';

/** What an object is for, in the function-based object model. */
export type ObjectFunction = 'information' | 'navigation' | 'interaction' | 'decoration' | 'media' | 'mixed';

/** A text leaf block that no navigation, interaction or decoration object contains: the paper's TLBIO. */
export interface TextBlock {
  /** Its index among the page's units. */
  index: number;
  unit: Unit;
  /** As wide as the element that it fills, and as high as its lines. */
  box: Box;
  /** Its characters outside links. */
  size: number;
  /** Equal for blocks that look alike. */
  format: string;
}

/** A leaf or an object is for navigation from this share of link text. */
const LINKED = 0.6;
/** An object is purely information from this share of it. */
const PURE = 0.9;
/** Any object that holds this much information in one piece is at least mixed. */
const SUBSTANTIAL = 400;
/** What the markup says of an object is not believed if it holds more than this share of the page's information. */
const MAX_DECLARED = 0.5;

const FIELD_TAGS = new Set(['input', 'textarea', 'select']);

/** The background knowledge of a reader: tags, roles and names by which pages say what a part is for. */
const DECLARED: [ObjectFunction, RegExp][] = [
  [
    'navigation',
    /\b(nav|navigation|aside|complementary|footer|contentinfo|related|recommended|breadcrumbs?|sidebar)\b/,
  ],
  ['interaction', /\b(button|label|dialog|comments?|share|sharing|newsletter|subscribe|signup|cookies?|modal)\b/],
  ['media', /\b(figcaption|caption|credit|gallery)\b/],
];

function declaredFunction({ tag, attributes }: Element): ObjectFunction | undefined {
  const names = `${tag} ${attributes.role ?? ''} ${attributes.id ?? ''} ${attributes.class ?? ''}`;
  const words = names.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return DECLARED.find(([, pattern]) => pattern.test(words))?.[0];
}

function leafFunction({ text, linkShare }: Unit): ObjectFunction {
  if (!/[\p{L}\p{N}]/u.test(text)) return 'decoration';
  return linkShare >= LINKED ? 'navigation' : 'information';
}

/** FOM analysis: the function of every element, from its leaves up. */
export function objectFunctions({ elements, units }: Page): ObjectFunction[] {
  const totals = elements.map(() => ({ information: 0, navigation: 0, largestPiece: 0, fields: 0 }));
  for (const unit of units) {
    const kind = leafFunction(unit);
    if (!unit.box || (kind !== 'information' && kind !== 'navigation')) continue;
    totals[unit.node.index][kind] += unit.text.length;
  }
  const pageInformation = totals.reduce((sum, { information }) => sum + information, 0);
  const functions: ObjectFunction[] = [];
  for (const element of elements.toReversed()) {
    const own = totals[element.index];
    if (element.box && FIELD_TAGS.has(element.tag)) own.fields++;
    const text = own.information + own.navigation;
    if (own.information >= PURE * text) own.largestPiece = own.information;
    const declared = text && own.information <= MAX_DECLARED * pageInformation ? declaredFunction(element) : undefined;
    let found: ObjectFunction = own.information >= PURE * text ? 'information' : 'mixed';
    if (!text) found = own.fields ? 'interaction' : 'decoration';
    else if (own.largestPiece < SUBSTANTIAL && own.navigation >= LINKED * text) found = 'navigation';
    else if (own.fields && text < SUBSTANTIAL) found = 'interaction';
    functions[element.index] = declared ?? found;
    if (!element.parent) continue;
    const outer = totals[element.parent.index];
    outer.information += own.information;
    outer.navigation += own.navigation;
    outer.fields += own.fields;
    outer.largestPiece = Math.max(outer.largestPiece, own.largestPiece);
  }
  return functions;
}

function formatOf({ look }: Unit): string {
  return [Math.round(look.fontSize), look.bold, look.fontFamily, look.color, look.background, look.centered].join();
}

function columnOf({ node }: Unit): Box | undefined {
  // An inline element is only as wide as its text.
  let element: Element | undefined = node;
  while (element && (!element.box || /^(a|span|b|i|em|strong|font|u|small)$/.test(element.tag)))
    element = element.parent;
  return element?.box;
}

/** Axiom 2: news text is found only within information and mixed objects, all the way down. */
export function textBlocks(page: Page): TextBlock[] {
  const functions = objectFunctions(page);
  const reached: boolean[] = [];
  for (const { index, parent, depth } of page.elements) {
    const isPage = depth <= 2;
    reached[index] =
      isPage || (reached[parent!.index] && (functions[index] === 'information' || functions[index] === 'mixed'));
  }
  return page.units.flatMap((unit, index) => {
    if (!unit.box || !reached[unit.node.index] || leafFunction(unit) !== 'information') return [];
    const { x, width } = columnOf(unit) ?? unit.box;
    const box = { ...unit.box, x, width };
    return [{ index, unit, box, size: unit.text.length * (1 - unit.linkShare), format: formatOf(unit) }];
  });
}
