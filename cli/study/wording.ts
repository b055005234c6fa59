import { readFileSync } from 'node:fs';
import { Argument, type Command } from 'commander';
import { LANGUAGES, shippedFile } from '../../study/definition/wording.ts';

export function define(command: Command): void {
  command.addArgument(new Argument('[language]').choices(LANGUAGES).default('en')).action((language: string) => {
    process.stdout.write(readFileSync(shippedFile(language)));
  });
}
