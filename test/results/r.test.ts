import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { skimtree } from '../helpers/cli.ts';
import { JUDGMENT, piloted, SEARCH } from './studies.ts';

const hasR = spawnSync('Rscript', ['-e', 'stopifnot(nzchar(system.file(package = "lme4")))']).status === 0;
const skipped = !hasR && !process.env.CI;
if (skipped) {
  process.stderr.write('Skipping the comparison with R. Install it with "apt install r-base-core r-cran-lme4".\n');
}

const rscript = async (args, env = {}) =>
  (await promisify(execFile)('Rscript', args, { env: { ...process.env, ...env } })).stdout;

describe.skipIf(skipped).each([
  ['judgment', JUDGMENT, 150, ['Accuracy', 'Decision time', 'Rating']],
  ['search', SEARCH, 30, ['Task time', 'Clicks', 'Precision', 'Recall', 'Success', 'Rating']],
])('a pilot of a %s study', (_, definition, figures, models) => {
  test('has a report that agrees with R on its export, whose own script fits the models', async () => {
    const { settings, folder } = await piloted(definition, 12);
    const out = join(folder, 'the export');
    const study = (...args) => skimtree(['study', ...args, 'kelp', '--pilot', '--data', settings.data]);
    expect(await study('export', '--format', 'csv', '--out', out)).toMatchObject({ code: 0 });
    const report = JSON.parse((await study('report', '--json')).stdout);
    const ours = { ...report, ...Object.fromEntries(report.comparisons.map((one) => [one.measure, one])) };

    const names = definition.conditions.map(({ name }) => name);
    const reference = await rscript([packagePath('test/results/reference.R'), join(out, 'trials.csv'), ...names]);
    const lines = reference.trim().split('\n');
    expect(lines.length).toBeGreaterThan(figures);
    for (const [path, value] of lines.map((line) => line.split('\t'))) {
      expect(
        path.split('.').reduce((part, key) => part[key], ours),
        path,
      ).toBeCloseTo(Number(value), 5);
    }

    const fitted = await rscript([join(out, 'analysis.R')], { LC_ALL: 'C' });
    expect(fitted).toContain('SCRIPTED DATA');
    const parts = fitted.split('\n== ').slice(1);
    expect(parts).toEqual(
      models.map((model) => expect.stringMatching(`^${model}[^]*condition${names[1]}[^]*Pr\\(>Chisq`)),
    );
  });
});
