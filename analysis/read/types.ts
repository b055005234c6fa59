/** In CSS pixels from the page's top left corner. Only rendered pages have boxes. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How text looks: the inherited part of an element's style. */
export interface Look {
  /** In CSS pixels. */
  fontSize: number;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  uppercase: boolean;
  centered: boolean;
  /** Line breaks in the source are shown. */
  preformatted: boolean;
  /** These three are only ever compared with each other; '' is the browser's default. */
  color: string;
  background: string;
  fontFamily: string;
}

export interface Style {
  display: 'inline' | 'block' | 'none';
  look: Look;
  /** It sets its children one under the other, as a grid does. */
  stacks?: boolean;
  /** A style sheet sets it as a table, as a row of one, or as a grid. */
  setAs?: 'table' | 'table-row' | 'grid';
  /** It is hidden from the eye only: it keeps its place in a table, and screen readers may read it. */
  unseen?: boolean;
  /** It stands above the line, as `<sup>` does. */
  raised?: boolean;
  /** A line is drawn through it. */
  struck?: boolean;
}

/** An element's style, given the look that it inherits. */
export type StyleOf = (element: Element, inherited: Look) => Style;

export interface TextNode {
  tag?: undefined;
  text: string;
  box?: Box;
}

export interface Element {
  /** In lower case. The root is `#root`. */
  tag: string;
  /** From HTML, only those in `KEPT_ATTRIBUTES`. */
  attributes: Record<string, string | undefined>;
  parent: Element | undefined;
  children: (Element | TextNode)[];
  /** Its place in `Page.elements`, which is document order. */
  index: number;
  /** Its place among its parent's child elements. */
  position: number;
  depth: number;
  box?: Box;
}

export type BlockType =
  | 'paragraph'
  | 'heading'
  | 'list-item'
  | 'table-row'
  | 'code'
  | 'quote'
  | 'caption'
  | 'term'
  | 'definition';

/** A stretch of a block's text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Link extends Span {
  /**
   * In a unit, as the page wrote it. In a line of an outline it is safe to follow (`http`, `https`, `mailto` or `tel`)
   * and absolute, except that it stays relative if the page's own address is not known.
   */
  href: string;
}

/** What a line of text keeps from its markup, all the way to a summary. */
export interface Block {
  /** White space is collapsed, except in code. A table row's cells are joined by ' | '. */
  text: string;
  /** What the markup says it is. Whether it really is a heading is for a structure method to say. */
  block: BlockType;
  /** The nearest id at or before it, without '#'. */
  anchor?: string;
  /** Of a table row: a cell for each column, and the heads above them if the table has any. A row of heads has no labels. */
  cells?: string[];
  labels?: string[];
  /** In order, and never overlapping. An outline has them for its main content only. */
  links?: Link[];
  /**
   * Where the text is not what a browser shows, in order: words of ours, such as the ' | ' between cells, or an empty
   * span where something was left out, such as a footnote's mark. A browser cannot find a quote that crosses one.
   */
  edits?: Span[];
  /** Of the first line of an item in a numbered list. */
  ordinal?: number;
  /** How many lists it is inside. */
  listDepth: number;
  /** It is inside `data-nosnippet`, so no summary may show it. */
  noSnippet?: boolean;
}

/** A text with what lies in it. */
export type BlockText = Pick<Block, 'text' | 'links' | 'edits'>;

/** The paper's text unit: the text between two line breaks. */
export interface Unit extends Block {
  /** The innermost element that holds all of its text. */
  node: Element;
  /** The look of most of its characters. */
  look: Look;
  /** 1 to 6 inside `<h1>` to `<h6>` or `role="heading"`, else 0. */
  headingTag: number;
  /** The shares of its characters, 0 to 1, that are in links, in links within the page, and bold. */
  linkShare: number;
  innerLinkShare: number;
  boldShare: number;
  /** The length of the emphasised words that open it, if plain text follows them. */
  leadLength: number;
  /** What parts it from the unit before: one `<br>`, several, a block's edge or an `<hr>`. */
  breakBefore: 'line' | 'blank-line' | 'block' | 'rule';
  /** How many images lie between the unit before and its own end. */
  images: number;
  /** It is in a panel that the page shows on request, such as a tab or an accordion's answer. */
  collapsed: boolean;
  /** It is a tab's label, moved to the head of its panel, which is its `node`. */
  opensPanel: boolean;
  box?: Box;
}

/** What a reader wants to know of a page before reading it. */
export interface StatedFacts {
  /** In ISO 8601: a day, such as `2024-03-09`, or a day and a time. */
  published?: string;
  modified?: string;
  /** Several authors are joined by commas. */
  author?: string;
  siteName?: string;
  /** Of the one product that the page is about. The currency is a code such as `EUR`, or the page's sign if that is unclear. */
  price?: { amount: number; currency?: string };
  /** `value` out of `best`, from `count` people. */
  rating?: { value: number; best: number; count?: number };
}

/** An object of a page's JSON-LD. */
export type LinkedData = Record<string, unknown>;

/** What a page says about itself. */
export interface PageMeta extends StatedFacts {
  /** The `<title>`, often with the site's name in it. */
  title: string;
  /** `og:title` and `og:type`. */
  socialTitle?: string;
  socialType?: string;
  description?: string;
  /** As declared, such as `en-GB`. */
  language?: string;
  /** The content of every robots meta tag addressed to all robots or to Skimtree. */
  robots: string[];
  /** The content of a refresh meta tag outside `<noscript>`. */
  refresh?: string;
  /** The `href` of `<base>`. */
  base?: string;
}

/** The one model of a page, whether it came from HTML, plain text, PDF or a browser. */
export interface Page {
  url?: string;
  meta: PageMeta;
  /** Every element, hidden ones too, in document order. The first is the root. */
  elements: Element[];
  units: Unit[];
  /** The outermost objects of its JSON-LD, with lists and `@graph` unpacked. */
  linkedData?: LinkedData[];
  /** It is all content, and its author has said which lines are headings, as in Markdown or a PDF with an outline. */
  isDeclared?: boolean;
  truncated: boolean;
}
