import type { Command } from 'commander';
import { addPageOptions, runPageCommand } from '../pages/page-command.ts';

export function define(command: Command): void {
  command.option('--structure <name>', 'how main content and sections are found, such as rules');
  addPageOptions(command).action((_sources, { structure }: { structure?: string }) =>
    runPageCommand(command, 'themes', { view: 'themes', structure }),
  );
}
