import { type Command, Option } from 'commander';
import { wholeNumber } from '../option-values.ts';
import { addPageOptions, runPageCommand } from '../pages/page-command.ts';

export function define(command: Command): void {
  command
    .option('--method <name>', 'how structure is found, such as rules')
    .addOption(new Option('--format <format>', 'what to give').choices(['tree', 'markdown', 'chunks']).default('tree'))
    .option('--words <number>', 'with --format chunks, the longest passage (default: 200)', wholeNumber());
  addPageOptions(command).action(
    (_sources, { method, format, words }: { method?: string; format: string; words?: number }) =>
      runPageCommand(command, format === 'tree' ? 'sections' : format, { view: format, structure: method, words }),
  );
}
