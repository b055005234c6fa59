/** What a page asks of search engines, in robots meta tags and X-Robots-Tag headers. */
export interface RobotsDirectives {
  noSnippet: boolean;
  noArchive: boolean;
  /** These two bear only on collections. */
  noIndex?: true;
  noFollow?: true;
  /** The most characters that may be quoted. */
  maxSnippet?: number;
}

const TAKES_A_VALUE = /^(?:max-[a-z-]+|unavailable_after)$/;

/** Each value is one tag's content or one header line. The strictest wins. */
export function readRobotsDirectives(values: readonly string[]): RobotsDirectives {
  const directives: RobotsDirectives = { noSnippet: false, noArchive: false };
  for (const value of values) {
    let addressedToUs = true;
    for (let part of value.toLowerCase().split(/[,;]/)) {
      // A header may name a robot, as in `otherbot: nosnippet, noarchive`.
      const [prefix, name] = /^\s*([a-z][\w-]*)\s*:/.exec(part) ?? [];
      if (prefix && !TAKES_A_VALUE.test(name)) {
        addressedToUs = name === 'skimtree' || name === 'robots';
        part = part.slice(prefix.length);
      }
      if (!addressedToUs) continue;
      if (/\bnosnippet\b/.test(part)) directives.noSnippet = true;
      if (/\b(?:noarchive|nocache)\b/.test(part)) directives.noArchive = true;
      if (/\bnoindex\b|^\s*none\s*$/.test(part)) directives.noIndex = true;
      if (/\bnofollow\b|^\s*none\s*$/.test(part)) directives.noFollow = true;
      const most = /\bmax-snippet\s*:\s*(\d+)/.exec(part)?.[1];
      if (most) directives.maxSnippet = Math.min(Number(most), directives.maxSnippet ?? Infinity);
    }
  }
  if (directives.maxSnippet === 0) directives.noSnippet = true;
  return directives;
}

/** Whether the page's whole text may be shown, as the reader view and the inspector do. */
export function allowsCopy({ noSnippet, noArchive, maxSnippet }: RobotsDirectives): boolean {
  return !noSnippet && !noArchive && maxSnippet === undefined;
}
