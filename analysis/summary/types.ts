import type { StatedFacts } from '../read/types.ts';
import type { Post, SectionNode } from '../structure/types.ts';
import type { Span } from '../text/tokens.ts';

export type { Span };

export interface SummaryOptions {
  query: string;
  /** The budget, headings included. */
  words?: number;
  method?: string;
  /** The path of a model file to use in place of the one that ships. */
  model?: string;
  /** The snippet that is shown beside the summary. What it says already gives way, if the page has more to tell. */
  snippet?: string;
  /** The anchor of the section to start at, without '#', or '@' and the index of its line. One that the page lacks is ignored. */
  startAt?: string;
}

/** A heading, a sentence or a part of one. A longer summary has it too, though it may be cut later or not at all. */
export interface SummaryNode extends SectionNode {
  /** The query's words, as offsets in `text`. In order, never overlapping. */
  marks: Span[];
  /** The smallest budget at which this much of it shows. A heading has that of its first sentence. */
  budget: number;
  /** Its index in `Outline.lines`, or -1 if it comes from the page's clutter. */
  line: number;
  /** Its place in that line's text. Apart from the signs of a cut, `text` is exactly this slice. */
  start: number;
  end: number;
  /** Its sentence begins earlier or goes on, and `text` starts or ends with '…' to say so. */
  cutBefore?: true;
  cutAfter?: true;
  /** It is the next part of the sentence in the node before it, so the two can be joined when both show. */
  continues?: true;
  /** Of the start of an item in a numbered list. */
  ordinal?: number;
  /**
   * From 0 to 1: how likely it is to answer the query, on one scale for all pages. A heading, or a sentence that came
   * as context, has the score of the sentence that brought it. Only a method with a model gives it.
   */
  score?: number;
  /** The post of a thread that it is from. With the role `comment`, it is a reader's and not the page's own text. */
  post?: Post;
}

/** The heading of a section that the summary does not show. It does not count against the budget. */
export interface FoldedHeading {
  text: string;
  anchor?: string;
  marks: Span[];
  line: number;
  /** The `line` of the shown heading that it belongs under, or -1 at the top. */
  parent: number;
}

export interface Summary {
  /** The page's headline. */
  title: string;
  sections: SummaryNode[];
  /** In page order. Methods without structure have none. */
  folded: FoldedHeading[];
  /** The words that `sections` spends, and those of the page's main content. */
  words: number;
  pageWords: number;
  /** The page's language, such as `en`, or '' if it is not known. */
  language: string;
  /** The query's words that the page lacks, as they were typed. */
  missing: string[];
  /** Whether the page has any of the query's words. If not, the summary is its outline and opening. */
  matched: boolean;
  /** The words in `missing` are the telling part of the query, so the page is probably about something else. */
  offTopic?: true;
  /** What the page states of itself, such as its date or a product's price. */
  facts?: StatedFacts;
  /** Of a thread: how many replies it has, and whether one is the accepted answer. */
  thread?: { replies: number; accepted: boolean };
  /** Only the start of the page was read. */
  truncated: boolean;
}

/** Why a node is in a summary. */
export interface Explanation {
  text: string;
  line: number;
  start: number;
  end: number;
  budget: number;
  /** What brought it in: its own score, or another node that cannot be read without it. */
  role: 'sentence' | 'heading' | 'context';
  score: number;
  /** What its score is made of, the largest share first. */
  reasons: { name: string; value: number }[];
}
