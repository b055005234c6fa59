import { endianness } from 'node:os';

/** Texts up to this length share their working arrays. A longer one gets its own, so that they are freed with it. */
export const SHARED_LENGTH = 1 << 17;

const IS_BIG_ENDIAN = endianness() === 'BE';
const sharedCodes = new Uint16Array(SHARED_LENGTH + 1);
const sharedBytes = Buffer.from(sharedCodes.buffer);

/**
 * A text's UTF-16 codes and then a space, in an array that the next call may write over. A loop reads them four times
 * as fast as it does a string.
 */
export function codesOf(text: string): Uint16Array {
  const codes = text.length <= SHARED_LENGTH ? sharedCodes : new Uint16Array(text.length + 1);
  const bytes = codes === sharedCodes ? sharedBytes : Buffer.from(codes.buffer);
  const size = bytes.write(text, 'utf16le');
  if (IS_BIG_ENDIAN) bytes.subarray(0, size).swap16();
  codes[text.length] = 0x20;
  return codes;
}
