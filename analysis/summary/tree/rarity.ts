/** Terms by how rare they are: each text lists, between spaces, those on half as many pages as the one before. */
export type RarityLevels = string[];

const LEVELS = 8;
/** A term of fewer pages may be one site's own. */
const FEWEST_PAGES = 4;

/** From the distinct terms of each page of a collection. */
export function learnRarity(pages: readonly (readonly string[])[]): RarityLevels {
  const counts = new Map<string, number>();
  for (const terms of pages) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const levels = Array.from({ length: LEVELS }, (): string[] => []);
  for (const [term, count] of counts) {
    if (count >= FEWEST_PAGES) levels[Math.floor(Math.log2(pages.length / count))]?.push(term);
  }
  return levels.map((terms) => ` ${terms.sort().join(' ')} `);
}

/** By halving, since a list is in order. Only a query's few words are looked up, so an index would not pay. */
function isListed(list: string, term: string): boolean {
  for (let low = 1, high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    let start = middle;
    let end = middle;
    while (start > low && list[start - 1] !== ' ') start--;
    while (end < high && list[end] !== ' ') end++;
    const listed = list.slice(start, end);
    if (listed === term) return true;
    if (listed < term) low = end + 1;
    else high = start;
  }
  return false;
}

/** From near 0 for a word of most pages to 1. */
export function rarityOf(levels: RarityLevels, terms: readonly string[]): number {
  const level = terms.length > 1 ? -1 : levels.findIndex((list) => isListed(list, terms[0]));
  return level < 0 ? 1 : (level + 1) / (LEVELS + 1);
}
