import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tableLatex, tablesLatex } from '../../study/report/latex.ts';
import { reportOn, tablesOf } from '../../study/report/report.ts';
import { listStudies } from '../../study/store/material.ts';
import { axeViolations, describeInBrowser, openPage } from '../helpers/browser.ts';
import { skimtree } from '../helpers/cli.ts';
import { enrol, running } from '../study/helpers.ts';
import { exported, JUDGMENT, piloted, SEARCH } from './studies.ts';

const reportOf = ({ settings }, ...args) => skimtree(['study', 'report', 'kelp', '--data', settings.data, ...args]);

test('scripts are left out unless asked for, and are then named in every form', async () => {
  const space = await piloted(JUDGMENT, 3);
  const { stdout } = await reportOf(space);
  expect(stdout).toContain('Nobody has completed this study');
  expect(stdout).toContain('Scripted participants are left out: 3');
  expect(stdout).not.toContain('Accuracy');

  const text = (await reportOf(space, '--pilot')).stdout;
  expect(text).toContain('3 of the 3 participants are scripts, not people');
  expect(text).toContain("Mauchly's test cannot be computed: it needs at least 4 participants");
  expect(text).toContain('cannot give a p below 0.25');
  expect(text).not.toMatch(/NaN|undefined|null/);
  await reportOf(space, '--pilot', '--out', join(space.folder, 'tables.tex'));
  const captions = readFileSync(join(space.folder, 'tables.tex'), 'utf8').match(/\\caption.*/g);
  expect(captions).toEqual(Array(13).fill(expect.stringContaining('(scripted data)')));
});

test('one person gives counts and says what is missing; those who did not finish count nowhere', async () => {
  const { link, db, study } = await running({ design: 'paper' });
  await (await enrol(link)).finish();
  await enrol(link);
  const { participants, notes, judgments, comparisons } = reportOn({ db, study: study(), audience: {} });
  expect(participants).toEqual({ analysed: 1, scripted: 0, byStatus: { completed: 1, active: 1 } });
  expect(notes).toEqual([expect.stringContaining('With 1 participant, no interval, test')]);
  // Four pages were each seen in two conditions, and the baseline counts each once.
  const counts = { tp: 4, fp: 0, fn: 0, tn: 0 };
  expect(judgments.alwaysRelevant.counts).toEqual(counts);
  expect(judgments.conditions[0]).toMatchObject({ counts, meanSeconds: 4, rating: 3, pooled: { fpr: null } });
  expect(comparisons[0]).toMatchObject({ anova: null, friedman: null, pairs: [{ t: null }] });
});

test('a reloaded trial keeps its answer and loses its time, and a person with an empty cell is named', async () => {
  const { db, study } = await piloted(JUDGMENT, 3);
  db.exec(`UPDATE trials SET attempt = 2 WHERE condition = 'tree'
    AND participantId = (SELECT id FROM participants WHERE pseudonym = 'pilot002')`);
  const { judgments, comparisons } = reportOn({ db, study: study(), audience: { pilot: true } });
  expect(judgments.conditions[3]).toMatchObject({ trials: 12, timed: 8 });
  const by = (name) => comparisons.find(({ measure }) => measure === name);
  expect(by('seconds')).toMatchObject({ people: 2, dropped: ['pilot002'] });
  expect(by('seconds').notes[0]).toContain('pilot002');
  expect(by('rating')).toMatchObject({ people: 3, dropped: [] });
});

test('precision rests on the last mark of each page, and leaves out unjudged ones', async () => {
  const { db, study } = await piloted(SEARCH, 1);
  db.exec(`DELETE FROM events WHERE type = 'mark'`);
  const mark = db.prepare(`INSERT INTO events SELECT NULL, participantId, ?, position, 'mark', 0, '', '', ? FROM trials
    WHERE condition = 'trees' LIMIT 1`);
  for (const [index, given] of ['a+', 'b+', 'c+', 'd+', 'e+', 'd-'].entries()) {
    mark.run(`m${index}`, JSON.stringify({ page: `${given[0]}.html`, relevant: given[1] === '+' }));
  }
  const { searches, comparisons } = reportOn({ db, study: study(), audience: { pilot: true } });
  expect(searches.conditions[1]).toMatchObject({ marked: 4, markedUnjudged: 1 });
  const precision = comparisons.find(({ measure }) => measure === 'precision');
  expect(precision.conditions).toMatchObject([{ mean: null }, { mean: 2 / 3 }]);
});

