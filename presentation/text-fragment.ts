import type { Quote } from '../analysis/quotes.ts';

/** Passing through UTF-8 mends lone surrogates, on which the URI encoders throw. */
const wellFormed = (text: string): string => Buffer.from(text).toString();
const encodeTerm = (term = ''): string => encodeURIComponent(wellFormed(term)).replaceAll('-', '%2D');

function directiveFor({ prefix, start, end, suffix, otherwise }: Quote): string {
  const terms = [
    prefix && `${encodeTerm(prefix)}-`,
    encodeTerm(start),
    encodeTerm(end),
    suffix && `-${encodeTerm(suffix)}`,
  ];
  // A browser scrolls to the first directive that it finds.
  return `text=${terms.filter(Boolean).join(',')}${otherwise ? `&${directiveFor(otherwise)}` : ''}`;
}

/** A link to an anchor in a page, or to a quote that it highlights. A browser that cannot find the quote takes the anchor. */
export function linkInto(url: string, anchor: string | undefined, quote?: Quote): string {
  if (!anchor && !quote) return url;
  const [page, ownFragment = ''] = url.split(/#|:~:/);
  return `${page}#${anchor ? encodeURI(wellFormed(anchor)) : ownFragment}${quote ? `:~:${directiveFor(quote)}` : ''}`;
}
