const IN_HTML = /<[a-z][^<>]*?\s(?:href|src)\s*=\s*["']?(?=\/(?!\/))/gi;
const IN_CSS = /(?:\burl\(\s*["']?|@import\s+["'])(?=\/(?!\/))/gi;

/**
 * A site's export has links such as `/about`, which would lead out of the collection. This puts `base` before them.
 * It works on the bytes, so the page keeps its encoding and is not parsed.
 */
export function rebaseLinks(bytes: Uint8Array, contentType: string, base: string): Uint8Array {
  const text = Buffer.from(bytes).toString('latin1');
  const rebased = text.replace(
    contentType === 'text/css' ? IN_CSS : IN_HTML,
    (start) => start + base.replace(/['()]/g, escape),
  );
  return Buffer.from(rebased, 'latin1');
}