test('LaTeX keeps text as text', () => {
  const latex = tableLatex({ title: '5% of \\all', columns: ['d_z', 'η²'], rows: [['a_b', '<.001']] }, 'kelp');
  expect(latex).toContain(String.raw`\caption{5\% of \textbackslash{}all.}`);
  expect(latex).toContain(String.raw`$d_z$ & $\eta$$^2$ \\`);
  expect(latex).toContain(String.raw`a\_b & $<$.001 \\`);
});

test.skipIf(spawnSync('pdflatex', ['--version']).error)(
  'the tables of two studies compile, and fit their pages',
  async () => {
    const conditions = [20, 25, 30, 40, 60].map((words) => ({ name: `tree_of_${words}_words`, words }));
    const [judgment, search] = [
      await piloted({ ...JUDGMENT, conditions }, 6),
      await piloted({ ...SEARCH, name: 'seek' }, 4),
    ];
    const tables = [judgment, search].map(({ db }) =>
      tablesLatex(
        tablesOf(reportOn({ db, study: listStudies(db)[0], audience: { pilot: true } })),
        listStudies(db)[0].name,
      ),
    );
    const labels = tables.join('').match(/\\label\{.*\}/g);
    expect(new Set(labels).size).toBe(labels.length);
    const opening = String.raw`\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}`;
    judgment.write('paper.tex', [opening, ...tables, String.raw`\end{document}`].join('\n'));
    const { status, stdout } = spawnSync('pdflatex', ['-interaction=nonstopmode', 'paper.tex'], {
      cwd: judgment.folder,
    });
    expect([status, String(stdout).match(/Overfull.*|Float too large.*/g)]).toEqual([0, null]);
  },
);

test('the wait for results runs from a query to the next results, and a reload adds none', async () => {
  const { db, study } = await piloted(SEARCH, 1);
  db.exec('DELETE FROM events');
  const log = db.prepare(`INSERT INTO events SELECT NULL, participantId, ?, position, ?, ?, '', '', '{"pageNumber": 1}'
    FROM trials WHERE condition = 'trees' AND position = ?`);
  const events = { 1000: 'query', 1400: 'results', 5000: 'query', 5100: 'query', 5600: 'results', 9000: 'results' };
  for (const position of [1, 2, 3, 4]) {
    for (const [ms, type] of Object.entries(events)) log.run(`${position}-${ms}`, type, Number(ms), position);
  }
  const { conditions } = reportOn({ db, study: study(), audience: { pilot: true } }).searches;
  expect(conditions.map(({ waitSeconds }) => waitSeconds)).toEqual([0, 1]);
});

describeInBrowser('the report and the ethics sheet as files', () => {
  test('stand alone, fit a phone and pass axe', async () => {
    const space = await piloted({ ...JUDGMENT, title: '<b>Kelp</b>' }, 5);
    await reportOf(space, '--pilot', '--out', join(space.folder, 'report.html'));
    const sheet = space.write('ethics.html', readFileSync(await exported(space, 'ethics')));
    for (const colorScheme of ['light', 'dark']) {
      const page = await openPage({ colorScheme, viewport: { width: 360, height: 700 } });
      for (const file of [sheet, join(space.folder, 'report.html')]) {
        await page.goto(pathToFileURL(file).href);
        expect(await page.textContent('h1')).toContain('<b>Kelp</b>');
        expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
        expect(await axeViolations(page)).toEqual([]);
      }
      expect(await page.locator('.plot').first().locator('.person').count()).toBe(5 * 4);
      expect(page.problems).toEqual([]);
    }
  });
});
