import type { Line } from '../structure/types.ts';
import { LETTERS } from '../text/characters.ts';
import { hasQualifier } from './clauses.ts';
import {
  BACK_MATTER,
  CLUTTER,
  CUT_AFTER,
  CUT_BEFORE,
  HEADING,
  LEADS_ON,
  type Passages,
  REFERS_BACK,
} from './prepared-page.ts';

const PRONOUN = new RegExp(
  '^["“‘(]?(?:(?:But|And|However|So|Also|Yet|Then),? (?:it|this|they|these)|It|Its|This|These|Those|They|He|She|Such|' +
    "That(?= (?:is|was|means|makes|would|way)|['’]s)|The latter|The former|Otherwise|" +
    'Dies|Diese[rsmn]?|Er|Cela|Ceci|Ce(?:lui|lle|ux|lles)-ci|Cette|Ces|Elles?|Ils|Est[oae]|Est[oa]s|Eso|Ello|Ist[o]|Isso|' +
    `Quest[oaie]|Ciò|Dit|Deze|Detta|Dette|Это|Этот|Эта|Эти|Он[аио]?)(?![${LETTERS}-])` +
    '|^(?:它|这|這|これ|それ|この|その|이것|그것|이는)',
);

/** "It" that stands for nothing, and "This" that points at the page itself or at the present. */
const SELF_CONTAINED = new RegExp(
  "^.?(?:\\w+,? )?(?:[Ii]t(?:['’]s| is| was| can be| may be| should be| has been| would be| must be)(?: not| also| \\w+ly| very| always| often)? " +
    '(?:\\w+|an? \\w+ \\w+|worth \\w+) (?:to|that|whether|if|how|why)\\b(?<!(?:used|designed|able|intended|due|similar) to)|' +
    '[Ii]t (?:seems|appears|turns out|takes)\\b|' +
    '[Tt]his (?:article|page|post|guide|study|paper|trial|section|chapter|document|tutorial|report|review|site|website|' +
    'year|month|week|morning|season|policy|module)\\b)',
);

const BARE_ANSWER = /^(?:Yes|No|Absolutely|Ja|Nein|Oui|Non|Sí|Да|Нет)[,.!]/;

/** Whether a sentence opens with a word that stands for something in the sentence before. */
export function refersBack(sentence: string): boolean {
  return PRONOUN.test(sentence) ? !SELF_CONTAINED.test(sentence) : BARE_ANSWER.test(sentence);
}

/** A longer term or introduction costs more words than it explains. */
const MAX_CONTEXT_LENGTH = 30;
const MAX_RETRACTION_LENGTH = 8;
/** A shorter line without a full stop is more likely a label. */
const SHORTEST_BROKEN = 7;
const UNFINISHED = new RegExp(`[${LETTERS},]`);

/** Follows a page's lines to say what each passage cannot be read without. */
export class ContextFinder {
  readonly #passages: Passages;
  readonly #language: string;
  readonly #headingsByText = new Map<string, number>();
  #heads = { text: '', passage: -1 };
  /** The last row, if it had no heads and so may be the heads of the next. */
  #rowAbove: { cells?: string[]; passage: number } | undefined;
  #term = -1;
  /** Such as "It does not cover:", without which each item of its list says the opposite. */
  #qualifiedIntroduction = -1;
  #lastOfContent = -1;
  #lineBefore: Line | undefined;

  constructor(passages: Passages, language: string) {
    this.#language = language;
    this.#passages = passages;
  }

