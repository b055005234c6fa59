import { scratch } from '../../scratch.ts';
import type { PreparedPage } from '../prepared-page.ts';

/** Up to this share of its words, a passage is on the subject of one already picked. Past it, it repeats that one. */
const HARMLESS_OVERLAP = 0.7;
const LEAST_NOVELTY = 0.1;
/** A shorter passage, such as a price, is news again under another heading or in another group. */
const SHORTEST_REPEAT = 8;

/** The passages that a ranking has taken so far. */
export class Picks {
  readonly #page: PreparedPage;
  readonly #picks: number[] = [];
  /** For each kind of token: 1 if any pick has it, and one more than the pick that it was last compared for. */
  readonly #inAny: Int32Array;
  readonly #inPick: Int32Array;

  constructor(page: PreparedPage) {
    this.#page = page;
    this.#inAny = scratch.integers(page.termStarts.length * 2);
    this.#inPick = scratch.integers(page.termStarts.length * 2);
  }

  get count(): number {
    return this.#picks.length;
  }

  add(passage: number): void {
    this.#picks.push(passage);
    this.#stamp(passage, this.#inAny, 1);
  }

  /** From 0 for a copy of a pick, to 1 if it repeats none. */
  noveltyOf(passage: number): number {
    if (this.#overlap(passage, this.#inAny, 1, false) <= HARMLESS_OVERLAP) return 1;
    const { words, parent, group } = this.#page.passages;
    let novelty = 1;
    for (const pick of this.#picks) {
      const isElsewhere = parent[pick] !== parent[passage] || group[pick] !== group[passage];
      if (words[passage] < SHORTEST_REPEAT && isElsewhere) continue;
      this.#stamp(pick, this.#inPick, pick + 1);
      const fresh = (1 - this.#overlap(passage, this.#inPick, pick + 1, false)) / (1 - HARMLESS_OVERLAP);
      // Only a copy is worth nothing: a stop word, such as "not", may be all the news.
      if (fresh === 0 && this.#overlap(passage, this.#inPick, pick + 1, true) === 1) return 0;
      novelty = Math.min(novelty, Math.max(fresh, LEAST_NOVELTY));
    }
    return novelty;
  }

  #stamp(passage: number, stamps: Int32Array, stamp: number): void {
    const { tokens, passages } = this.#page;
    for (let at = passages.firstToken[passage], end = passages.endToken[passage]; at < end; at++)
      stamps[tokens[at]] = stamp;
  }

  /** The share of a passage's words that have the stamp. */
  #overlap(passage: number, stamps: Int32Array, stamp: number, withStopWords: boolean): number {
    const { tokens, passages } = this.#page;
    let shared = 0;
    let total = 0;
    for (let at = passages.firstToken[passage], end = passages.endToken[passage]; at < end; at++) {
      const counts = withStopWords ? 1 : ~tokens[at] & 1;
      total += counts;
      shared += counts & +(stamps[tokens[at]] === stamp);
    }
    return shared / (total || 1);
  }
}
