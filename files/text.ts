import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { onDisk } from './file-names.ts';
import { InputError } from './input-error.ts';
import { MAX_LINE_CHARACTERS, MAX_TEXT_CHARACTERS } from './limits.ts';

export interface NumberedLine {
  /** From 1. */
  line: number;
  text: string;
}

/** A fault at one place in a user's file. */
export function faultAt(path: string, line: number, cause: string): InputError {
  return new InputError(`${path}, line ${line}: ${cause}`);
}

export function isPacked(path: string): boolean {
  return /\.gz$/i.test(path);
}

/** A file's bytes as they come, unpacked if its name ends in `.gz`. */
export async function* readBytes(path: string, { packed = isPacked(path) } = {}): AsyncGenerator<Buffer> {
  const file = createReadStream(onDisk(path));
  try {
    yield* packed ? pipeline(file, createGunzip(), () => {}) : file;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new InputError(`There is no file ${path}.`);
    if (code === 'EISDIR') throw new InputError(`${path} is a folder, not a file.`);
    if (code?.startsWith('Z_')) throw new InputError(`${path} cannot be unpacked: ${message}.`);
    throw error;
  }
}

function decoderFor(start: Uint8Array, options?: { fatal: boolean }): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getEncoding(start, { maxBytes: 3, defaultEncoding: 'utf-8' }), options);
}

/** The one place where a user's file becomes text: UTF-8, or what its byte order mark says. */
async function* decode(name: string, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of bytes) {
      decoder ??= decoderFor(chunk, { fatal: true });
      yield decoder.decode(chunk, { stream: true });
    }
    decoder?.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw new InputError(`${name} is not UTF-8 text. Save it as UTF-8 (in Excel, as "CSV UTF-8").`);
  }
}

/** For a format that is read as bytes because its parts have encodings of their own. UTF-16 becomes UTF-8. */
export async function* readNarrowBytes(path: string): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of readBytes(path)) {
    decoder ??= decoderFor(chunk);
    yield decoder.encoding === 'utf-8' ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}

/** A whole file, with every line ending as `\n`. */
export async function readText(path: string): Promise<string> {
  let text = '';
  for await (const piece of decode(path, readBytes(path))) {
    text += piece;
    if (text.length > MAX_TEXT_CHARACTERS) {
      throw new InputError(`${path} is over ${MAX_TEXT_CHARACTERS / 2 ** 20} MB, too large for a file of its kind.`);
    }
  }
  return text.replace(/\r\n?/g, '\n');
}

/** The lines of a file that are not blank, streamed. Give `bytes` to read another stream, such as standard input. */
export async function* readLines(
  path: string,
  bytes: AsyncIterable<Uint8Array> = readBytes(path),
): AsyncGenerator<NumberedLine> {
  let line = 0;
  let unfinished = '';
  let afterReturn = false;
  for await (const piece of decode(path, bytes)) {
    // A CRLF may be cut in two by the end of a chunk.
    const parts = (afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece).split(/\r\n?|\n/);
    afterReturn = piece.endsWith('\r');
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop()!;
    for (const text of parts) {
      line++;
      if (/\S/.test(text)) yield { line, text };
    }
    if (unfinished.length > MAX_LINE_CHARACTERS) {
      throw faultAt(path, line + 1, `the line is over ${MAX_LINE_CHARACTERS / 2 ** 20} MB long.`);
    }
  }
  if (/\S/.test(unfinished)) yield { line: line + 1, text: unfinished };
}
