// Holds each outside scorer's figure to a floor. It takes the folder with the scorers, their data and their cases.
// The shipped models learned from most of these pages, so the figures only show a fall: docs/quality.md has the real ones.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const FLOORS = {
  'score.mjs content wcxb': { f1: 0.9 },
  'score.mjs content zyte': { f1: 0.97 },
  'score.mjs content cleaneval': { f1: 0.935 },
  'score.mjs headings asdus': { f1: 0.815 },
  'score.mjs headings outlines-legacy': { f1: 0.925 },
  'score.mjs headings outlines-modern': { f1: 0.96 },
  'score.mjs hierarchy outlines-legacy': { accuracy: 0.82 },
  'score.mjs hierarchy outlines-modern': { accuracy: 0.9 },
  'score.mjs evidence nq --words 60': { recall: 0.71 },
  'score.mjs evidence sosum --words 60': { recall: 0.43 },
  'score.mjs evidence mediqa --words 60': { recall: 0.175 },
  'score.mjs evidence wice --words 100': { recall: 0.7 },
  'score.mjs evidence evidence-inference --words 100': { recall: 0.75 },
  'score.mjs segments kreuzer': { f1: 0.93 },
  'languages.mjs all': { answered: 0.78, leastLead: -0.01 },
  'search.mjs postgresql': { 'name.mrr': 0.87, 'phrase.mrr': 0.82, 'typo.mrr': 0.83 },
  'search.mjs python': { 'name.mrr': 0.95, 'phrase.mrr': 0.75, 'typo.mrr': 0.87, 'name.shown': 0.93 },
  'ranking.mjs cranfield': { ndcg: 0.4 },
};

const [folder] = process.argv.slice(2);
// On a busy machine, a late summary would count as a wrong one.
process.env.SKIMTREE_JSON_DEADLINE_MS = '60000';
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
