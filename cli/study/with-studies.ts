import type { Database } from 'better-sqlite3';
import type { Command } from 'commander';
import { settingsOf } from '../setting-options.ts';

/** Runs a command's work on the studies of its data folder. */
export async function withStudies(command: Command, work: (db: Database) => Promise<void>): Promise<void> {
  const { openStudies } = await import('../../server/study/store/open.ts');
  const db = openStudies((await settingsOf(command)).data);
  await work(db).finally(() => db.close());
}
