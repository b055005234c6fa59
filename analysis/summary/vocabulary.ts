import { scanTokens } from '../text/tokens.ts';
import { cuesOfNumber, cuesOfTerm } from './cues.ts';
import type { PreparedPage } from './prepared-page.ts';

const LONGEST_ABBREVIATION = 8;
const MOST_ABBREVIATIONS = 200;

/** Turns a page's passages into tokens, one passage after another. */
export class Vocabulary {
  readonly tokens: number[] = [];
  /** Of the text last added. */
  cues: number = 0;
  numbers: number = 0;
  capitals: number = 0;

  readonly #language: string;
  readonly #indexes = new Map<number, number>();
  readonly #terms: string[] = [];
  readonly #termCues: number[] = [];
  readonly #abbreviations: number[] = [];

  constructor(language: string) {
    this.#language = language;
  }

  add(text: string): void {
    const first = this.tokens.length;
    this.cues = this.numbers = this.capitals = 0;
    scanTokens(text, this.#language, (start, end, { id, term, stop }) => {
      let index = this.#indexes.get(id);
      if (index === undefined) {
        this.#indexes.set(id, (index = this.#terms.push(term) - 1));
        this.#termCues.push(cuesOfTerm(id, this.#language));
      }
      const token = index * 2 + (stop ? 1 : 0);
      this.cues |= this.#termCues[index];
      const initial = text.charCodeAt(start);
      if (initial <= 0x39) {
        this.numbers++;
        this.cues |= cuesOfNumber(text, start, end);
      } else if (initial <= 0x5a) {
        this.capitals++;
        if (start > 0 && text[start - 1] === '(') this.#define(text.slice(start, end + 1), token, first);
      }
      this.tokens.push(token);
    });
  }

  /** Notes "(ABC)" if the words before it spell it: each of them gives a letter, and the first gives the first. */
  #define(bracketed: string, token: number, first: number): void {
    const letters = /^([A-Z][a-z]?[A-Z][A-Za-z]*?)s?[),;]$/.exec(bracketed)?.[1].toLowerCase();
    if (!letters || letters.length > LONGEST_ABBREVIATION || this.#abbreviations.length >= 3 * MOST_ABBREVIATIONS)
      return;
    const end = this.tokens.length;
    let longForm = '';
    for (let start = end - 1; start >= Math.max(first, end - letters.length - 2); start--) {
      longForm = `${this.#terms[this.tokens[start] >> 1]} ${longForm}`;
      if (this.tokens[start] & 1 || longForm[0] !== letters[0]) continue;
      let at = -1;
      if ([...letters].every((letter) => (at = longForm.indexOf(letter, at + 1)) >= 0)) {
        this.#abbreviations.push(token, start, end);
        return;
      }
    }
  }

  finish(): Pick<PreparedPage, 'terms' | 'termStarts' | 'tokens' | 'abbreviations'> {
    const termStarts = new Int32Array(this.#terms.length + 1);
    termStarts[0] = 1;
    this.#terms.forEach((term, index) => (termStarts[index + 1] = termStarts[index] + term.length + 1));
    return {
      terms: ` ${this.#terms.join(' ')} `,
      termStarts,
      tokens: this.#terms.length < 0x8000 ? new Uint16Array(this.tokens) : new Uint32Array(this.tokens),
      abbreviations: this.#abbreviations,
    };
  }
}
