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
  style sub sup svg textarea time title video del ins s mark q dfn kbd samp var optgroup colgroup nobr`);

export function describeTag(name: string): Tag {
  return {
    // V8 keeps one copy of each property key, and compares those by address. Tags are compared more than anything else.
    name: Object.keys({ __proto__: null, [name]: 0 })[0],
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
