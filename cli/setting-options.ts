import { type Command, Option } from 'commander';
import { InputError } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { collect } from './option-values.ts';

/** The settings that have a flag of their own. A flag for a list may be repeated. */
const FLAGS = {
  port: { flag: '--port <number>', help: 'the port to listen on (default: 7546)' },
  listen: { flag: '--listen <address>', help: 'the address to listen on (default: 127.0.0.1)' },
  publicUrl: { flag: '--public-url <url>', help: 'the address at which people reach the server' },
  studyOnly: { flag: '--study-only', help: 'serve studies and no search' },
  data: { flag: '--data <folder>', help: 'the folder that holds collections and studies' },
  opensearch: { flag: '--opensearch <url>', help: 'the OpenSearch or Elasticsearch cluster that holds collections' },
  providers: { flag: '--provider <name[=url]>', help: 'use this provider instead of the default ones', list: true },
  allowHosts: { flag: '--allow-host <host>', help: 'let pages be fetched from this private address', list: true },
  chromium: { flag: '--chromium <path>', help: 'the browser that renders pages (default: the one installed)' },
};

/** Adds the flags of the named settings, and `--settings` and `--set`, which reach all the others. */
export function addSettingOptions(command: Command, names: (keyof typeof FLAGS)[]): Command {
  for (const name of names) {
    const row = FLAGS[name];
    if ('list' in row) command.option(row.flag, `${row.help}; may be repeated`, collect);
    else command.option(row.flag, row.help);
  }
  return command
    .option('--settings <file>', 'read settings from a YAML file')
    .option('--set <name=value>', 'give any setting; may be repeated', collect);
}

/** The settings of a command that `addSettingOptions` prepared: from its flags, the environment and the file. */
export async function settingsOf(command: Command): Promise<Settings> {
  const { loadSettings } = await import('../settings/load.ts');
  const options = command.optsWithGlobals();
  const pairs = ((options.set ?? []) as string[]).map((pair) => {
    const [name, ...value] = pair.split('=');
    if (value.length === 0) throw new InputError('--set takes NAME=VALUE, as in --set rateLimit=30.');
    return { name, value: value.join('='), place: '--set' };
  });
  const flags = Object.entries(FLAGS).map(([name, { flag }]) => {
    const option = new Option(flag);
    return { name, value: options[option.attributeName()] as unknown, place: `--${option.name()}` };
  });
  return loadSettings([...pairs, ...flags.filter(({ value }) => value !== undefined)], options.settings);
}
