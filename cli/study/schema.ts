import type { Command } from 'commander';
import { studyJsonSchema } from '../../study/definition/schema.ts';

export function define(command: Command): void {
  command.action(() => {
    console.log(JSON.stringify(studyJsonSchema(), null, 2));
  });
}
