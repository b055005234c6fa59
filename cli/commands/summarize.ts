import type { Command } from 'commander';
import { InputError } from '../../analysis/input-error.ts';
import { DEFAULT_WORDS } from '../../analysis/summary/limits.ts';
import { wholeNumber } from '../numbers.ts';
import { addPageOptions, type PageOptions, runPageCommand } from '../pages/page-command.ts';

interface Options extends PageOptions {
  query?: string;
  words: number;
  method?: string;
  structure?: string;
}

export function define(command: Command): void {
  command
    .option('-q, --query <words>', 'what the summary should answer')
    .option('--words <number>', 'the most words, headings included', wholeNumber(), DEFAULT_WORDS)
    .option('--method <name>', 'how sentences are chosen, such as tree, paper, flat or snippet')
    .option('--structure <name>', 'how structure is found, such as rules');
  addPageOptions(command).action((_sources, { query, words, method, structure, batch }: Options) => {
    if (query === undefined && !batch)
      throw new InputError('Give --query "…". An empty one summarises the whole page.');
    return runPageCommand(command, 'sections', { view: 'summary', query, words, method, structure });
  });
}
