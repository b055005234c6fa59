/** What parts two pieces of text, from the weakest to the strongest. */
export const GAP = { none: 0, space: 1, newline: 2, apart: 3 };

const UNTIDY = /[^\S ]| {2}|[\u00ad\u200b]/;
/** Single spaces are most of a text's white space, and are left alone. */
export const UNTIDY_SPACE = / ?[^\S ]\s*| {2}\s*/g;
const RARE = /[\u00ad\u200b\u2e80-\uffff]/;

/** Chinese and Japanese letters and their punctuation. Korean parts its words with spaces. */
const WIDE =
  '[\\u2e80-\\u2fdf\\u3001-\\u312f\\u3190-\\u9fff\\uf900-\\ufaff\\ufe30-\\ufe4f\\uff01-\\uff9f\\u{20000}-\\u{3ffff}]';
const WRAP = new RegExp(`(?<=${WIDE})[ \\t\\r]*\\n[ \\t\\r\\n]*(?=${WIDE})`, 'gu');
const ENDS_WIDE = new RegExp(`${WIDE}$`, 'u');
const STARTS_WIDE = new RegExp(`^${WIDE}`, 'u');

/** Text as a browser shows it: white space is one space, but a newline within Chinese or Japanese is nothing. */
export function tidy(raw: string): string {
  if (!UNTIDY.test(raw)) return raw;
  return (RARE.test(raw) ? raw.replace(/[\u00ad\u200b]/g, '').replace(WRAP, '') : raw).replace(UNTIDY_SPACE, ' ');
}

const NO_BREAK = /[\u00a0\u202f]/;

/**
 * Where `tidy(raw)` has one plain space and a browser has something else: several, as no-break spaces do not merge with
 * others, or a narrow one beside punctuation, which it takes for part of a word.
 */
export function wideSpacesIn(raw: string): number[] | undefined {
  if (!raw.includes('\u00a0') && !raw.includes('\u202f')) return undefined;
  const places: number[] = [];
  let [read, length] = [0, 0];
  for (const { 0: blank, index } of raw.matchAll(/\s{2,}|(?<=\p{P})\u202f|\u202f(?=\p{P})/gu)) {
    if (!NO_BREAK.test(blank)) continue;
    length += tidy(raw.slice(read, index)).length;
    places.push(length++);
    read = index + blank.length;
  }
  return places;
}

/** Whether a newline between these two texts shows as nothing. */
export function closesUp(before: string, after: string): boolean {
  return after.charCodeAt(0) > 0xff && STARTS_WIDE.test(after) && ENDS_WIDE.test(before.slice(-2));
}

/** The kind of the white space that a text starts with. */
export function gapAtStart(raw: string): number {
  return raw.charCodeAt(0) === 0x0a || /^\s*\n/.test(raw) ? GAP.newline : GAP.space;
}

export function gapAtEnd(raw: string): number {
  return raw.includes('\n', raw.trimEnd().length) ? GAP.newline : GAP.space;
}
