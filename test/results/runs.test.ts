import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluateRuns } from '../../study/report/runs.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

// Topic 1 has a tie, an unjudged page and spam, topic 2 no relevant page, topic 4 no run, and topic 9 no judgment.
const FILES = {
  qrels: ['1 0 a 3', '1 0 b 1', '1 0 c 0', '1 0 d 2', '1 0 s -2', '2 0 a 0', '3 0 a 1', '3 0 e 2', '4 0 a 1'],
  'one.run': [
    '1 Q0 s 1 9 x',
    '1 Q0 a 2 5 x',
    '1 Q0 b 3 5 x',
    '1 Q0 u 4 2 x',
    '2 Q0 a 1 1 x',
    '3 Q0 e 1 1 x',
    '9 Q0 a 1 1 x',
  ],
  'two.run': ['1 Q0 d 1 3 y', '1 Q0 c 2 2 y', '1 Q0 a 3 1 y', '2 Q0 b 1 1 y'],
};

function evaluate(...args) {
  const cwd = scratchFolder();
  for (const [name, lines] of Object.entries(FILES)) writeFileSync(join(cwd, name), `${lines.join('\n')}\n`);
  return skimtree(['evaluate', 'runs', '--qrels', 'qrels', ...args], { cwd });
}

async function valuesOf(...args) {
  const { comparisons } = JSON.parse((await evaluate('one.run', '--json', ...args)).stdout);
  const rounded = (values) => Object.values(values).map((value) => Number(value.toFixed(6)));
  return Object.fromEntries(comparisons.map(({ label, conditions }) => [label, rounded(conditions[0].values)]));
}

test("each topic's measures are trec_eval's", async () => {
  // These values come from pytrec_eval.
  expect(await valuesOf('--measures', 'ndcg, nDCG@2,MAP,map@2,P@5,Recall@2,MRR')).toEqual({
    nDCG: [0.4475, 0.0, 0.760188],
    'nDCG@2': [0.148041, 0.0, 0.760188],
    MAP: [0.388889, 0.0, 0.5],
    'MAP@2': [0.166667, 0.0, 0.5],
    'P@5': [0.4, 0.0, 0.2],
    'Recall@2': [0.333333, 0.0, 0.5],
    MRR: [0.5, 0.0, 1.0],
  });
  expect(await valuesOf('--measures', 'nDCG,MAP,MRR', '--relevant-from', '2', '--all-topics')).toEqual({
    nDCG: [0.4475, 0.0, 0.760188, 0],
    MAP: [0.166667, 0.0, 1.0, 0],
    MRR: [0.333333, 0.0, 1.0, 0],
  });
});

test('runs are compared on the same topics, and what is missing is said', async () => {
  const { stdout } = await evaluate('one.run', 'two.run', '--measures', 'MRR', '--by-topic');
  expect(stdout).toMatch(/Means over 3 topics\n.*\none.run +0.5000 +0.8333\ntwo.run +0.3333 +0.7500/);
  // R gives t.test(c(0.5, 0, -1)) a t of -0.378 and a p of 0.7418.
  expect(stdout).toMatch(/MRR: two.run − one.run +−0.1667 \[−2.0640, 1.7306\] +−0.38 +2 +.742/);
  expect(stdout).toContain('Topics that two.run lacks, on which it scores 0: 1.');
  expect(stdout).toContain('Topics of one.run that are left out, as they are not judged: 1.');
  expect(stdout).toContain('Judged topics that no run has, which only --all-topics counts: 1.');
  expect(stdout).toMatch(/3: two.run +0.0000/);
});

test('ids that cannot match and unknown measures are refused with their cause', () => {
  const qrels = new Map([['1', new Map([['184', 1]])]]);
  const scoring = (topic, page, measure) => () =>
    evaluateRuns(new Map([['mine', new Map([[topic, [page]]])]]), qrels, { measures: [measure], relevantFrom: 1 });
  expect(scoring('1', '184.html', 'MAP')).toThrow('It has ids such as 184.html, and the qrels such as 184.');
  expect(scoring('q1', '184', 'MAP')).toThrow('No topic of mine is judged');
  for (const measure of ['P', 'P@0', 'bpref', '']) expect(scoring('1', '184', measure)).toThrow('There is no measure');
});
