import type { Block, BlockType, Page, PageMeta } from '../read/types.ts';

export type Role = 'clutter' | 'headline' | 'heading' | 'text';

/** What a page says about one post of a thread, or about one comment under an article. */
export interface Post {
  /** A thread has an opening post and replies. Comments are not part of the main content. */
  role: 'opening' | 'reply' | 'comment';
  author?: string;
  /** In ISO 8601 where the markup has it so, or else in the page's words, such as "2 days ago". */
  date?: string;
  votes?: number;
  accepted?: true;
  /** The post's own id, without '#'. */
  anchor?: string;
}

/** A page's posts or comments, and for each unit of their text the index of its post. */
export interface Thread {
  posts: Post[];
  postOf: Map<number, number>;
}

/** Text that only leads elsewhere: a list of sources, a box of links, or a line such as "Main article: Tides". */
export type BackMatter = 'references' | 'navigation' | 'pointer';

/** A term that the page defines. */
export interface Term {
  name: string;
  /** Its own id, if it has one. */
  anchor?: string;
  /** The first unit past its definition. A heading without a box, or a further name for the term before, has none. */
  end?: number;
}

/** A method's verdict on a page. Each array has one entry a unit. */
export interface Structure {
  /** At most one unit is the headline. */
  roles: Role[];
  /** The index of the heading unit that a unit hangs under, or -1 at the top and for clutter. Never the headline. */
  parents: number[];
  /** Units of text whose emphasised opening words are a heading over the text up to the next heading. */
  leads?: number[];
  /** Units of text that stand just above the heading that they belong under, such as a release's date, and that heading. */
  datelines?: Map<number, number>;
  /** A unit of text beside the headline that is its other half. An outline has it in its title, and not as a line. */
  secondHeadline?: number;
  /** By unit. */
  terms?: Map<number, Term>;
  backMatter?: Map<number, BackMatter>;
  thread?: Thread;
  /** The units of consent banners, if the method has looked for them. */
  consentBanners?: number[];
  /** From `findGroups`, if the method has looked for them. */
  groups?: Map<number, number>;
  /** From 0 to 1, where the method has them. */
  contentScores?: ArrayLike<number>;
  headingScores?: ArrayLike<number>;
}

export type StructureMethod = (page: Page) => Structure;

export interface Line extends Block {
  kind: 'heading' | 'text';
  /** The index in `Outline.lines` of the heading above it, or -1. */
  parent: number;
  /** Its index among the page's units, which orders lines and clutter together. Only a dateline is out of order. */
  unit: number;
  /** How sure the method is that it is main content, from 0 to 1. */
  confidence: number;
  /** A summary may quote other clutter that answers its query, but never this. */
  inConsentBanner?: true;
  /** It is in a panel that the page shows on request, where a link cannot find it. */
  collapsed?: true;
  /** The index in `Outline.posts` of the post that it is part of. The lines of comments are among the clutter. */
  post?: number;
  /** The index in `Outline.lines` of the name of its tab, its group of rows or its table. */
  group?: number;
  /** Of a defined term: the bare name, such as `str.split` for "str.split(sep=None)". */
  defines?: string;
  backMatter?: BackMatter;
}

/** A page's main content and sections as plain data, which can cross threads and be stored. */
export interface Outline {
  url?: string;
  /** The page's headline, which is not among the lines. */
  title: string;
  meta: PageMeta;
  lines: Line[];
  /** The rest of the page's text, flat. */
  clutter: Line[];
  /** The posts of a thread and then the comments on them, or the comments under an article. Other pages have none. */
  posts?: Post[];
  truncated: boolean;
}

/** A node of the trees that the command line, the JSON interface and the library give. */
export interface SectionNode extends Pick<Block, 'cells' | 'labels' | 'links'> {
  kind: 'heading' | 'text';
  text: string;
  block: BlockType;
  anchor?: string;
  /** Of the section that a post is. Such a section is a heading without text. */
  post?: Post;
  defines?: string;
  backMatter?: BackMatter;
  children?: this[];
}
