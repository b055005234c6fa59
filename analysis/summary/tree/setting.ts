import { scanTokens } from '../../text/tokens.ts';
import { indexOfTerm } from '../match.ts';
import { CLUTTER, HEADING, type PreparedPage } from '../prepared-page.ts';

// Where a summary will stand: beside a snippet, or under a link to one section of its page.

/** The snippet says a passage if it has this share of the passage's telling words. */
const SAID_SHARE = 0.8;

/** A range of passages. */
export interface Stretch {
  first: number;
  end: number;
}

/** Tells whether a snippet already says what a passage says. */
export function saidBy(snippet: string, page: PreparedPage): (passage: number) => boolean {
  const { tokens, passages } = page;
  const scan = scanTokens(snippet, page.language);
  const said = new Set<number>();
  for (let token = 0; token < scan.count; token++) {
    if (!(scan.keys[token] & 1)) said.add(indexOfTerm(page, scan.termAt(token)));
  }
  return (passage) => {
    let telling = 0;
    let shared = 0;
    for (let at = passages.firstToken[passage]; at < passages.endToken[passage]; at++) {
      if (tokens[at] & 1) continue;
      telling++;
      if (said.has(tokens[at] >> 1)) shared++;
    }
    return telling > 0 && shared >= SAID_SHARE * telling;
  };
}

/** The section that an anchor leads to, with its subsections. An anchor inside a section leads to the rest of it. */
export function sectionAt({ anchors, passages, count }: PreparedPage, anchor: string): Stretch | undefined {
  const { flags, parent } = passages;
  const line = Number(/^@(\d+)$/.exec(anchor)?.[1]);
  const first = passages.anchor.findIndex(
    (index, passage) => (anchors[index] === anchor || passages.line[passage] === line) && !(flags[passage] & CLUTTER),
  );
  if (first < 0) return undefined;
  let end = first + 1;
  while (end < count && !(flags[end] & HEADING && parent[end] < first)) end++;
  return { first, end };
}
