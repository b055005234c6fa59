import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export const SAMPLE_NAME = 'npm';

/** Where npm lies from Node's program: as the installers, version managers, Homebrew, Debian and Fedora put it. */
const LAYOUTS = [
  '../lib/node_modules/npm',
  'node_modules/npm',
  '../libexec/lib/node_modules/npm',
  '../share/nodejs/npm',
  '../share/doc/npm',
  '../lib64/node_modules/npm',
];

/** The folder of npm's own manual in HTML or, as Debian ships it, in Markdown, if this Node came with it. */
export function findNpmManual(
  node: string = process.execPath,
  env: NodeJS.ProcessEnv = process.env,
): string | undefined {
  const onPath = (env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'npm'));
  const programs = [env.npm_execpath ?? '', ...onPath].filter(existsSync);
  const homes = [
    ...LAYOUTS.map((layout) => join(dirname(node), layout)),
    // Debian keeps npm in share/nodejs, and its manual in share/doc.
    ...programs.flatMap((program) => ['../..', '../../../../doc/npm'].map((up) => join(realpathSync(program), up))),
  ];
  return ['docs/output', 'docs/content', '.']
    .flatMap((place) => homes.map((home) => join(home, place)))
    .find((manual) => existsSync(join(manual, 'commands')));
}
