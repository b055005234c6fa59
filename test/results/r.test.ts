import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { skimtree } from '../helpers/cli.ts';
import { ASSESSMENT, BETWEEN, JUDGMENT, MIXED, piloted, PREFERENCE, SEARCH } from './studies.ts';

const hasR = spawnSync('Rscript', ['-e', 'stopifnot(nzchar(system.file(package = "lme4")))']).status === 0;
const skipped = !hasR && !process.env.CI;
if (skipped) {
  process.stderr.write('Skipping the comparison with R. Install it with "apt install r-base-core r-cran-lme4".\n');
}

const rscript = async (args, env = {}) =>
  (await promisify(execFile)('Rscript', args, { env: { ...process.env, ...env } })).stdout;

/** The report with each measure under its name, as reference.R has it. */
function byName(report) {
  const named = (comparisons = []) =>
    Object.fromEntries(
      comparisons.map((one) => [
        one.measure.replace(/\.score$/, ''),
        { ...one, means: one.conditions.map(({ mean }) => mean) },
      ]),
    );
  const { comparisons, questionnaires, byTopic } = report;
  return { ...report, ...named(comparisons), ...named(questionnaires?.measures), topics: named(byTopic) };
}

const TESTED = '[^]*Pr\\(>(Chisq|F)';
const slopes = (factor) => `.*\nModel: .*\\(1 \\+ ${factor} \\| participant\\)${TESTED}`;
const noSlopes = `.*\nModel: y ~ condition \\+ \\(1 \\| participant\\)${TESTED}`;

// Slopes for four and six conditions are the most work for lme4, so fitting these is left to CI.
const SLOW_TO_FIT = [JUDGMENT, MIXED];

// The groups of the designs between subjects are uneven, which is where the kinds of ANOVA differ.
describe.skipIf(skipped).each([
  ['judgment', JUDGMENT, 12, 300, ['Accuracy', 'Decision time', 'Rating'].map((title) => title + slopes('condition'))],
  ['search', SEARCH, 12, 150, ['Task time', 'Clicks', 'Recall'].map((title) => title + slopes('condition'))],
  ['between', BETWEEN, 13, 300, [`Task time${noSlopes}`, `Success${noSlopes}`, `Score of usability${TESTED}`]],
  ['mixed', MIXED, 9, 500, [`Accuracy${slopes('level')}`, `Score of load${TESTED}`]],
  ['preference', PREFERENCE, 8, 30, [`Preference for flat over tree${TESTED}`]],
  ['assessment', ASSESSMENT, 5, 6, ['Grades[^]*Random effects']],
])('a pilot of the %s study', (_, definition, people, figures, models) => {
  test('has a report that agrees with R on its export, whose own script fits the models', async () => {
    const { settings, folder } = await piloted(definition, people);
    const out = join(folder, 'the export');
    const study = (...args) => skimtree(['study', ...args, 'kelp', '--pilot', '--data', settings.data]);
    expect(await study('export', '--format', 'csv', '--out', out)).toMatchObject({ code: 0 });
    const ours = byName(JSON.parse((await study('report', '--json')).stdout));

    const lines = (await rscript([packagePath('test/results/reference.R'), out])).trim().split('\n');
    expect.soft(lines.length).toBeGreaterThan(figures);
    const differing = lines.flatMap((line) => {
      const [path, value] = line.split('\t');
      const figure = path.split('.').reduce((part, key) => part?.[key], ours);
      return typeof figure === 'number' && Math.abs(figure - Number(value)) < 5e-6 ? [] : [`${line}, not ${figure}`];
    });
    expect.soft(differing).toEqual([]);

    if (SLOW_TO_FIT.includes(definition) && !process.env.CI) return;
    const fitted = await rscript([join(out, 'analysis.R')], { LC_ALL: 'C' });
    expect(fitted).toContain('SCRIPTED DATA');
    expect(fitted).not.toMatch(/Not fitted|stopped short/);
    const parts = fitted.split('\n== ').slice(1);
    expect(parts).toEqual(expect.arrayContaining(models.map((model) => expect.stringMatching(`^${model}`))));
  }, 300_000);
});
