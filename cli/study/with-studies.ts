import type { Database } from 'better-sqlite3';
import type { Command } from 'commander';
import type { Settings } from '../../server/settings/schema.ts';
import { explainFault } from '../../server/storage/faults.ts';
import { settingsOf } from '../setting-options.ts';

/** Opens the studies of a command's data folder for as long as `work` takes. */
export async function withStudies(
  command: Command,
  work: (db: Database, settings: Settings) => unknown,
): Promise<void> {
  const [settings, { openStudies }] = await Promise.all([
    settingsOf(command),
    import('../../server/study/store/open.ts'),
  ]);
  const db = openStudies(settings.data);
  try {
    await work(db, settings);
  } catch (error) {
    throw explainFault(error, db.name);
  } finally {
    db.close();
  }
}

/** Another command to suggest, on the same data folder as this one. */
export function suggestion(command: Command, words: string): string {
  const { data } = command.opts<{ data?: string }>();
  return `skimtree ${words}${data ? ` --data ${/\s/.test(data) ? `"${data}"` : data}` : ''}`;
}
