import type { Script } from './html/parse.ts';
import type { LinkedData } from './types.ts';

/** The outermost objects of a page's JSON-LD, with lists and `@graph` unpacked. */
export function readLinkedData(scripts: Script[]): LinkedData[] {
  return scripts
    .filter(({ type }) => type.includes('ld+json'))
    .flatMap(({ code }) =>
      objectsIn(parseJson(code().replace(/^\s*\/[/*]\s*<!\[CDATA\[(?:\s*\*\/)?|\/[/*] ?\]\]>(?: ?\*\/)?/g, ''))),
    )
    .flatMap((object) => objectsIn(object['@graph'] ?? object));
}

/** A value that may be one object or a list of them, as a list. */
export function objectsIn(value: unknown): LinkedData[] {
  return (Array.isArray(value) ? value : [value]).filter(
    (item): item is LinkedData => typeof item === 'object' && item !== null,
  );
}

/** Gives nothing for broken JSON. Pages often have raw line breaks in their strings, which search engines forgive. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json.replace(/[\n\r\t]/g, ' '));
  } catch {
    return undefined;
  }
}
