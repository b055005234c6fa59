import { isUtf8 } from 'node:buffer';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { CHARSET_SEARCH_BYTES } from './limits.ts';

const ESCAPE = 0x1b;

/** By the HTML standard: a byte order mark, then the header's label, then a meta tag, else UTF-8. */
function encodingOf({ bytes, contentType }: PageSource): string {
  const encoding = getEncoding(bytes, {
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([^\s;"']+)/i)?.[1],
    defaultEncoding: 'utf-8',
    // The library reads this far even once it has its answer, which is slow. UTF-8 has no need of a late tag.
    maxBytes: isUtf8(bytes) && !bufferOf(bytes).includes(ESCAPE) ? 1024 : CHARSET_SEARCH_BYTES,
  });
  // The standard's name for ISO-2022-KR, HZ and their like, which can hide markup from a filter.
  if (encoding === 'replacement') throw new InputError('The page is in an encoding that browsers refuse to read.');
  return encoding;
}

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** A page's text. */
export function decode(source: PageSource, encoding = encodingOf(source)): string {
  return decodeBuffer(bufferOf(source.bytes), { userEncoding: encoding, maxBytes: 0 });
}

/** A page's text in UTF-8, which most pages are in already. */
export function toUtf8(source: PageSource): Buffer {
  const encoding = encodingOf(source);
  return encoding === 'UTF-8' ? bufferOf(source.bytes) : Buffer.from(decode(source, encoding));
}
