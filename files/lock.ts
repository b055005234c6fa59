import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makePrivateFolder } from './data-folder.ts';
import { explainFault, withFaultsExplained } from './faults.ts';

/**
 * Claims `file` for one long job, and gives the function that lets it go. It is SQLite's lock on an empty file beside
 * it, which the system lifts if the process dies, so there is never a stale one to clear.
 */
export function lockFile(file: string, waitMs = 0): () => void {
  makePrivateFolder(dirname(file));
  const lock = withFaultsExplained(file, () => new Sqlite(`${file}.lock`, { timeout: waitMs }));
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw explainFault(error, file);
  }
  return () => lock.close();
}
