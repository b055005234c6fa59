import { decodeBuffer, type SnifferOptions } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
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

const SNIFFING_STEP = 256;

/** The sniffer reads all that it is given, even once it knows, so it gets a little at a time. */
export function encodingOf(source: PageSource): string {
  const sniffer = new Sniffer(optionsFor(source));
  const end = Math.min(source.bytes.length, MAX_CHARSET_SEARCH_BYTES);
  for (let at = 0; at < end; at += SNIFFING_STEP) {
    sniffer.write(source.bytes.subarray(at, at + SNIFFING_STEP));
    if (sniffer.resultType <= ResultType.META_TAG) break;
  }
  return sniffer.encoding;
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
