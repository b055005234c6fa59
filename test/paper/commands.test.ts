import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { colouredPage, writeColouredSet } from './sites.ts';

const headingsOf = (nodes) =>
  nodes.filter(({ kind }) => kind === 'heading').map(({ text, children }) => [text, ...headingsOf(children)]);

describe('skimtree train paper', () => {
  it("learns a user's own kind of heading, for --model to use", async () => {
    const folder = scratchFolder();
    const model = join(folder, 'mine.json');
    await skimtree(['train', 'paper', writeColouredSet(folder, 6), '--out', model, '--beam', '1', '--credit', 'Us']);
    expect(JSON.parse(readFileSync(model, 'utf8'))).toMatchObject({
      command: 'skimtree train paper DATA/valleys.jsonl --beam 1 --out mine.json',
      credits: ['Us', 'a script'],
    });
    const { stdout } = await skimtree(['outline', '-', '--json', '--method', 'paper', '--model', model], {
      input: colouredPage(98).html,
    });
    expect(headingsOf(JSON.parse(stdout).sections).at(-1)).toEqual([
      'All about flax',
      ['Now washing flax'],
      ['Now spinning flax'],
    ]);

    const line = readFileSync(model, 'utf8').split('\n').indexOf('"beam": 1,') + 1;
    writeFileSync(model, readFileSync(model, 'utf8').replace('"beam": 1', '"beam": 0'));
    const refused = await skimtree(['outline', join(folder, '0.html'), '--method', 'paper', '--model', model]);
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${model}, line ${line}: "beam" must be`),
    });
  });

  it('says which labels name no line of their page', async () => {
    const folder = scratchFolder();
    const labels = writeColouredSet(folder, 2);
    writeFileSync(join(folder, '1.html'), colouredPage(1).html.replace('All about wool', 'Wool'));
    const { code, stderr } = await skimtree(['train', 'paper', labels, '--out', join(folder, 'mine.json')]);
    expect([code, stderr]).toEqual([0, expect.stringContaining(`${labels}, line 2: lines[0] is not on the page`)]);
  });

  it.each(['train', 'evaluate'])('%s never writes over a saved page', async (command) => {
    const folder = scratchFolder();
    const { code, stderr } = await skimtree([
      command,
      'paper',
      writeColouredSet(folder, 2),
      '--out',
      join(folder, '0.html'),
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('left as it is')]);
    expect(readFileSync(join(folder, '0.html'), 'utf8')).toBe(colouredPage(0).html);
  });
});

describe('skimtree evaluate paper', () => {
  it("writes the counterparts of the paper's tables, the same each time", async () => {
    const command = ['evaluate', 'paper', writeColouredSet(scratchFolder(), 8), '--folds', '2', '--json'];
    const { stdout } = await skimtree(command);
    const tables = JSON.parse(stdout);
    expect(tables.map(({ title, rows }) => [title.split(':')[0], rows.length])).toEqual([
      ['Table 4', 26],
      ['Table 6', 4],
      ['Table 7', 2],
      ['Table 8', 2],
      ['Table 9', 3],
      ['Whole pages', 1],
    ]);
    expect(tables[0].rows).toContainEqual(['svm-polynomial', 'Φ5', 1, 1, 1]);
    expect(tables[0].rows).toContainEqual(['rules', null, 0, 0, 0]);
    expect(tables[2].rows[0][1]).toBe(1);
    expect((await skimtree(command)).stdout).toBe(stdout);
  });
});
