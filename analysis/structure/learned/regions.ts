import type { Element, Page, Unit } from '../../read/types.ts';
import { scratch } from '../../scratch.ts';
import { Numbering } from '../../text/numbering.ts';
import { markupWords, MAX_MARKUP_WORDS, mix, type Lexicon } from './lexicon.ts';
import { purposeOf, PURPOSES } from './purposes.ts';
import type { Wording } from './wording.ts';

/** Kinds of element that say something about all that is inside them, as bits. */
export const WITHIN = {
  main: 1,
  article: 2,
  nav: 4,
  footer: 8,
  aside: 16,
  header: 32,
  form: 64,
  figure: 128,
  table: 256,
  control: 512,
  dialog: 1024,
  notes: 2048,
};
const LANDMARKS = new Map(
  Object.entries({
    ...WITHIN,
    navigation: WITHIN.nav,
    contentinfo: WITHIN.footer,
    complementary: WITHIN.aside,
    banner: WITHIN.header,
    alertdialog: WITHIN.dialog,
    'doc-bibliography': WITHIN.notes,
    'doc-endnotes': WITHIN.notes,
    'doc-footnote': WITHIN.notes,
    button: WITHIN.control,
    label: WITHIN.control,
  }),
);

/** A name on an element with more of the page's prose than this describes the page, as "has-sidebar" does. */
const WRAPPER_SHARE = 0.9;
/** How much of a name's score carries over to each level below it. */
const NAME_FADE = 0.8;

/** An element that holds text, with its totals and what its own and its ancestors' markup says. */
export class Region {
  readonly element: Element;
  parent: Region = this;
  /** The nearest region above it with more units than it has. */
  wider: Region = this;
  units = 0;
  first = 0;
  last = 0;
  length = 0;
  linkLength = 0;
  /** The length of its running text: not links, and not scraps. */
  prose = 0;
  images = 0;
  prices = 0;
  within = 0;
  /** The purposes that it and the regions around it are named for. */
  purposes = 0;
  /** Those of its own element, and those of the elements that hold no other line than it does. */
  ownPurposes = 0;
  linePurposes = 0;
  article: Region | undefined;
  /** The lexicon's verdict on the nearest name that it knows, and on the worst and the best around it, in its steps. */
  nearestName = 0;
  worstName = 0;
  bestName = 0;
  /** The sum of those verdicts, in which the nearer names count most. */
  allNames = 0;
  /** The region that bears the worst name. */
  worstNamed: Region = this;
  headingName = 0;
  /** The same for regions that a template made alike: of its own tag and names, and with those of its ancestors. */
  ownKind = 0;
  kind = 0;
  /** How many of its siblings are of its kind, and the same for the nearest region above it that is one of a series. */
  twins = 1;
  item: Region | undefined;
  /** Set by the first look: the length that is likely content. */
  likelyLength = 0;

  constructor(element: Element) {
    this.element = element;
  }
}

// Lengths are whole numbers, which V8 keeps inside an object. Each fraction would be an object of its own.

export function linkLengthOf({ length }: Wording, { linkShare }: Unit): number {
  return Math.round(length * linkShare);
}

export function proseOf(wording: Wording, unit: Unit): number {
  return Math.max(0, wording.length - linkLengthOf(wording, unit) - 20);
}

/** The page's regions in document order, and each unit's own. */
export function findRegions(
  { elements, units }: Page,
  wordings: Wording[],
  lexicon: Lexicon,
): { regions: Region[]; regionOf: Region[] } {
  const byElement: (Region | undefined)[] = Array(elements.length);
  const regions: Region[] = [];
  const regionFor = (element: Element, unit: number): Region => {
    let region = byElement[element.index];
    if (region) return region;
    region = byElement[element.index] = new Region(element);
    region.first = unit;
    if (element.parent) region.parent = regionFor(element.parent, unit);
    regions.push(region);
    return region;
  };
  const regionOf: Region[] = [];
  for (let i = 0; i < units.length; i++) {
    const unit = units[i];
    const region = regionFor(unit.node, i);
    region.units++;
    region.last = i;
    region.length += wordings[i].length;
    region.linkLength += linkLengthOf(wordings[i], unit);
    region.prose += proseOf(wordings[i], unit);
    region.images += unit.images;
    if (wordings[i].hasPrice) region.prices++;
    regionOf.push(region);
  }
  for (let i = regions.length - 1; i > 0; i--) addToParent(regions[i]);
  const names = new NameReader(lexicon);
  for (let i = 1; i < regions.length; i++) readMarkup(regions[i], regions[0], names);
  findSeries(regions);
  return { regions, regionOf };
}

function addToParent(region: Region): void {
  const { parent } = region;
  parent.units += region.units;
  parent.last = Math.max(parent.last, region.last);
  parent.length += region.length;
  parent.linkLength += region.linkLength;
  parent.prose += region.prose;
  parent.images += region.images;
  parent.prices += region.prices;
}

const slots = new Int32Array(MAX_MARKUP_WORDS);

/** What the words of an element's tag and names say. */
interface Names {
  tag: string;
  landmark: number;
  count: number;
  /** The lexicon's lowest and highest scores for content, and its strongest for headings. */
  worst: number;
  best: number;
  heading: number;
  kind: number;
  purposes: number;
}

const NO_NAMES: Names = { tag: '', landmark: 0, count: 0, worst: 0, best: 0, heading: 0, kind: 0, purposes: 0 };

