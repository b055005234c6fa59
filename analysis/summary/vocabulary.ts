import { scratch } from '../scratch.ts';
import { Numbering } from '../text/numbering.ts';
import type { Scan } from '../text/tokens.ts';
import { cuesOfNumber, cuesOfTerm } from './cues.ts';
import type { Passages, PreparedPage } from './prepared-page.ts';

export interface Vocabulary extends Pick<PreparedPage, 'terms' | 'termStarts' | 'tokens'> {
  termCues: Int32Array;
}

/** Fills `tokens`, and gives the first token of each distinct term. */
function numberTerms({ keys, count }: Scan, tokens: Vocabulary['tokens']): Int32Array {
  const numbering = new Numbering(Math.min(count, 4000));
  const firsts = scratch.integers(count + 1);
  for (let token = 0; token < count; token++) {
    firsts[numbering.size] = token;
    tokens[token] = numbering.numberOf(keys[token] >> 1) * 2 + (keys[token] & 1);
  }
  return firsts.subarray(0, numbering.size);
}

/** Numbers the distinct terms of a page. */
export function vocabularyOf(scan: Scan, hasCues: boolean): Vocabulary {
  const tokens = scan.count <= 0x8000 ? new Uint16Array(scan.count) : new Uint32Array(scan.count);
  const firsts = numberTerms(scan, tokens);
  const termStarts = new Int32Array(firsts.length + 1);
  const termCues = scratch.integers(firsts.length);
  // The empty ones put a space at each end.
  const terms = [''];
  termStarts[0] = 1;
  for (let index = 0; index < firsts.length; index++) {
    const term = scan.termAt(firsts[index]);
    terms.push(term);
    termStarts[index + 1] = termStarts[index] + term.length + 1;
    if (hasCues) termCues[index] = cuesOfTerm(scan.keys[firsts[index]] >> 1);
  }
  terms.push('');
  return { terms: terms.join(' '), termStarts, tokens, termCues };
}

/** Gives each passage the tokens that start in it, and notes what kinds of word those are. */
export function shareOutTokens(
  text: string,
  codes: Uint16Array,
  { starts, ends, count }: Scan,
  { tokens, termCues }: Vocabulary,
  passages: Passages,
): void {
  for (let passage = 0, token = 0; passage < passages.end.length; passage++) {
    let cues = 0;
    let capitals = 0;
    passages.firstToken[passage] = token;
    for (const end = passages.end[passage]; token < count && starts[token] < end; token++) {
      const initial = codes[starts[token]];
      cues |= termCues[tokens[token] >> 1];
      capitals += +(initial > 0x39) & +(initial <= 0x5a);
      if (initial > 0x39) continue;
      passages.numbers[passage]++;
      cues |= cuesOfNumber(text, starts[token], ends[token]);
    }
    passages.endToken[passage] = token;
    passages.cues[passage] = cues;
    passages.capitals[passage] = capitals;
  }
}
