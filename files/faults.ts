import { mkdirSync } from 'node:fs';
import { InputError } from './input-error.ts';

/** The data folder cannot be used as it is. The message says why and what to do. */
export class StorageError extends InputError {
  override readonly name: string = 'StorageError';
}

/** By SQLite's or the system's error code. */
const FAULTS: [code: RegExp, describe: (path: string) => string][] = [
  [
    /^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT)/,
    (path) => `The disk that holds ${path} is full. What was saved before is safe: free some space and try again.`,
  ],
  [
    /^(SQLITE_READONLY|SQLITE_CANTOPEN|SQLITE_PERM|EROFS|EACCES|EPERM)/,
    (path) => `${path} cannot be written. Let this user write to the data folder, or name another with --data.`,
  ],
  [
    /^ERR_DLOPEN_FAILED/,
    () =>
      'SQLite is not built for this Node. Where Skimtree is installed, let npm run the install script of better-sqlite3, and run "npm rebuild better-sqlite3".',
  ],
  [/^(ENOTDIR|EEXIST)/, (path) => `A file is in the way of the folder ${path}. Name another folder with --data.`],
  [
    /^(SQLITE_CORRUPT|SQLITE_NOTADB)/,
    (path) => `${path} is damaged, and was left as it is. Restore it from a backup, or move it away to start afresh.`,
  ],
  [/^(SQLITE_BUSY|SQLITE_LOCKED)/, (path) => `Another process is writing to ${path}. Try again when it has finished.`],
  [
    /^(SQLITE_IOERR|EIO|EFBIG)/,
    (path) => `The disk refused a read or write of ${path}; it may be full or failing. What was saved before is safe.`,
  ],
];

/** A `StorageError` for a fault of the disk or the file at `path`. Any other error is returned as it is. */
export function explainFault(error: unknown, path: string): unknown {
  const { code: given, tries } = (error ?? {}) as { code?: unknown; tries?: unknown };
  // The loader of SQLite's compiled part gives no code when that is missing, only the paths that it tried.
  const code = tries ? 'ERR_DLOPEN_FAILED' : String(given);
  const fault = FAULTS.find(([pattern]) => pattern.test(code));
  return fault ? new StorageError(fault[1](path), { cause: error }) : error;
}

/** Does synchronous work on the file at `path`, wording its faults. */
export function withFaultsExplained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainFault(error, path);
  }
}

/** Makes the data folder, or a folder in it, if it is missing. Only its user may enter what is made. */
export function makePrivateFolder(folder: string): void {
  withFaultsExplained(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}
