import { ModelFault } from '../../models/model-file.ts';
import type { Element } from '../../read/types.ts';

const SLOT_BITS = 18;
export const SLOTS = 2 ** SLOT_BITS;
/** Scores are log-odds, stored as whole numbers of this step. */
export const SCORE_STEP = 0.1;

const MARKUP_SEED = 0x51ed;
const MAX_NAME_LENGTH = 160;
export const MAX_MARKUP_WORDS = 40;

/** Triples: the distance to the slot before, the content score and the heading score. */
export type LexiconJson = number[];

/** What words in a page's text and in its class names say about a line. Words are known only by their hashes. */
export class Lexicon {
  readonly content = new Int8Array(SLOTS);
  readonly heading = new Int8Array(SLOTS);

  constructor(json: LexiconJson) {
    if (!Array.isArray(json) || json.length % 3 !== 0 || !json.every(Number.isInteger)) {
      throw new ModelFault('"lexicon" must be a list of triples of whole numbers', '"lexicon"');
    }
    for (let at = 0, slot = 0; at < json.length; at += 3) {
      slot += json[at];
      this.content[slot] = json[at + 1];
      this.heading[slot] = json[at + 2];
    }
  }
}

export function mix(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193);
}

export function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/** Puts into `slots` the words of an element's tag, role, id and classes, and says how many there are. */
export function markupWords({ tag, attributes }: Element, slots: Int32Array): number {
  let count = addWords(tag, MARKUP_SEED + 1, slots, 0);
  if (attributes.role) count = addWords(attributes.role, MARKUP_SEED + 1, slots, count);
  if (attributes.id) count = addWords(attributes.id, MARKUP_SEED, slots, count);
  if (attributes.itemprop) count = addWords(attributes.itemprop, MARKUP_SEED, slots, count);
  return attributes.class ? addWords(attributes.class, MARKUP_SEED, slots, count) : count;
}

/** The slot that a word of a class name has. */
export function slotOfName(word: string): number {
  const slots = new Int32Array(MAX_MARKUP_WORDS);
  addWords(word, MARKUP_SEED, slots, 0);
  return slots[0];
}

/** "relatedPosts-list2" has the words related, posts and list, and the pairs related+posts and posts+list. */
function addWords(names: string, seed: number, slots: Int32Array, count: number): number {
  const end = Math.min(names.length, MAX_NAME_LENGTH);
  let hash = seed;
  let before = seed;
  let wasLower = false;
  for (let at = 0; at <= end && count < MAX_MARKUP_WORDS - 1; at++) {
    const code = at < end ? names.charCodeAt(at) : 0x20;
    const isLower = code >= 0x61 && code <= 0x7a;
    const isUpper = code >= 0x41 && code <= 0x5a;
    if (hash !== seed && !isLower && (!isUpper || wasLower)) {
      slots[count++] = slotOf(hash);
      if (before !== seed) slots[count++] = slotOf(mix(before, hash));
      before = hash;
      hash = seed;
    }
    if (isLower || isUpper) hash = mix(hash, code | 0x20);
    else if (code === 0x20) before = seed;
    wasLower = isLower;
  }
  return count;
}
