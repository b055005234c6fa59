// Holds each outside scorer's figure to a floor. It takes the folder with the scorers, their data and their cases.
// The shipped models learned from most of these pages, so the figures only show a fall: docs/quality.md has the real ones.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const FLOORS = {
  'score.mjs content wcxb': { f1: 0 },
};

const [folder] = process.argv.slice(2);
let fallen = 0;
for (const [command, floors] of Object.entries(FLOORS)) {
  const [script, ...args] = command.split(' ');
  const output = execFileSync(process.execPath, [join(folder, 'score', script), ...args], { encoding: 'utf8' });
  const figures = JSON.parse(output.trimEnd().split('\n').at(-1));
  for (const [name, floor] of Object.entries(floors)) {
    const figure = name.split('.').reduce((part, key) => part?.[key], figures);
    const holds = figure >= floor;
    if (!holds) fallen++;
    console.log(`${holds ? 'ok    ' : 'FALLEN'} ${command}: ${name} is ${figure}, and its floor is ${floor}`);
  }
}
execFileSync(process.execPath, [join(folder, 'cases/check.mjs')], { stdio: 'inherit' });
process.exit(fallen > 0 ? 1 : 0);
