import type { Command } from 'commander';
import { DEFAULT_READ_TOKENS } from '../../search/agent/arguments.ts';
import { MAX_REPLY_TOKENS, MIN_REPLY_TOKENS } from '../../search/limits.ts';
import { COMMAND_LINE_DEADLINE_MS } from '../../settings/fetching.ts';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

interface Options {
  section?: string;
  query?: string;
  maxTokens: number;
}

export function define(command: Command): void {
  const tokens = wholeNumber(MIN_REPLY_TOKENS, MAX_REPLY_TOKENS);
  command
    .argument('<url>', "a public page, or a collection's page as a search gave it")
    .option('--section <name>', 'a heading, a #anchor, or an @range from an earlier reply')
    .option('-q, --query <words>', 'give only the passages that best answer this')
    .option('--max-tokens <number>', 'the most tokens to write', tokens, DEFAULT_READ_TOKENS);
  addSettingOptions(command, ['data', 'allowHosts', 'opensearch']);
  command.action(async (url: string, { section, query, maxTokens }: Options) => {
    const [settings, { openSkimtree }] = await Promise.all([settingsOf(command), import('../../search/index.ts')]);
    const skimtree = openSkimtree({ pageDeadlineMs: COMMAND_LINE_DEADLINE_MS, ...settings });
    try {
      console.log(await skimtree.read({ url, section, query, max_tokens: maxTokens }));
    } finally {
      await skimtree.close();
    }
  });
}
