/** A quote's opening must be long enough not to occur earlier in the page; its close is only sought after it. */
const OPENING_BYTES = 26;
const CLOSING_BYTES = 10;

// A browser matches whole words, and in Chinese or Japanese only punctuation shows where one surely ends.
const PIECE = /[^\s，、。；：]+[\s，、。；：]*/g;
// Each end of a quote must lie within one table cell or line of code.
const BLOCK_EDGE = / \| |\n/;

/** Passing through UTF-8 mends lone surrogates, on which the URI encoders throw. */
const wellFormed = (text: string): string => Buffer.from(text).toString();
const encodeTerm = (pieces: string[]): string =>
  encodeURIComponent(wellFormed(pieces.join('').trim())).replaceAll('-', '%2D');

function takeBytes(pieces: string[], bytes: number): string[] {
  let taken = 0;
  const last = pieces.findIndex((piece) => (taken += Buffer.byteLength(piece)) >= bytes);
  return last < 0 ? pieces : pieces.slice(0, last + 1);
}

function directiveFor(quote: string): string {
  const blocks = quote.split(BLOCK_EDGE).flatMap((block) => (block.trim() ? [block.match(PIECE) ?? [block]] : []));
  if (blocks.length === 0) return '';
  const opening = takeBytes(blocks[0], OPENING_BYTES);
  const rest = blocks.length > 1 ? blocks.at(-1)! : blocks[0].slice(opening.length);
  const closing = takeBytes(rest.toReversed(), CLOSING_BYTES).toReversed();
  return `:~:text=${encodeTerm(opening)}${closing.length > 0 ? `,${encodeTerm(closing)}` : ''}`;
}

/** A link that scrolls to a quote in a page and highlights it. A browser that cannot find it goes to the anchor. */
export function linkInto(url: string, anchor: string | undefined, quote: string): string {
  const [page, ownFragment = ''] = url.split(/#|:~:/);
  return `${page}#${anchor ? encodeURI(wellFormed(anchor)) : ownFragment}${directiveFor(quote)}`;
}
