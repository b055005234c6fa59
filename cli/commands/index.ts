import type { Command } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { IndexOutcome } from '../../search/collections/indexing/run.ts';
import { nameAfter } from '../../search/collections/names.ts';
import { warnAbout } from '../messages.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

interface Options {
  collection?: string;
  workers?: number;
  remove?: boolean;
  json?: boolean;
}

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130;

export function define(command: Command): void {
  command
    .argument('[paths...]', 'folders, or HTML, text, PDF and WARC files')
    .option('--collection <name>', 'the collection to make or bring up to date (default: named after the first path)')
    .option('--workers <number>', 'threads that analyse pages', wholeNumber(1, 256))
    .option('--remove', 'delete the collection instead')
    .option('--json', 'print the counts as JSON');
  addSettingOptions(command, ['data', 'opensearch']).action(async (paths: string[], options: Options) => {
    if (options.remove ? paths.length > 0 || !options.collection : paths.length === 0) {
      throw new InputError('Name folders or files to index, or give only --collection NAME --remove to delete one.');
    }
    const settings = await settingsOf(command);
    const { indexInto, removeCollection } = await import('../../search/collections/manage.ts');
    const collection = options.collection ?? nameAfter(paths[0]);
    if (options.remove) {
      await removeCollection(settings, collection);
      return console.log(`Removed the collection "${collection}".`);
    }

    // A second signal finds no handler, and ends the process at once.
    const interruption = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM'])
      process.once(signal, () => interruption.abort(new InputError('Interrupted.')));
    const progress = showProgress(`Indexing ${collection}`);
    const outcome = await indexInto(
      { ...settings, workers: options.workers ?? settings.workers },
      collection,
      { paths },
      {
        signal: interruption.signal,
        onProgress: progress.update,
        onProblem({ place, reason }) {
          progress.finish();
          warnAbout(place, reason);
        },
      },
    ).finally(progress.finish);
    console.log(options.json ? JSON.stringify({ collection, ...outcome }) : describe(collection, outcome));
    if (outcome.interrupted)
      console.error('skimtree: Interrupted. What was read is saved; run the same command to go on.');
    process.exitCode = outcome.interrupted ? INTERRUPTED : Number(outcome.failed > 0);
  });
}

function describe(
  collection: string,
  { pages, added, changed, unchanged, removed, empty, failed }: IndexOutcome,
): string {
  const counts = Object.entries({ added, changed, unchanged, removed, 'without text': empty, failed })
    .filter(([name, count]) => count > 0 || name === 'added')
    .map(([name, count]) => `${count.toLocaleString('en')} ${name}`);
  return `The collection "${collection}" has ${pages.toLocaleString('en')} page${pages === 1 ? '' : 's'}: ${counts.join(', ')}.`;
}
