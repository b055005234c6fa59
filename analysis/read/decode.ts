import { decodeBuffer, getEncoding, type SnifferOptions } from 'encoding-sniffer';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { MAX_CHARSET_SEARCH_BYTES } from './limits.ts';

/** The library follows the HTML standard: a byte order mark, then the header's label, then a meta tag. */
function optionsFor({ contentType }: PageSource): SnifferOptions {
  const label = contentType?.match(/charset\s*=\s*["']?([^\s;"']+)/i)?.[1];
  return {
    transportLayerEncodingLabel: label,
    defaultEncoding: 'utf-8',
    maxBytes: label ? undefined : MAX_CHARSET_SEARCH_BYTES,
  };
}

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function encodingOf(source: PageSource): string {
  return getEncoding(source.bytes, optionsFor(source));
}

/** A page's text. */
export function decode(source: PageSource): string {
  try {
    return decodeBuffer(bufferOf(source.bytes), optionsFor(source));
  } catch (error) {
    // Such as ISO-2022-KR and HZ, which can hide markup from a filter.
    throw new InputError('The page is in an encoding that browsers refuse to read.', { cause: error });
  }
}

/** A page's text as UTF-8, which the parser takes. Most pages are that already. */
export function toUtf8(source: PageSource): Buffer {
  return encodingOf(source) === 'UTF-8' ? bufferOf(source.bytes) : Buffer.from(decode(source));
}