  /** The line's passages are those from `first` up to `end`. */
  note(line: Line, first: number, end: number): void {
    const { needs, flags, post } = this.#passages;
    const isClutter = (flags[first] & CLUTTER) !== 0;
    if (!isClutter && line.post !== this.#lineBefore?.post) this.#lineBefore = undefined;
    if (flags[first] & HEADING) this.#noteHeading(line, first);
    else if (line.block === 'table-row') this.#noteRow(line, first, end);
    else {
      const introduction = isClutter ? -1 : this.#introductionOf(line);
      for (let passage = first; passage < end; passage++) {
        const last = passage > first || isClutter ? passage - 1 : this.#lastOfContent;
        const before = post[last] === post[passage] && !(flags[last] & BACK_MATTER) ? last : -1;
        needs[passage] = flags[passage] & REFERS_BACK ? before : introduction;
        if (passage > 0 && flags[passage] & REFERS_BACK && this.#retracts(line, passage))
          flags[passage - 1] |= LEADS_ON;
      }
    }
    if (isClutter) return;
    this.#joinBrokenSentence(line, first);
    if (!(flags[first] & HEADING)) this.#noteEnd(line, first, end - 1);
    this.#lastOfContent = end - 1;
    this.#lineBefore = line;
  }

  /** A sentence that runs on from the line before, as in mail with fixed line ends, is one sentence in two parts. */
  #joinBrokenSentence({ text, block }: Line, first: number): void {
    const { flags, needs, words } = this.#passages;
    const before = this.#lineBefore;
    if (block !== 'paragraph' || before?.block !== 'paragraph' || this.#lastOfContent !== first - 1) return;
    if ((flags[first] | flags[first - 1]) & HEADING || words[first - 1] < SHORTEST_BROKEN) return;
    if (!UNFINISHED.test(before.text.at(-1)!) || !/^(?:\p{Ll}+\b|,)/u.test(text)) return;
    flags[first - 1] |= CUT_AFTER | LEADS_ON;
    flags[first] |= CUT_BEFORE;
    needs[first] = first - 1;
  }

  /** A heading that comes twice, such as "Price" or "Example", says nothing without the one above it. */
  #noteHeading({ text }: Line, heading: number): void {
    const { needs, parent } = this.#passages;
    const twin = this.#headingsByText.get(text);
    if (twin !== undefined && parent[twin] !== parent[heading])
      [needs[twin], needs[heading]] = [parent[twin], parent[heading]];
    this.#headingsByText.set(text, heading);
    this.#term = this.#qualifiedIntroduction = -1;
  }

  /** A row needs its own table's heads, and a part of a long row needs the cells before it to stand under them. */
  #noteRow({ cells, labels }: Line, first: number, end: number): void {
    const { needs, group, flags } = this.#passages;
    // The name of a group says nothing without a row.
    if (first > 0 && group[first] === first - 1 && !(flags[first - 1] & HEADING)) flags[first - 1] |= LEADS_ON;
    const heads = labels?.join();
    if (heads !== undefined) {
      const above = this.#rowAbove;
      if (above && (heads !== this.#heads.text || above.cells?.join() === heads))
        this.#heads = { text: heads, passage: above.passage };
      if (heads === this.#heads.text) needs[first] = this.#heads.passage;
    }
    this.#rowAbove = labels ? undefined : { cells, passage: first };
    for (let part = first + 1; part < end; part++) needs[part] = part - 1;
  }

  /** Such as "This is not true.", without which the sentence before would pass for the page's view. */
  #retracts(line: Line, passage: number): boolean {
    return (
      this.#passages.words[passage] <= MAX_RETRACTION_LENGTH &&
      hasQualifier(this.#textOf(line, passage), this.#language)
    );
  }

  #textOf({ text }: Line, passage: number): string {
    const { start, end, lineStart } = this.#passages;
    return text.slice(start[passage] - lineStart[passage], end[passage] - lineStart[passage]);
  }

  #introductionOf({ block, listDepth }: Line): number {
    if (block === 'definition') return this.#term;
    const before = this.#lastOfContent;
    const isIntroduced =
      block === 'code' &&
      this.#lineBefore?.kind === 'text' &&
      this.#lineBefore.block !== 'code' &&
      ':：'.includes(this.#lineBefore.text.at(-1)!);
    if (isIntroduced && this.#passages.words[before] <= MAX_CONTEXT_LENGTH) return before;
    if (block === 'list-item' && listDepth > 0) return this.#qualifiedIntroduction;
    this.#qualifiedIntroduction = -1;
    return -1;
  }

  #noteEnd(line: Line, first: number, last: number): void {
    const { flags, words } = this.#passages;
    const isShort = words[last] <= MAX_CONTEXT_LENGTH;
    const sign = line.text.at(-1)!;
    if (line.block === 'term' && (this.#lineBefore?.block !== 'term' || this.#term < 0))
      this.#term = isShort ? first : -1;
    if (line.block === 'term' || ':：'.includes(sign) || (first === last && '?？'.includes(sign)))
      flags[last] |= LEADS_ON;
    if (
      line.block !== 'list-item' &&
      ':：'.includes(sign) &&
      isShort &&
      hasQualifier(this.#textOf(line, last), this.#language)
    ) {
      this.#qualifiedIntroduction = last;
    }
  }
}
