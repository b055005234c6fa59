import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { modelLoader, modelText } from '../../analysis/models/model-file.ts';
import { BoostedTrees } from '../../analysis/models/trees/predict.ts';
import { scratchFolder } from '../helpers/cli.ts';

const model = {
  loss: 'squared',
  features: ['x'],
  importances: [1],
  bias: 1,
  trees: [
    [0, 0, 0.5, -1, -2, -1, 3],
    [-1, 0.5],
  ],
};

function saved(change = (text) => text) {
  const path = join(scratchFolder(), 'model.json');
  const text = modelText({ kind: 'toy', command: 'skimtree train toy', data: ['set'], credits: ['Us'], model });
  writeFileSync(path, change(text));
  return path;
}
const load = modelLoader('toy', (stored) => new BoostedTrees(stored, ['x']));

describe('model files', () => {
  it('are read once, also as Windows saves them', () => {
    const path = saved((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect([...load(path).predict(Float32Array.of(0, 1))]).toEqual([-0.5, 4.5]);
    expect(load(path)).toBe(load(path));
  });

  it.each([
    ['"version": 1', '"version": 2', "line 3: the format's version is 2"],
    ['"kind": "toy"', '"kind": "summary"', 'line 4: this is a "summary" model'],
    ['"bias": 1', '"bias": "1"', 'line 12: "bias" must be a number'],
    ['["x"]', '["y"]', 'line 10: this release has no feature "y"'],
    ['[-1,0.5]', '[0,0,1,-1,2]', 'line 15: a tree has too few or too many numbers'],
    ['skimtree-model', 'other', 'line 2: this is not a model'],
  ])('name file, line and cause when %s becomes %s', (from, to, message) => {
    const path = saved((text) => text.replace(from, to));
    expect(() => load(path)).toThrow(`${path}, ${message}`);
  });

  it('that are cut short are named as no JSON', () => {
    const path = saved((text) => text.slice(0, -9));
    expect(() => load(path)).toThrow(`${path} is not valid JSON`);
  });

  it('say when there is none', () =>
    expect(() => load('absent.json')).toThrow('absent.json: there is no such model file'));
});
