import type { Script } from './html/parse.ts';
import type { LinkedData } from './types.ts';

/** The outermost objects of a page's JSON-LD, with lists and `@graph` unpacked. */
export function readLinkedData(scripts: Script[]): LinkedData[] {
  const objects: LinkedData[] = [];
  for (const { type, code } of scripts) {
    if (!type.includes('ld+json')) continue;
    // Some pages wrap it in comments or in the marks of CDATA.
    const json = code().replace(/^\s*(?:\/[/*]\s*)?<!\[CDATA\[(?:\s*\*\/)?([^]*)\]\]>[\s*/]*$/, (_, inner: string) =>
      inner.trimEnd().replace(/\/[/*]$/, ''),
    );
    for (const object of objectsIn(parseJson(json)))
      for (const inner of objectsIn(object['@graph'] ?? object)) objects.push(inner);
  }
  return objects;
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
    return JSON.parse(json.replace(/[\n\r\t]\s*/g, ' '));
  } catch {
    return undefined;
  }
}
