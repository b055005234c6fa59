import type { Scan } from '../text/tokens.ts';

const MAX_ABBREVIATION_LENGTH = 8;
const MAX_ABBREVIATIONS = 200;
const IN_BRACKETS = /\(([A-Z][a-z]?[A-Z][A-Za-z]{0,7}?)s?[),;]/g;

/** Where the words before a token start to spell it, or -1: each of them gives a letter, and the first gives the first. */
function startOfLongForm(scan: Scan, letters: string, first: number, end: number): number {
  let longForm = '';
  for (let start = end - 1; start >= Math.max(first, end - letters.length - 2); start--) {
    longForm = `${scan.termAt(start)} ${longForm}`;
    if (scan.keys[start] & 1 || longForm[0] !== letters[0]) continue;
    let at = -1;
    if ([...letters].every((letter) => (at = longForm.indexOf(letter, at + 1)) >= 0)) return start;
  }
  return -1;
}

/**
 * Finds each "(ABC)" that the words before it in its passage spell, and gives the range of those words among the
 * scanned tokens. The abbreviation is the token after them.
 */
export function findAbbreviations(text: string, scan: Scan, endToken: Int32Array): number[] {
  const ranges: number[] = [];
  let token = 0;
  let passage = 0;
  for (const { 1: letters, index } of text.matchAll(IN_BRACKETS)) {
    if (ranges.length === 2 * MAX_ABBREVIATIONS) break;
    if (letters.length > MAX_ABBREVIATION_LENGTH) continue;
    while (scan.starts[token] < index) token++;
    while (endToken[passage] <= token) passage++;
    const start = startOfLongForm(scan, letters.toLowerCase(), endToken[passage - 1] ?? 0, token);
    if (start >= 0) ranges.push(start, token);
  }
  return ranges;
}
