import { sliceBlock, STRUCK } from './blocks.ts';
import { commonAncestor, withItem } from './elements.ts';
import type { BlockText, BlockType, Box, Element, Look, Unit } from './types.ts';
import { closesUp, GAP, gapAtEnd, gapAtStart, tidy, wideSpacesIn } from './white-space.ts';

/** What the elements around a piece of text say about it. */
export interface Context {
  look: Look;
  block: BlockType;
  headingTag: number;
  /** The `<a>` around it. */
  link: Element | undefined;
  listDepth: number;
  collapsed: boolean;
  noSnippet: boolean;
  struck: boolean;
}

type Break = Unit['breakBefore'];

/** From the weakest to the strongest. The trained models see these numbers too. */
export const BREAK_STRENGTH: Record<Break, number> = { line: 0, 'blank-line': 1, block: 2, rule: 3 };
const ENDS_IN_YEAR = /(?:^|\D)(?:1[5-9]|20)\d\d$/;
/** The classes of a span that marks a part of a word. */
const WITHIN_WORD = /su[bp]|highlight|match|mark|\bhl\b/i;
const TRAILING_ORNAMENT = / ?(?:\[ ?edit[^\]]{0,20}\]|¶|🔗| [#§])$/i;
/** A line at least this long that a `<br>` ends in mid-sentence was only wrapped by hand. */
const WRAPPED_LINE_LENGTH = 40;

/** Gathers pieces of text into units. */
export class UnitWriter {
  readonly units: Unit[] = [];
  /** The last id passed. */
  anchor: string | undefined;
  /** The number of a list item that has no text yet. */
  ordinal: number | undefined;
  /** What an item's icon says, until the item has text. */
  sign: string | undefined;
  images = 0;
  /** Within a table row, breaks do not end the unit. */
  inRow = false;
  /** The lines of a head make one name, while those of any other cell may each be a value. */
  inHead = false;

  #unit: Unit | undefined;
  #break: Break | undefined = 'block';
  #gap = GAP.none;
  #lastLink: Element | undefined;
  #lastParent: Element | undefined;
  #lastSize = 0;
  #atSeam = false;
  #atWedge = false;
  #isStruck = false;
  #atLineOfCell = false;
  /** How many characters the open unit has: in all, in links, in links within the page, and in bold. */
  #length = 0;
  #linked = 0;
  #linkedWithin = 0;
  #bold = 0;
  /** Kept apart, as reading the end of a growing string would copy all of it each time. */
  #lastPiece = '';
  #emphasised = true;
  /** The lead of the current look over all others, as in a majority vote. */
  #lookLead = 0;

  /** Whether a unit has begun that no break has ended. */
  get isInLine(): boolean {
    return this.#unit !== undefined && this.#break === undefined;
  }

  /** The piece of text that the next would run on from, or '' if something parts them. */
  get before(): string {
    return this.isInLine && this.#gap === GAP.none ? this.#lastPiece : '';
  }

  /** Parts the next text from the last, in any language. */
  addSpace(): void {
    this.#gap = GAP.apart;
  }

  /** Adds one character of the source's white space. */
  addBlank(character: string): void {
    this.#gap = Math.max(this.#gap, character === '\n' ? GAP.newline : GAP.space);
  }

  /** Marks the edge of an inline element, where styles that we cannot see may part two words. */
  addSeam(): void {
    this.#atSeam = true;
  }

  /** Marks a picture, an icon or a divider, which keeps a number from the text beside it. */
  addWedge(): void {
    this.#atWedge = true;
  }

  addBreak(kind: Break): void {
    if (this.inRow) {
      this.#atLineOfCell = !this.inHead;
      return this.addSpace();
    }
    if (this.#break === 'line' && kind === 'line') this.#break = 'blank-line';
    else if (!this.#break || (kind !== this.#break && BREAK_STRENGTH[kind] > BREAK_STRENGTH[this.#break]))
      this.#break = kind;
    if (this.#break !== 'line') this.finishUnit();
  }

  addText(raw: string, parent: Element, context: Context, box?: Box): void {
    const spaced = tidy(raw);
    if (spaced === '') return;
    const text = spaced.trim();
    if (spaced.charCodeAt(0) === 0x20) this.#gap = Math.max(this.#gap, spaced === raw ? GAP.space : gapAtStart(raw));
    const wide = spaced === raw ? undefined : wideSpacesIn(raw);
    if (wide?.[0] === 0) this.#gap = GAP.apart;
    if (text === '') return;

    if (this.#break === 'line' && this.#unit) {
      if (this.#continuesSentence(text, context)) {
        this.#break = undefined;
        this.#gap = GAP.apart;
        this.leaveOut();
      } else this.finishUnit();
    }
    const unit = this.#unit ?? this.#startUnit(parent, context);
    const isFirst = unit.text === '';
    if (this.sign && isFirst) this.#addMark(`${this.sign} `);
    this.sign = undefined;
    // A struck name that heads a section is only deprecated.
    const isStruck = context.struck && context.headingTag === 0 && context.block !== 'term';
    if (this.#isStruck && !isStruck) {
      this.#endStrike();
      if (this.#gap === GAP.none && /^[\p{L}\p{N}\p{Sc}]/u.test(text)) this.addSpace();
    }
    if (!isFirst && this.#atLineOfCell && !context.look.bold && areTwoValues(this.#lastPiece, text))
      this.#addMark('; ');
    else if (!isFirst && this.#needsSpace(text, parent, context)) {
      if (this.#gap === GAP.none || this.#gap === GAP.apart) this.#addMark(' ');
      else unit.text += ' ';
    }
    if (isStruck && !this.#isStruck) this.#addMark(STRUCK);
    this.#isStruck = isStruck;
    this.#weigh(unit, text, context);
    if (context.link) this.#noteLink(unit, context.link, text.length);
    if (wide) this.#noteWideSpaces(unit, wide, Number(spaced.startsWith(' ')), text.length);
    unit.text += this.#lastPiece = text;
    if (unit.node !== parent) unit.node = commonAncestor(unit.node, parent);
    if (box) unit.box = unit.box ? union(unit.box, box) : box;
    if (context.noSnippet) unit.noSnippet = true;
    if (spaced.charCodeAt(spaced.length - 1) !== 0x20) this.#gap = GAP.none;
    else if (wide?.at(-1) === spaced.length - 1) this.#gap = GAP.apart;
    else this.#gap = spaced === raw ? GAP.space : gapAtEnd(raw);
    this.#lastLink = context.link;
    this.#lastParent = parent;
    this.#lastSize = context.look.fontSize;
    this.#atSeam = this.#atWedge = this.#atLineOfCell = false;
  }

  /** Adds words that a browser does not have as text, such as a formula on one line or an icon's label. */
  addOwnText(text: string, parent: Element, context: Context, box?: Box): void {
    if (text.trim() === '') return;
    this.addText(text, parent, context, box);
    const unit = this.#unit;
    if (unit) this.#noteEdit(unit, Math.max(0, unit.text.length - this.#lastPiece.length), unit.text.length);
  }

  /** Notes that a browser has something here that the text lacks. */
  leaveOut(): void {
    const unit = this.#unit;
    if (unit && unit.text !== '') this.#noteEdit(unit, unit.text.length, unit.text.length);
  }

  /** Adds a unit whose text stays exactly as it is. */
  addCode(text: string, node: Element, context: Context): Unit {
    const unit = this.#startUnit(node, context);
    this.#weigh(unit, text, context);
    unit.text = text;
    unit.box = node.box;
    unit.noSnippet = context.noSnippet || undefined;
    return this.finishUnit()!;
  }

  /** Takes what has been written of a row since its last cell. */
  takeCell(): BlockText {
    const unit = this.#unit;
    if (!unit) return { text: '', links: undefined, edits: undefined };
    this.#endStrike();
    const { text, links, edits } = unit;
    unit.text = '';
    unit.links = unit.edits = undefined;
    return { text, links, edits };
  }

  /** Ends the open unit, if there is one, and gives it. */
  finishUnit(): Unit | undefined {
    const unit = this.#unit;
    if (!unit) return undefined;
    this.#endStrike();
    this.#unit = undefined;
    if (unit.headingTag > 0) {
      // A heading's own id may come after its text.
      unit.anchor = this.anchor;
      const ornamentAt = unit.text.search(TRAILING_ORNAMENT);
      if (ornamentAt > 0) Object.assign(unit, sliceBlock(unit, 0, ornamentAt));
    }
    if (this.#emphasised) unit.leadLength = 0;
    unit.linkShare = this.#linked / this.#length;
    unit.innerLinkShare = this.#linkedWithin / this.#length;
    unit.boldShare = this.#bold / this.#length;
    unit.images = this.images;
    this.images = 0;
    this.units.push(unit);
    return unit;
  }

  /** Adds a sign of ours to the open unit. */
  #addMark(mark: string): void {
    const unit = this.#unit!;
    this.#noteEdit(unit, unit.text.length, unit.text.length + mark.length);
    unit.text += mark;
  }

  #endStrike(): void {
    if (this.#isStruck) this.#addMark(STRUCK);
    this.#isStruck = false;
  }

  #noteEdit(unit: Unit, start: number, end: number): void {
    const last = unit.edits?.at(-1);
    if (last && last.end >= start) last.end = end;
    else unit.edits = withItem(unit.edits, { start, end });
  }

  /** `places` count from before the `indent` that was trimmed off a text of this `length`. */
  #noteWideSpaces(unit: Unit, places: number[], indent: number, length: number): void {
    for (const place of places) {
      const at = place - indent;
      if (at > 0 && at < length) this.#noteEdit(unit, unit.text.length + at, unit.text.length + at + 1);
    }
  }

  #noteLink(unit: Unit, link: Element, length: number): void {
    const start = unit.text.length;
    if (link === this.#lastLink && unit.links) unit.links.at(-1)!.end = start + length;
    else unit.links = withItem(unit.links, { start, end: start + length, href: link.attributes.href! });
  }

  #needsSpace(next: string, parent: Element, context: Context): boolean {
    const { link } = context;
    if (this.#gap === GAP.none) return this.#standsApart(next, parent, context);
    // A mark that was left out may have stood between a space and the full stop.
    if (this.#unit!.edits?.at(-1)!.start === this.#unit!.text.length && /^[.,;:](?:\s|$)/.test(next)) return false;
    // Links on lines of their own are a menu, which styles keep apart.
    return this.#gap !== GAP.newline || (this.#lastLink && link) !== undefined || !closesUp(this.#lastPiece, next);
  }

  /** Whether styles that we cannot see part a text from the one that it touches. */
  #standsApart(next: string, parent: Element, { link, block, look }: Context): boolean {
    const before = this.#lastPiece;
    const last = this.#lastParent!;
    const digits = Number(isDigit(before.charCodeAt(before.length - 1))) + Number(isDigit(next.charCodeAt(0)));
    if (digits < 2 && this.#atSeam && partsWords(before, next, block)) return true;
    if (look.fontFamily === 'monospace') return false;
    // A line of links alone is a list, unless an editor split one in two. In a sentence they may make one word.
    const isNextLink = link && this.#lastLink && link.attributes.href !== this.#lastLink.attributes.href;
    const isList = isNextLink && this.#linked === this.#length;
    if (isList && /^[\p{Ll}\p{Lu}\d]{4}$/u.test(before.slice(-2) + next.slice(0, 2))) return true;
    if (digits === 0) return false;
    if (this.#atWedge && /^[\p{L}\d]{2}$/u.test(before.slice(-1) + next[0])) return true;
    if (parent === last) return false;
    const dress = dressOf(parent);
    const isDressedApart = dress !== '' && dress !== dressOf(last) && !WITHIN_WORD.test(dress);
    if (digits === 1) return partsWordFromNumber(before, next, isDressedApart || (!!link && !this.#lastLink));
    // Editors leave the digits of a year that was brought up to date in an element of their own.
    if (/(?:^|\D)20\d\d$/.test(before.slice(-4) + /^\d+/.exec(next)![0])) return false;
    // Two numbers that a browser shows in different ways, such as an old price and a new one, must not become one.
    return (
      ENDS_IN_YEAR.test(before.slice(-5)) ||
      link !== this.#lastLink ||
      look.fontSize !== this.#lastSize ||
      dress !== dressOf(last) ||
      (dress !== '' && next.length > 1 && parent.parent !== last.parent)
    );
  }

  #startUnit(node: Element, { look, block, headingTag, listDepth, collapsed }: Context): Unit {
    const { anchor, ordinal } = this;
    this.#unit = {
      text: '',
      block,
      anchor,
      cells: undefined,
      labels: undefined,
      links: undefined,
      edits: undefined,
      ordinal,
      listDepth,
      noSnippet: undefined,
      node,
      look,
      headingTag,
      // Not 0, or V8 would take these for integers, and compile all that reads units again at the first fraction.
      linkShare: NaN,
      innerLinkShare: NaN,
      boldShare: NaN,
      leadLength: 0,
      breakBefore: this.#break ?? 'block',
      images: 0,
      collapsed,
      opensPanel: false,
      box: undefined,
    };
    this.#break = this.ordinal = undefined;
    this.#length = this.#linked = this.#linkedWithin = this.#bold = this.#lookLead = 0;
    this.#emphasised = true;
    return this.#unit;
  }

  #weigh(unit: Unit, { length }: string, { look, link }: Context): void {
    this.#length += length;
    if (link) this.#linked += length;
    if (link?.attributes.href![0] === '#') this.#linkedWithin += length;
    if (look.bold) this.#bold += length;
    if (this.#emphasised) {
      if (look.bold || look.italic || (look.underline && !link)) unit.leadLength = unit.text.length + length;
      // A clause's number may stand plain before its emphasised name.
      else if (unit.text !== '' || length > 6) this.#emphasised = false;
    }
    this.#lookLead += looksAlike(look, unit.look) ? length : -length;
    if (this.#lookLead < 0) {
      unit.look = look;
      this.#lookLead = -this.#lookLead;
    }
  }

  #continuesSentence(next: string, context: Context): boolean {
    const { headingTag, look } = this.#unit!;
    if (headingTag > 0 && context.headingTag > 0)
      return looksAlike(look, context.look) && this.#length + next.length < 2 * WRAPPED_LINE_LENGTH;
    return (
      this.#length >= WRAPPED_LINE_LENGTH &&
      look.bold === context.look.bold &&
      /^\p{Ll}+\b(?![:@.]\S)/u.test(next) &&
      /[\p{L},]/u.test(this.#lastPiece.at(-1)!)
    );
  }
}

function looksAlike(a: Look, b: Look): boolean {
  return a === b || (a.fontSize === b.fontSize && a.bold === b.bold && a.italic === b.italic && a.color === b.color);
}

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

/** Editors split a number over plain spans and bold type, so only these tags and a class set one apart. */
function dressOf({ tag, attributes, parent }: Element): string {
  if (/^(?:del|ins|s|strike|small|big|time|data|bdi)$/.test(tag)) return tag;
  if (tag !== 'span' && tag !== 'i') return '';
  // A name and its value may be in spans of one class, each with a wrapper of its own.
  const wrapper = parent?.tag === 'span' && parent.children.length === 1 ? parent.attributes.class : undefined;
  return wrapper && attributes.class ? `${wrapper} ${attributes.class}` : (attributes.class ?? '');
}

/** "Price" and "Free" in neighbouring elements are two words; "T" and "ide" are one, as are "typing." and "List". */
function partsWords(before: string, after: string, block: BlockType): boolean {
  return (
    /^[\p{Lu}$€£]/u.test(after) &&
    /^[\p{Ll}\d.:!?)]{2}$/u.test(before.slice(-2)) &&
    !(block === 'heading' || block === 'term' ? /^[a-z_][\w.]*(?:\.|::)$/i : /^[a-z_][\w.]*(?:\.|::)$/).test(before)
  );
}

/** "3" and "Steps" are two words, and so are "Likes" and "12" if the second `isSetOff`. "21st" is one. */
function partsWordFromNumber(before: string, after: string, isSetOff: boolean): boolean {
  if (/^\p{Lu}\p{Ll}{2}/u.test(after)) return true;
  return (
    isSetOff &&
    (/^(?:\p{Ll}{3}|(?!ST|ND|RD|TH)\p{Lu}\p{L})/u.test(after) ||
      /^[\p{Ll}\p{Lu}]{3}\d/u.test(before.slice(-3) + after[0]))
  );
}

/** Whether two lines of a cell would read as one value or one name with only a space between them, as "2 500" does. */
function areTwoValues(before: string, after: string): boolean {
  return /[\p{L}\d%)]/u.test(before.at(-1)!) && /^(?:[\p{Lu}\d]|\p{Sc} ?\d)/u.test(after);
}

function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}
