/** What the parser and the default styles know about a kind of element. */
export interface Tag {
  name: string;
  /** It has no content and no end tag. */
  empty: boolean;
  block: boolean;
  /** A browser carries it over into the next block when the author leaves it open. */
  formatting: boolean;
  /** End tags inside it cannot close what is outside it. */
  boundary: boolean;
  /** 1 to 6 for `<h1>` to `<h6>`, else 0. */
  heading: number;
}

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

const EMPTY = names(
  'area base basefont bgsound br col embed frame hr img input link meta param source spacer track wbr',
);
const BLOCK = names(`address article aside blockquote body caption center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre search section
  summary table tbody td tfoot th thead tr ul xmp`);
const FORMATTING = names('b big em font i small strike strong tt u');
const BOUNDARY = names('caption object table td template th');
const OTHER =
  names(`a abbr audio button cite code head iframe label math noscript option picture rp rt script select span
  style sub sup svg textarea time title video`);

export function describeTag(name: string): Tag {
  return {
    name,
    empty: EMPTY.has(name),
    block: BLOCK.has(name),
    formatting: FORMATTING.has(name),
    boundary: BOUNDARY.has(name),
    heading: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
  };
}

export const KNOWN_TAGS: ReadonlyMap<string, Tag> = new Map(
  [...EMPTY, ...BLOCK, ...FORMATTING, ...BOUNDARY, ...OTHER].map((name) => [name, describeTag(name)]),
);

/** The attributes that anything reads. The others, such as `srcset` and `data-…`, are most of a page's markup. */
export const KEPT_ATTRIBUTES = names(`action align aria-controls aria-expanded aria-hidden aria-label aria-labelledby
  aria-level aria-modal bgcolor class color colspan content data-nosnippet data-sitekey data-testid face hidden href
  http-equiv id itemprop lang media name open property rel role rowspan size src start style type value`);
