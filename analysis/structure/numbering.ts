/** The number that opens a line, such as "2.1", "IV." or "Chapter 3". */
export interface Numbering {
  /** The same for the numbers of one sequence: "1.1" for "2.3", "A." for "C.". */
  pattern: string;
  /** 2 for "2.1". */
  depth: number;
  /** Its last part as a number: 3 for "2.3", "C." and "III.". */
  value: number;
}

const NUMBER =
  /^(\p{L}{3,10} #?|[(#第])?(?:((?:[A-Z]\.)?\d{1,3}(?:\.\d{1,3})*)|([IVX]{1,6}|[ivx]{1,6})(?=[.):] )|([A-Za-z])(?=[.)] ))(?=([.):章]?)(?:\s|$)|[.)]\p{L})/u;
/** Far quicker to try, and few lines pass it. */
const MAY_BE_NUMBERED = /^[^ \d.):]*(?: [^ \d.):]*)?[\d.):]/;
const ROMAN: Record<string, number> = { i: 1, v: 5, x: 10 };

export function numberingOf(text: string): Numbering | undefined {
  const match = MAY_BE_NUMBERED.test(text) ? NUMBER.exec(text) : null;
  if (!match) return undefined;
  const [, prefix = '', digits, roman, letter, suffix = ''] = match;
  const opening = prefix.toLowerCase();
  if (digits) {
    const parts = digits.split('.');
    return { pattern: `${opening}${parts.length}`, depth: parts.length, value: Number(parts.at(-1)) };
  }
  const symbol = roman ?? letter;
  const kind = roman ? 'i' : 'a';
  const pattern = opening + (symbol === symbol.toUpperCase() ? kind.toUpperCase() : kind) + suffix;
  return {
    pattern,
    depth: 1,
    value: roman ? romanValue(roman.toLowerCase()) : letter.toLowerCase().charCodeAt(0) - 96,
  };
}

/** "Part II" or "Chapter 3", with no name after it. */
export function isBarePart(text: string): boolean {
  return /^(?:part|chapter|article|title|section) (?:[IVXL]+|\d+)\.?$/i.test(text);
}

function romanValue(numeral: string): number {
  return [...numeral].reduce(
    (sum, digit, i) => sum + (ROMAN[digit] < ROMAN[numeral[i + 1]] ? -1 : 1) * ROMAN[digit],
    0,
  );
}
