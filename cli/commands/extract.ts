import type { Command } from 'commander';
import { addPageOptions, runPageCommand } from '../pages/page-command.ts';

export function define(command: Command): void {
  command.option('--method <name>', 'how the main content is found, such as rules or perception');
  addPageOptions(command).action((_sources, { method }: { method?: string }) =>
    runPageCommand(command, 'text', { view: 'text', structure: method }),
  );
}
