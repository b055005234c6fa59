import { isUtf8 } from 'node:buffer';
import { sep } from 'node:path';

// A name on the disk is bytes, which need not be UTF-8: old archives unpack to names in Latin-1. So that such a name can
// be handled as text, each of its bytes past ASCII stands as one of the last private-use characters of Unicode.
const FIRST_STAND_IN = 0x10ff00;
const STAND_IN = /([\u{10ff80}-\u{10ffff}])/gu;

const byteOf = (standIn: string): number => standIn.codePointAt(0)! - FIRST_STAND_IN;

/** A name or path that the system gave, as text from which `onDisk` can make its bytes again. */
export function nameOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCodePoint(...Array.from(bytes, (byte) => (byte < 0x80 ? byte : FIRST_STAND_IN + byte)));
}

/** A path as the system needs it. */
export function onDisk(path: string): string | Buffer {
  const parts = path.split(STAND_IN);
  if (parts.length === 1) return path;
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(byteOf(part)) : Buffer.from(part))));
}

/** A path for people to read. */
export function shownPath(path: string): string {
  return path.replace(STAND_IN, (standIn) => String.fromCharCode(byteOf(standIn)));
}

export function isInside(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
