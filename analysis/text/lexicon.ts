import { MAX_TERM_LENGTH } from './limits.ts';
import { Numbering } from './numbering.ts';
import { termOf } from './terms.ts';

/**
 * The terms of the written words that a thread has met, since stemming costs ten times as much as scanning. A word is
 * found by two hashes, so a known one is never copied out of its text.
 */
export class Lexicon {
  readonly terms: string[] = [];
  /** For each word, side by side to be read at once: its second hash, and its key. */
  readonly #entries: number[] = [];
  readonly #numbering = new Numbering(10_000);

  /** A word's number. If that is `terms.length`, the word is new and must be learned at once. */
  numberOf(hash: number, check: number): number {
    for (let next = hash; ; next = (next + 1) | 0) {
      const word = this.#numbering.numberOf(next);
      if (word === this.terms.length || this.#entries[2 * word] === check) return word;
    }
  }

  /** Twice the id of a word's term, plus one for a stop word. */
  keyOf(word: number): number {
    return this.#entries[2 * word + 1];
  }

  learn(written: string, language: string, check: number): void {
    // A slice would keep its whole page in memory for as long as it is known.
    const copy = written.length > 12 ? ` ${written.slice(0, MAX_TERM_LENGTH)}`.slice(1) : written;
    const { term, id, stop } = termOf(copy, language);
    this.terms.push(term);
    this.#entries.push(check, 2 * id + (stop ? 1 : 0));
  }
}
