import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from './input-error.ts';

export type Content = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const CHUNK_CHARACTERS = 2 ** 16;

/** Joins lines into chunks, as a write for each line would take most of the time. */
export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

/**
 * Writes each file beside its place, and moves them all into place only when the last is whole. So a fault or a full
 * disk leaves the earlier files of those names as they were. Each content is read only when its turn comes.
 */
export async function writeWhole(files: Iterable<readonly [path: string, content: Content]>): Promise<void> {
  const drafts: [draft: string, target: string][] = [];
  try {
    for (const [path, content] of files) {
      const existing = await stat(path).catch(() => undefined);
      if (existing?.isDirectory()) throw new InputError(`${path} is a folder. Give the name of a file.`);
      if (existing && !existing.isFile()) {
        // A pipe or a device, such as /dev/stdout, must not be replaced.
        await pipeline(content, createWriteStream(path));
        continue;
      }
      const target = existing ? await realpath(path) : path;
      await mkdir(dirname(target), { recursive: true });
      const draft = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.partial`);
      drafts.push([draft, target]);
      await pipeline(content, createWriteStream(draft, { flags: 'wx', flush: true, mode: existing?.mode }));
    }
    for (const [draft, target] of drafts) await rename(draft, target);
  } catch (error) {
    await Promise.all(drafts.map(([draft]) => rm(draft, { force: true })));
    throw error;
  }
}
