import { type Command, InvalidArgumentError } from 'commander';
import { wholeNumber } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';

function twoMethods(text: string): string[] {
  const methods = text.split(',').map((name) => name.trim());
  if (methods.length !== 2) throw new InvalidArgumentError('Give two methods, as in learned,vips.');
  return methods;
}

export function define(command: Command): void {
  command
    .argument('<source>', 'a file or a URL')
    .option('-q, --query <words>', 'what the summary should answer', '')
    .option('--words <number>', 'the most words of the summary', wholeNumber())
    .option('--method <name>', 'the summary method')
    .option('--structure <name>', 'the structure method')
    .option('--model <file>', 'find structure with a model from "skimtree train"')
    .option('--render', 'read the page as Chromium builds it, running its scripts')
    .option('--segments <a,b>', 'the two segmentation methods to compare (default: learned,vips)', twoMethods)
    .option('--no-segments', 'leave the segments out, and start no browser')
    .option('-o, --out <file>', 'the file to write (default: standard output, or on a terminal inspection.html)');
  addSettingOptions(command, ['allowHosts', 'chromium']).action(async (source: string) => {
    await (await import('../inspect.ts')).inspect(command, source);
  });
}
