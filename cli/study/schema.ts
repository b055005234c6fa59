import type { Command } from 'commander';

export function define(study: Command): void {
  study
    .command('schema')
    .description("print the JSON Schema of a study file, for an editor's checks and completion")
    .action(async () => {
      const { studyJsonSchema } = await import('../../server/study/definition/json-schema.ts');
      console.log(JSON.stringify(studyJsonSchema(), null, 2));
    });
}
