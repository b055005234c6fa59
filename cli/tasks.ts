import type { Command } from 'commander';

type Define = (command: Command) => void;

/**
 * The `define` of a command that has a subcommand for each task. A task is a file of its name in `folder`, whose own
 * `define` adds its arguments, options and action. Only the task in use is loaded.
 */
export async function withTasks(folder: string, tasks: Record<string, string>): Promise<Define> {
  const requested = process.argv.slice(3).find((word) => Object.hasOwn(tasks, word));
  const loaded = requested ? ((await import(`./${folder}/${requested}.js`)) as { define: Define }) : undefined;
  return (command) => {
    for (const [name, description] of Object.entries(tasks)) {
      const task = command.command(name).description(description);
      if (name === requested) loaded?.define(task);
    }
  };
}
