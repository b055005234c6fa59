import { decodeBuffer } from 'encoding-sniffer';
import { CHARSET_SEARCH_BYTES } from './limits.ts';
import type { PageSource } from './types.ts';

/** A page's text, by the HTML standard: a byte order mark, then the header's label, then a meta tag, else UTF-8. */
export function decode({ bytes, contentType }: PageSource): string {
  const label = contentType?.match(/charset\s*=\s*["']?([^\s;"']+)/i)?.[1];
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    transportLayerEncodingLabel: label,
    defaultEncoding: 'utf-8',
    // The header's label outranks a meta tag, so the long search is not worth its time then.
    maxBytes: label ? undefined : CHARSET_SEARCH_BYTES,
  });
}
