import { type Command, Option } from 'commander';
import { DEFAULT_WORDS } from '../../analysis/summary/limits.ts';
import { InputError } from '../../files/input-error.ts';
import { SCORED_MATCHES } from '../../search/collections/limits.ts';
import { RANKINGS, TIME_RANGES } from '../../search/types.ts';
import { wholeNumber } from '../option-values.ts';
import { runSearch, SAFE_SEARCH, type SearchOptions, SHOWN_WORDS } from '../search/run.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

export function define(command: Command): void {
  command
    .argument('[query...]', 'what to look for; put it in quotes if it has a -word or a !bang')
    .option('--collection <name>', 'search this collection instead of the web')
    .option('--page <number>', 'which page of results', wholeNumber(), 1)
    .option('--limit <number>', 'show this many results', wholeNumber())
    .option('--as-typed', 'correct no mistyped word in a search of a collection')
    .addOption(new Option('--ranking <name>', 'how a collection ranks').choices(RANKINGS).default(RANKINGS[0]))
    .option('--language <tag>', 'such as de or pt-BR')
    .addOption(new Option('--time-range <range>', 'only recent pages').choices(TIME_RANGES))
    .addOption(
      new Option('--safe-search <level>', 'for providers that have it').choices(SAFE_SEARCH).default('moderate'),
    )
    .option(
      '--words <number>',
      `the length of a summary (default: ${SHOWN_WORDS}, or ${DEFAULT_WORDS} with --json)`,
      wholeNumber(),
    )
    .option('--method <name>', 'how sentences are chosen, such as tree, paper, flat or snippet')
    .option('--structure <name>', 'how structure is found, such as rules')
    .option('--no-summaries', 'show only snippets, and fetch no page')
    .option('--json', "print what the server's format=json answers")
    .addOption(
      new Option('--topics <file>', 'search a collection for each topic of this file, and print a run').conflicts([
        'json',
        'limit',
        'page',
      ]),
    )
    .option(
      '--depth <number>',
      `how many pages a run lists for a topic (default: ${SCORED_MATCHES})`,
      wholeNumber(1, SCORED_MATCHES),
    )
    .addOption(new Option('--format <name>', 'the form of a run').choices(['trec']));
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'opensearch']);
  command.action(async (words: string[], options: SearchOptions) => {
    if (options.topics !== undefined) {
      if (words.length > 0) throw new InputError('Give either a query or --topics, not both.');
      const { writeRun } = await import('../search/topics.ts');
      return writeRun(options.topics, options, await settingsOf(command));
    }
    if (options.depth || options.format) throw new InputError('--depth and --format go with --topics FILE.');

    await runSearch(words.join(' '), options, await settingsOf(command));
  });
}
