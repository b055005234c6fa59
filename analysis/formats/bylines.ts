import type { StatedFacts } from '../read/types.ts';
import type { Post } from '../structure/types.ts';

const dayOf = (date: string): string => /^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? date;
const joined = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** The facts alone, without the rest of what a page says about itself. Undefined if it states none. */
export function factsOf({
  published,
  modified,
  author,
  siteName,
  price,
  rating,
}: StatedFacts): StatedFacts | undefined {
  const stated = Object.entries({ published, modified, author, siteName, price, rating }).filter(([, fact]) => fact);
  return stated.length > 0 ? Object.fromEntries(stated) : undefined;
}

/** A page's facts in a line, such as "By Ada Reed · Published 2024-03-09", or '' if it states none. */
export function pageByline({ published, modified, author, price, rating }: StatedFacts): string {
  return joined([
    author && `By ${author}`,
    published && `Published ${dayOf(published)}`,
    modified && dayOf(modified) !== dayOf(published ?? '') && `Updated ${dayOf(modified)}`,
    price && `Price ${price.amount.toFixed(Number.isInteger(price.amount) ? 0 : 2)} ${price.currency ?? ''}`.trim(),
    rating && `Rated ${rating.value} out of ${rating.best}${rating.count ? ` by ${rating.count}` : ''}`,
  ]);
}

export function postByline({ role, author, date, votes, accepted }: Post): string {
  const name = accepted ? 'Accepted answer' : { opening: 'Opening post', reply: 'Reply', comment: 'Comment' }[role];
  const score = votes !== undefined && `${votes} ${Math.abs(votes) === 1 ? 'vote' : 'votes'}`;
  return joined([author ? `${name} by ${author}` : name, date && dayOf(date), score]);
}
