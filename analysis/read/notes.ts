import { firstChildElement, textOf } from './elements.ts';
import type { Hint } from './hints.ts';
import { lowered, raised } from './maths.ts';
import type { Element } from './types.ts';

const MAX_MARK_LENGTH = 80;
/** Such as "3", "[note 2]", "(4)", "1,5–7", "†" or the arrow back from a note. */
const MARKS = /^\s*(?:(?:\[[^\]]{1,40}\]|\(?\d{1,3}(?!\d)\)?|[*†‡§↩↑⊕]\ufe0e?\ufe0f?)[\s,;–-]*)+$/;
const LETTER_MARK = /^\s*\(?(?:[a-z]|[ivx]{2,4})\)?\s*$/;
const NOTE_ADDRESS = /#(?:fn|_?ftn|_?edn|(?:foot|end|cite_)?note)/i;
/** What follows one of these cannot be an exponent. */
const ENDS_PHRASE = /(?:[\p{L}\s%][.,;:!?]|["”’»%]|(?<![\d.,])(?:1[5-9]|20)\d\d[.,;:]?)$/u;
const ENDS_WORD = /\p{L}{4}$|\p{Ll}{3}$/u;
/** Shorter words and numbers have raised letters of their own, as in "Mme", "N.o" and "3e". */
const TAKES_NO_LETTER = /(?:\p{Ll}{4}|(?<![\d.,])(?:1[5-9]|20)\d\d)[.,;:]?$/u;
/** Such as ": 42", the page that a reference cites, or "note 2". */
const WORDED_MARK = /^(?::\s*[\divxp§]|(?:note|nb|fn|ref)\.?\s*\d)/i;
const INDEX = /^(?:[a-z]|\d?[a-z] ?[+−–-] ?\w{1,2})$/;
const NOTE_TAG = /(?:foot|side|margin)-?note$/;
const PAGE_NUMBER = /^\[(?:pg|page|p)\.? ?\d+\]$/i;
const SENTENCE = /^[\d\s\p{P}]{0,8}\p{Lu}[^]{6,}[.!?][)”"]?\s*$/u;
/** Names for the words that a note is about, rather than the note. */
const ANCHOR_NAME = /\b(?:has|with)-|anchor|label|wrapper|container|ref|trigger|cit/i;

export function isMark(text: string): boolean {
  return text.length < MAX_MARK_LENGTH && MARKS.test(text);
}

/**
 * Whether an inline element is a note's mark or a page number. `before` is the text that it would run on from, or ''
 * after a space.
 */
export function isNoteMark(element: Element, hint: Hint | undefined, before: string): boolean {
  const { tag, attributes, parent } = element;
  const { href = '', role } = attributes;
  const isCalled = role !== undefined && /noteref|backlink/.test(role);
  const isNamed = hint === 'mark' || hint === 'note' || isCalled || attributes.id?.startsWith('fnref');
  const isLocator = hint === 'locator' || role?.endsWith('pagebreak');
  const isControl = before !== '' && (tag === 'a' || tag === 'button' || tag === 'label' || hint === 'aside');
  if (!isNamed && !isLocator && !isControl && tag !== 'sup' && !href.includes('#')) {
    const only = tag === 'span' ? element.children[0] : undefined;
    return only !== undefined && only.tag === undefined && only.text[0] === '[' && PAGE_NUMBER.test(only.text);
  }
  const text = textOf(element);
  if (text.length >= MAX_MARK_LENGTH) return false;
  if (isLocator) return /^[^\w#]*(?:p(?:age|g)?\.?\s*)?(?:\d+|[ivxlc]+)\W*$/i.test(text);
  if (tag === 'sup' && isNamed) return true;
  if (!MARKS.test(text) && !LETTER_MARK.test(text)) return false;
  const inner = firstChildElement(element)?.tag;
  if (tag === 'sup') return text.includes('[') || parent!.tag === 'a' || inner === 'a';
  // Brackets around it, as in "[4, 5]", keep it apart already.
  if (/[[(]$|^,$/.test(before.slice(-2)) && inner !== 'sup') return false;
  if (NOTE_ADDRESS.test(href) || isCalled || /note|fn/i.test(attributes.class ?? '')) return true;
  if (!isNamed && !href.includes('#') && inner !== 'sup')
    return (
      MARKS.test(text) && (/^\[\d/.test(text) || /(?:\p{Ll}{2}[.,]|\s(?:1[5-9]|20)\d\d[.,]?)$/u.test(before.slice(-6)))
    );
  // A reference that stands as a word of its own, as in "see section 3", is part of the sentence.
  return inner === 'sup' || (MARKS.test(text) && /[\p{L}\d.,;”"]$/u.test(before.slice(-1)));
}

/** Whether an element is a note that the page sets beside its text, though the markup has it in mid-sentence. */
export function isSidenote(element: Element, hint: Hint | undefined, before: string): boolean {
  const { tag, attributes } = element;
  const { role, style } = attributes;
  if (tag === 'a') return false;
  if (hint === 'note' || role === 'note' || role?.endsWith('footnote')) return true;
  // Vaguer signs count only for a whole sentence.
  const isLikely =
    (tag.length > 7 && NOTE_TAG.test(tag)) ||
    (hint === 'mark' && /note/i.test(attributes.class!) && !ANCHOR_NAME.test(attributes.class!)) ||
    (before !== '' && (hint === 'aside' || (style !== undefined && /float: ?(?:left|right)/.test(style))));
  return isLikely && SENTENCE.test(textOf(element));
}

/** The first of a note's children that is not its own mark. */
export function startOfNote({ children }: Element): number {
  return children.length > 1 && isMark(textOf(children[0])) ? 1 : 0;
}

/** Raised text as it must be written so as not to join the text before it: '' for a note's mark, or undefined as it is. */
export function superscript(element: Element, before: string): string | undefined {
  const text = textOf(element).trim();
  const end = before.slice(-6);
  if (text === '' || text.length >= MAX_MARK_LENGTH) return undefined;
  // Squares and cubes follow words too, as in "metres²".
  if (MARKS.test(text) && (ENDS_PHRASE.test(end) || (ENDS_WORD.test(end) && !/^(?:[23]$|\()/.test(text)))) return '';
  if (/^\d+[,–-] ?\d/.test(text) && MARKS.test(text) && /\d\d$/.test(end) && !/(?<!\d)10$/.test(end)) return '';
  if (WORDED_MARK.test(text) || (LETTER_MARK.test(text) && TAKES_NO_LETTER.test(end))) return '';
  if (/^[-+−–]?\d+$/.test(text)) return raised(text);
  const isEnding =
    /^(?:\p{L}{2,}|\P{L}*[^\p{L}\d)]|[.,]\d+)$/u.test(text) || (/^[eoa]$/i.test(text) && !/[.,]\d+$/.test(end));
  const isPower = /\d$/.test(end) || (/(?:^|\P{L})\p{L}$|\)$/u.test(end) && /[\d+−-]|^[a-z]$/.test(text));
  return isPower && !isEnding ? raised(text) : undefined;
}

/** Lowered text that would read as something else on the line: the base of 101₂, the end of a fraction, or an index. */
export function subscript(element: Element, before: string): string | undefined {
  const text = textOf(element).trim();
  const joinsNumber = /[\p{N}/⁄]$/u.test(before.slice(-1)) && /^\d{1,9}$/.test(text);
  return joinsNumber || (/(?:^|\P{L})\p{L}$/u.test(before.slice(-2)) && INDEX.test(text)) ? lowered(text) : undefined;
}

/** Digits or a letter with a bar above, as in 0.3̅ or x̅, which say something else without it. */
export function overlined(element: Element): string | undefined {
  const { style, class: classes } = element.attributes;
  if (classes !== 'overline' && !style?.includes('overline')) return undefined;
  const text = textOf(element);
  return /^(?:\d{1,40}|\p{L})$/u.test(text) ? text.replace(/./gu, '$&\u0305') : undefined;
}
