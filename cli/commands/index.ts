import type { Command } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { countOf } from '../../presentation/labels.ts';
import { showProgress } from '../../presentation/progress.ts';
import { MAX_CRAWL_DEPTH, MAX_CRAWL_PAGES } from '../../search/collections/indexing/limits.ts';
import { isCrawled } from '../../search/collections/indexing/origins.ts';
import type { IndexOutcome } from '../../search/collections/indexing/run.ts';
import type { IndexOptions } from '../../search/collections/indexing/writer.ts';
import { nameAfter } from '../../search/collections/names.ts';
import type { Problem } from '../../search/collections/types.ts';
import { printable, warnAbout } from '../messages.ts';
import { collect, wholeNumber } from '../option-values.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

interface Options extends Pick<IndexOptions, 'followLinks' | 'prune' | 'maxPages' | 'maxDepth'> {
  collection?: string;
  workers?: number;
  paths?: boolean;
  drop?: string[];
  remove?: boolean;
  json?: boolean;
}

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130;

export function define(command: Command): void {
  command
    .argument('[sources...]', 'folders, addresses to crawl, or HTML, MHTML, text, PDF, WARC, JSON Lines and TREC files')
    .option('--collection <name>', 'the collection to make or bring up to date (default: named after the first source)')
    .option('--max-pages <number>', 'the most addresses that a crawl visits', wholeNumber(), MAX_CRAWL_PAGES)
    .option('--max-depth <number>', 'the longest chain of links that a crawl follows', wholeNumber(0), MAX_CRAWL_DEPTH)
    .option('--follow-links', 'also follow symbolic links to hidden files and out of the folder')
    .option('--prune', 'remove what is gone, even if it looks as if a disk or a site were only down')
    .option('--workers <number>', 'threads that analyse pages', wholeNumber(1, 256))
    .option('--paths', "list the folders, files and addresses that the collection's pages came from")
    .option('--drop <path>', 'take out the pages that came from this folder, file or address; may be repeated', collect)
    .option('--remove', 'delete the collection')
    .option('--json', 'print the counts as JSON');
  addSettingOptions(command, ['data', 'opensearch', 'allowHosts']).action(
    async (sources: string[], options: Options) => {
      checkUsage(sources, options);
      const settings = await settingsOf(command);
      const { indexInto, listOrigins, removeCollection } = await import('../../search/collections/manage.ts');
      const collection = options.collection ?? nameAfter(sources[0]);
      if (options.remove) {
        await removeCollection(settings, collection);
        return console.log(`Removed the collection "${collection}".`);
      }
      // This also refuses to upgrade or drop from a collection that does not exist, which a run would make.
      const origins = sources.length === 0 || options.drop ? await listOrigins(settings, collection) : [];
      if (options.paths) {
        const lines = origins.map(
          ({ path, pages }) => `${countOf(pages, 'page').padStart(15)}  ${path || '(given by a program)'}`,
        );
        return console.log(options.json ? JSON.stringify({ collection, paths: origins }) : printable(lines.join('\n')));
      }

      // A second signal finds no handler, and ends the process at once.
      const interruption = new AbortController();
      for (const signal of ['SIGINT', 'SIGTERM'])
        process.once(signal, () => interruption.abort(new InputError('Interrupted.')));
      const progress = showProgress(`Indexing ${collection}`);
      const warn = ({ place, reason }: Problem): void => {
        progress.finish();
        warnAbout(place, reason);
      };
      const [urls, paths] = [true, false].map((isUrl) => sources.filter((file) => isCrawled({ file }) === isUrl));
      const outcome = await indexInto(
        { ...settings, workers: options.workers ?? settings.workers },
        collection,
        {
          paths: paths.length > 0 ? paths : undefined,
          sites: urls.length > 0 ? { urls, settings } : undefined,
          drop: options.drop,
        },
        { ...options, signal: interruption.signal, onProgress: progress.update, onProblem: warn, onNotice: warn },
      ).finally(progress.finish);
      console.log(options.json ? JSON.stringify({ collection, ...outcome }) : describe(collection, outcome));
      if (outcome.interrupted)
        console.error('skimtree: Interrupted. What was read is saved; run the same command to go on.');
      process.exitCode = outcome.interrupted ? INTERRUPTED : Number(outcome.failed > 0);
    },
  );
}

function checkUsage(sources: string[], { collection, paths, drop, remove }: Options): void {
  const alone = [remove && '--remove', paths && '--paths'].filter(Boolean);
  if (alone.length > 0 && (alone.length > 1 || sources.length > 0 || drop || !collection))
    throw new InputError(`With ${alone[0]}, give only --collection NAME.`);
  if (drop && !collection) throw new InputError('With --drop, give --collection NAME.');
  if (!collection && sources.length === 0)
    throw new InputError('Name folders, files or addresses to index, or give --collection NAME alone to upgrade one.');
  for (const source of sources.filter((file) => isCrawled({ file }))) {
    const url = URL.parse(source);
    if (!url) throw new InputError(`${source} is not a valid URL.`);
    if (url.username || url.password) throw new InputError('A crawl sends no password. Give the address without it.');
  }
}

function describe(collection: string, outcome: IndexOutcome): string {
  const { pages, added, changed, unchanged, removed, empty, excluded, failed } = outcome;
  const counts = { added, changed, unchanged, removed, 'without text': empty, 'closed to robots': excluded, failed };
  const parts = Object.entries(counts)
    .filter(([name, count]) => count > 0 || name === 'added')
    .map(([name, count]) => `${count.toLocaleString('en')} ${name}`);
  return `The collection "${collection}" has ${countOf(pages, 'page')}: ${parts.join(', ')}.`;
}
