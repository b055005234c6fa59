import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { mkdir, readdir, realpath, rm, stat } from 'node:fs/promises';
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

const draftOf = (target: string): string =>
  join(dirname(target), `.${basename(target)}.skimtree-${process.pid}-${randomUUID().slice(0, 8)}.partial`);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A process that was killed outright could not remove its drafts, so the next one that writes there does. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = /^\..+\.skimtree-(\d+)-[\da-f]{8}\.partial(?:-wal|-shm)?$/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) await rm(join(folder, name), { force: true, recursive: true }).catch(() => {});
  }
}

/**
 * Writes each file beside its place, and moves them all into place only when the last is whole. So a fault or a full
 * disk leaves the earlier files of those names as they were. Each content is read only when its turn comes.
 */
export async function writeWhole(files: Iterable<readonly [path: string, content: Content]>): Promise<void> {
  const drafts: [draft: string, target: string][] = [];
  const folders = new Set<string>();
  const discard = (): void => drafts.forEach(([draft]) => rmSync(draft, { force: true }));
  process.once('exit', discard);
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
      const folder = dirname(target);
      if (!folders.has(folder)) await mkdir(folder, { recursive: true }).then(() => removeAbandonedDrafts(folder));
      folders.add(folder);
      const draft = draftOf(target);
      drafts.push([draft, target]);
      // Opened at once, so that a draft cannot appear after it has been discarded.
      const fd = openSync(draft, 'wx', existing?.mode);
      await pipeline(content, createWriteStream(draft, { fd, flush: true }));
    }
    // With no turn of the event loop between them, so that an interrupt cannot leave half of the files new.
    for (const [draft, target] of drafts) renameSync(draft, target);
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/** The same for a database or a folder, which `make` writes at the path that it is given. One that is there stays. */
export async function makeWhole(target: string, make: (draft: string) => Promise<unknown>): Promise<void> {
  const draft = draftOf(target);
  await removeAbandonedDrafts(dirname(target));
  try {
    await make(draft);
    // Another process may have been quicker.
    if (!existsSync(target)) renameSync(draft, target);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
