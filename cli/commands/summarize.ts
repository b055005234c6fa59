import type { Command } from 'commander';
import { kindOfModel } from '../../analysis/models/model-file.ts';
import { DEFAULT_WORDS } from '../../analysis/summary/limits.ts';
import { InputError } from '../../files/input-error.ts';
import { wholeNumber } from '../option-values.ts';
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
  addPageOptions(command).action((_sources, { query, words, method, structure, batch, model }: Options) => {
    if (query === undefined && !batch)
      throw new InputError('Give --query "…". An empty one summarises the whole page.');
    // Any other file goes to the structure method, whose loader says what is wrong with it.
    const models = model && kindOfModel(model) === 'summary' ? { summaryModel: model, model: undefined } : {};
    return runPageCommand(command, 'sections', { view: 'summary', query, words, method, structure, ...models });
  });
}
