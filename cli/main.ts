#!/usr/bin/env node
import { Command } from 'commander';
import { RELEASE } from '../files/package-path.ts';
import { explainsItself } from './messages.ts';

/** Each has a file of its name in `commands/`, whose `define` adds its arguments, options and action. */
const COMMANDS: Record<string, string> = {
  serve: 'start the search server',
  search: 'search from the command line',
  read: 'read a page or one section as Markdown, within a budget of tokens',
  mcp: 'offer search and read to an agent, over standard input and output',
  index: 'read folders of HTML and WARC files into a collection',
  outline: "show a page's section tree",
  extract: "show a page's main content",
  summarize: 'summarise a page for a query',
  themes: "list a page's themes",
  segment: 'divide a rendered page into visual segments',
  inspect: 'show why a page was read as it was, as one HTML file',
  study: 'create, run and report on relevance studies',
  train: 'learn a model from labelled pages',
  evaluate: 'measure methods on labelled pages',
  doctor: 'check the settings, the data folder, Chromium and the providers',
};

const program = new Command('skimtree')
  .description('Search, and see each result as a section tree beside its snippet.')
  .version(RELEASE)
  .enablePositionalOptions()
  .showHelpAfterError('Add --help to see the options.');

// Only the command in use is loaded, so that one page does not wait for the server's imports.
const requested = process.argv[process.argv[2] === 'help' ? 3 : 2];
for (const [name, description] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(description);
  if (name !== requested) continue;
  const { define } = (await import(`./commands/${name}.js`)) as { define: (command: Command) => void };
  define(command);
}

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!explainsItself(error)) throw error;
  console.error(`skimtree: ${error.message}`);
  process.exitCode = 1;
}
