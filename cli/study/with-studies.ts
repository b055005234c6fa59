import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { Command } from 'commander';
import { explainFault } from '../../files/faults.ts';
import { InputError } from '../../files/input-error.ts';
import type { Settings } from '../../settings/schema.ts';
import { openStudies, studiesFile } from '../../study/store/open.ts';
import { settingsOf } from '../setting-options.ts';

/** These may come first in a data folder. `list` makes the researcher's secret, which the outline editor needs. */
const STARTERS = new Set(['create', 'import', 'list']);

/** Opens the studies of a command's data folder for as long as `work` takes. */
export async function withStudies(
  command: Command,
  work: (db: Database, settings: Settings) => unknown,
): Promise<void> {
  const settings = await settingsOf(command);
  if (!STARTERS.has(command.name()) && !existsSync(studiesFile(settings.data))) {
    throw new InputError(
      `There is no study in ${resolve(settings.data)}. Name another folder with --data, or make one with \`skimtree study create FILE\`.`,
    );
  }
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
