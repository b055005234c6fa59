import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { CHARSET_SEARCH_BYTES } from './limits.ts';

const SNIFFED_AT_ONCE = 128;

/** By the HTML standard: a byte order mark, then the header's label, then a meta tag, else UTF-8. */
function encodingOf({ bytes, contentType }: PageSource): string {
  const sniffer = new Sniffer({
    transportLayerEncodingLabel: contentType?.match(/charset\s*=\s*["']?([^\s;"']+)/i)?.[1],
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
  });
  // Given all the bytes at once, it would read on long after it has its answer.
  let at = 0;
  do sniffer.write(bytes.subarray(at, (at += SNIFFED_AT_ONCE)));
  while (sniffer.resultType > ResultType.META_TAG && at < Math.min(bytes.length, CHARSET_SEARCH_BYTES));
  // The standard's name for ISO-2022-KR, HZ and their like, which can hide markup from a filter.
  if (sniffer.encoding === 'replacement')
    throw new InputError('The page is in an encoding that browsers refuse to read.');
  return sniffer.encoding;
}

const bufferOf = ({ bytes }: PageSource): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** A page's text. */
export function decode(source: PageSource, encoding = encodingOf(source)): string {
  return decodeBuffer(bufferOf(source), { userEncoding: encoding, maxBytes: 0 });
}

/** A page's text in UTF-8, which most pages are in already. */
export function toUtf8(source: PageSource): Buffer {
  const encoding = encodingOf(source);
  return encoding === 'UTF-8' ? bufferOf(source) : Buffer.from(decode(source, encoding));
}