/** Most of a page's elements have only a tag and classes, and the same as many others. Those are read once. */
class NameReader {
  readonly #lexicon: Lexicon;
  readonly #byClass = new Map<string, Names>();
  readonly #byTag = new Map<string, Names>();

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  of(element: Element): Names {
    const { tag, attributes } = element;
    if (attributes.id || attributes.role || attributes.itemprop) return this.#read(element);
    const key = attributes.class || tag;
    const known = attributes.class ? this.#byClass : this.#byTag;
    let names = known.get(key);
    if (names?.tag !== tag) known.set(key, (names = this.#read(element)));
    return names;
  }

  #read(element: Element): Names {
    const lexicon = this.#lexicon;
    const count = markupWords(element, slots);
    const landmark = LANDMARKS.get(element.attributes.role ?? element.tag) ?? 0;
    const names: Names = { tag: element.tag, landmark, count, worst: 0, best: 0, heading: 0, kind: 0, purposes: 0 };
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      names.purposes |= purposeOf(slot);
      names.worst = Math.min(names.worst, lexicon.content[slot]);
      names.best = Math.max(names.best, lexicon.content[slot]);
      if (Math.abs(lexicon.heading[slot]) > Math.abs(names.heading)) names.heading = lexicon.heading[slot];
      // Later words are often an item's own, such as its category.
      if (i < 3) names.kind = mix(names.kind, slot);
    }
    return names;
  }
}

export function isWrapper(region: Region, root: Region): boolean {
  return region.prose > WRAPPER_SHARE * root.prose && region.units > 0.7 * root.units;
}

function readMarkup(region: Region, root: Region, names: NameReader): void {
  const { element, parent } = region;
  const own = names.of(element);
  const { landmark } = own;
  const wrapper = isWrapper(region, root);
  region.wider = parent.units > region.units ? parent : parent.wider;
  region.within = parent.within | (wrapper ? landmark & (WITHIN.main | WITHIN.article | WITHIN.table) : landmark);
  region.article = landmark === WITHIN.article ? region : parent.article;

  const { count, worst, best, heading, kind, purposes } = wrapper ? NO_NAMES : own;
  region.ownPurposes = purposes;
  region.purposes = parent.purposes | region.ownPurposes;
  region.linePurposes = region.units > 1 ? 0 : region.ownPurposes | parent.linePurposes;
  const isWorst = worst < parent.worstName;
  region.worstName = isWorst ? worst : parent.worstName;
  region.worstNamed = isWorst ? region : parent.worstNamed;
  region.bestName = Math.max(best, parent.bestName);
  region.allNames = ((NAME_FADE * parent.allNames) | 0) + worst + best;
  region.nearestName = count > 1 && (worst || best) ? worst + best : parent.nearestName;
  region.headingName = heading + (parent.units === region.units ? parent.headingName : 0);
  if (region.purposes & ~parent.purposes & PURPOSES.consent && isConsentBanner(region, root))
    region.within |= WITHIN.dialog;
  region.ownKind = kind >> 2;
  region.kind = mix(parent.kind + 1, kind) >> 2;
}

/** A page about cookies has such names too, but on its main element, or around nearly all of its text. */
function isConsentBanner({ element, within, prose }: Region, root: Region): boolean {
  const names = `${element.attributes.id} ${element.attributes.class}`;
  return (
    !(within & (WITHIN.main | WITHIN.article)) &&
    prose < 0.95 * root.prose &&
    /banner|consent|notice|dialog|modal|popup|overlay|bar\b/i.test(names)
  );
}

/** Finds the items of series, such as posts, comments, products and teasers. */
function findSeries(regions: Region[]): void {
  const numbering = new Numbering(regions.length);
  const seriesOf = scratch.integers(regions.length);
  const sizes = scratch.integers(regions.length);
  for (let i = 0; i < regions.length; i++) {
    const { units, ownKind, parent } = regions[i];
    if (units > 1) sizes[(seriesOf[i] = numbering.numberOf(mix(ownKind, parent.element.index)))]++;
  }
  for (let i = 0; i < regions.length; i++) {
    const region = regions[i];
    if (region.units > 1) region.twins = sizes[seriesOf[i]];
    region.item = region.twins > 1 ? region : region.parent.item;
  }
}

/** A figure's sum over a region's units, given its sum over the units before each. */
export function totalIn({ first, last }: Region, before: Float64Array): number {
  return before[last + 1] - before[first];
}

/** The region that is worth most. Of a chain of wrappers, it is the innermost. */
export function worthiest(regions: Region[], worthBefore: Float64Array): Region {
  let best = regions[0];
  let most = totalIn(best, worthBefore);
  for (let i = 1; i < regions.length; i++) {
    const worth = totalIn(regions[i], worthBefore);
    if (worth < most || worth <= 0) continue;
    best = regions[i];
    most = worth;
  }
  return best;
}

/** 0 inside a region, and outside it how many units before (negative) or after it a unit stands. */
export function distanceFrom({ first, last }: Pick<Region, 'first' | 'last'>, unit: number): number {
  return unit < first ? unit - first : Math.max(0, unit - last);
}

/** The largest region around a unit's own that does not hold another unit. Its parent is where the two meet. */
export function branchFrom(region: Region, other: number): Region {
  while (region.parent !== region && distanceFrom(region.parent, other) !== 0) region = region.parent;
  return region;
}
