import { escapeInline } from '../formats/markdown.ts';
import type { Line } from '../structure/types.ts';
import { estimateTokens, mostThatFit } from './tokens.ts';

/** A budget is a limit, not a goal: a passage that is worth less than this share of the best is left out. */
export const MIN_PASSAGE_WORTH = 0.004;

/** The heading over text that stands under none of the page's own. */
export const ELSEWHERE = 'Elsewhere on the page';

/**
 * What can carry a message that no person sees, or show one backwards: controls, rare line breaks, overrides of direction,
 * tag characters, and runs of the joiners and selectors that real text has only one or two of.
 */
const INVISIBLE =
  /(?:[^\P{Cc}\n\t]|[\u2028\u2029\u202d\u202e\u{e0000}-\u{e01ef}])+|\p{Default_Ignorable_Code_Point}{3,}/gu;

/** A sign takes their place, since what they stood before could otherwise become markup. */
export function withoutInvisible(reply: string): string {
  return reply.replace(INVISIBLE, '\ufffd');
}

/** A page's or a provider's words, such as a title, made to stand inside one of the reply's own lines. */
export function inlineText(text: string, mostTokens: number): string {
  const characters = [...text.slice(0, mostTokens * 12).replace(/\s+/g, ' ')];
  const write = (count: number): string =>
    escapeInline(characters.slice(0, count).join('').trim()) + (count < characters.length ? '…' : '');
  const whole = write(characters.length);
  return estimateTokens(whole) <= mostTokens ? whole : write(mostThatFit(characters.length, mostTokens, write));
}

/** The line that names a page: a link, and the day if it is known. */
export function pageLine(page: { title: string; url: string; date?: string }, titleTokens: number): string {
  // Markdown allows brackets in an address only in pairs.
  const paired = /^(?:[^()]|\([^()]*\))*$/.test(page.url);
  const address = page.url.replace(paired ? /[\s<>\\]/g : /[\s<>\\()]/g, (character) =>
    encodeURI(character).replace('(', '%28').replace(')', '%29'),
  );
  const day = /^\d{4}-\d\d-\d\d/.exec(page.date ?? '')?.[0];
  return `[${inlineText(page.title, titleTokens) || 'Untitled'}](${address})${day ? ` · ${day}` : ''}`;
}

/** A line that has no place in an outline, for the Markdown writer. */
export function plainLine(given: Partial<Line>): Line {
  return { kind: 'text', text: '', block: 'paragraph', listDepth: 1, parent: -1, unit: -1, confidence: 1, ...given };
}
