import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportStudy } from '../../study/exports/formats.ts';
import { reportOn, tablesOf } from '../../study/report/report.ts';
import { rescore } from '../../study/report/scoring.ts';
import { isRightAnswer } from '../../study/report/trials.ts';
import { setAside, withdrawNamed } from '../../study/sessions/leaving.ts';
import { answer, briefed, enrol, running, workspace } from '../study/helpers.ts';
import { exported, linesOf, piloted, readCsv, readJsonLines, SEARCH } from './studies.ts';

/** Takes a person through a study. `reply` gets each step's row, and gives its answer or a form's responses. */
async function take({ db, link }, reply, query = '') {
  const { send, token } = await enrol(link + query);
  const planned = db.prepare(
    'SELECT t.* FROM trials t JOIN participants p ON p.id = participantId WHERE token = ? AND position = ?',
  );
  for (let { step } = await send(briefed()); step.kind !== 'end';) {
    const given = reply(planned.get(token, step.position));
    const sent = answer(step.position, typeof given === 'string' ? given : 'finished');
    if (typeof given !== 'string') sent.data.responses = given;
    ({ step } = await send(sent));
  }
}

const subjectOf = ({ db, study }) => ({ db, study: study(), audience: { pilot: true } });
const filled = (names, values) => Object.fromEntries(names.map((name, index) => [name, [String(values[index])]]));

test('questionnaires are scored, and free text stays text until it is withdrawn', async () => {
  const questions = [
    { name: 'why', text: 'Why?', type: 'text' },
    { name: 'tools', text: 'Which?', type: 'choice', options: ['=Net', 'Line'], multiple: true },
  ];
  const space = await running({
    design: 'between',
    ratings: false,
    questionnaires: [
      { name: 'usability', when: 'end', preset: 'sus' },
      { name: 'load', when: 'after-condition', preset: 'nasa-tlx' },
      { name: 'more', when: 'end', questions },
    ],
  });
  const typed = '=HYPERLINK("x");\n"kelp", <b>é';
  const forms = {
    usability: filled(
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((item) => `sus${item}`),
      [5, 1, 4, 2, 4, 1, 5, 3, 3, 2],
    ),
    load: filled(['mental', 'physical', 'temporal', 'performance', 'effort', 'frustration'], [60, 5, 40, 25, 70, 10]),
    more: { why: [typed], tools: ['1', '2'] },
  };
  await take(space, ({ questionnaire }) => forms[questionnaire] ?? 'relevant');

  const report = reportOn({ db: space.db, study: space.study(), audience: {} });
  const { questionnaires, choices } = tablesOf(report);
  // The SUS is 2.5 × (4 + 4 + 3 + 3 + 3 + 4 + 4 + 2 + 2 + 3).
  const scored = questionnaires.rows.filter(([, n]) => n === '1').map(([name, , mean]) => [name.split(':')[0], mean]);
  expect(scored.slice(0, 3)).toEqual([
    ['SUS', '80.00'],
    ['Raw TLX', '35.00'],
    ['Raw TLX, mental', '60.00'],
  ]);
  expect(choices.rows.filter(([, chosen]) => chosen === '1').map((row) => row.slice(2))).toEqual(
    Array(2).fill(['1', '1.00']),
  );
  expect(JSON.stringify(report)).not.toContain('HYPERLINK');

  const folder = await exported(space, 'csv');
  expect(readCsv(folder, 'scores.csv').map(({ preset, score }) => [preset, score])).toEqual([
    ['nasa-tlx', '35'],
    ['sus', '80'],
  ]);
  expect(
    readCsv(folder, 'responses.csv')
      .slice(-3)
      .map(({ text }) => text),
  ).toEqual([`'${typed}`, "'=Net", 'Line']);
  expect(readJsonLines(await exported(space, 'jsonl')).find(({ question }) => question === 'why').text).toBe(typed);
  expect(readFileSync(await exported(space, 'ethics'), 'utf8')).toMatch(
    /free text.*some answers in questionnaires[^]*<li>Why\?/,
  );

  withdrawNamed(space.db, space.study(), ['P001']);
  await exported(space, 'csv');
  for (const file of readdirSync(folder)) expect(readFileSync(join(folder, file), 'utf8')).not.toContain('HYPERLINK');
});

test("an assessment's qrels have each pair's median grade, and the gold pairs' own", async () => {
  const space = workspace();
  space.write('gold.txt', '1 0 d2 3\n');
  const settings = { kind: 'assessment', conditions: [], grades: ['No', 'Hardly', 'Yes', 'Wholly'], assessors: 3 };
  const served = await running({ ...settings, gold: { qrels: 'gold.txt', each: 1 } }, space);
  const grades = { d1: [0, 3, 1], d2: [3, 2, 3], d3: [2, null, 3], d4: [null, null, null] };
  for (const person of [0, 1, 2]) {
    await take(served, ({ page }) =>
      grades[page][person] === null ? 'cannot-judge' : `grade-${grades[page][person]}`,
    );
  }
  const out = join(space.folder, 'made.qrels');
  expect(await exportStudy(subjectOf(space), 'qrels', out)).toContain('Still without a judgment: 1.');
  expect(linesOf(out)).toEqual(['1 0 d1 1', '1 0 d2 3', '2 0 d3 3']);
  expect(linesOf(await exported(space, 'qrels-by-judge'))).toContain('1 P002 d1 3');
  const { assessment } = reportOn({ db: space.db, study: space.study(), audience: {} });
  expect(assessment).toMatchObject({ pool: 3, graded: 2, complete: 1, cannotJudge: 4, agreement: { pairs: 2 } });
  expect(assessment.assessors[0]).toMatchObject({ meanGrade: 1, sameAsOthers: 0, aboveOthers: -5 / 3, goldPassed: 1 });
});

test('a preference counts for its condition, whichever side that was on', async () => {
  const space = await running({ kind: 'preference' });
  const forTree = ({ page, condition }) => (page === 'd1' ? 'tie' : condition === 'omega-tree' ? 'left' : 'right');
  for (const _ of [1, 2]) await take(space, forTree);
  const { pairs, left } = reportOn({ db: space.db, study: space.study(), audience: {} }).preferences;
  expect(pairs).toMatchObject([
    { first: 'alpha-flat', wins: 0, ties: 2, losses: 6, share: 1 / 8, wilcoxon: { p: 0.5 } },
  ]);
  expect(left.share).toBe(0.5);
  const winners = readCsv(await exported(space, 'csv'), 'trials.csv').map(({ winner }) => winner);
  expect(winners.sort()).toEqual(['', '', ...Array(6).fill('omega-tree')]);
});

test('later qrels score a study again, pooled and by topic, with unjudged pages counted', async () => {
  const space = await running({ design: 'paper', ratings: false });
  await take(space, () => 'relevant');
  const qrels = space.write('later.txt', '1 0 d1 2\n1 0 d2 1\n2 0 d3 0\n');
  const scored = async (options) => reportOn(await rescore(subjectOf(space), { qrels, ...options }));
  const first = async (options) => (await scored(options)).judgments.conditions[0];

  expect(await first()).toMatchObject({
    unjudged: 1,
    pooled: { accuracy: 2 / 3, dPrime: 0 },
    topicMeans: { accuracy: 0.5 },
  });
  expect(await first({ unjudged: 'irrelevant' })).toMatchObject({ unjudged: 1, counts: { tp: 2, fp: 2 } });
  expect(await first({ relevantFrom: 2 })).toMatchObject({ counts: { tp: 1, fp: 2 } });
  const { pooled, topics } = tablesOf(await scored());
  expect([pooled.columns[5], pooled.rows[0][5]]).toEqual(['Unjudged', '1']);
  expect(topics.rows.map((row) => row.slice(0, 2))).toContainEqual(['2: omega-tree', '0.00']);

  await expect(scored({ qrels: space.write('a.txt', '1 0 D-1 1\n') })).rejects.toThrow(
    'ids such as D-1, and the study such as d1',
  );
  await expect(scored({ qrels: space.write('b.txt', '7 0 d1 1\n') })).rejects.toThrow('none of the topics');
  await expect(scored({ qrels: undefined, unjudged: 'irrelevant' })).rejects.toThrow('Name some with --qrels');
  await expect(exportStudy(await rescore(subjectOf(space), { qrels }), 'jsonl', qrels)).rejects.toThrow(
    'that --qrels names',
  );
});

test('the key links pseudonyms to laboratory IDs, apart from the data, and the ethics sheet says so', async () => {
  const space = await running({ ratings: false });
  await take(space, () => 'relevant', '?participant=lab-0042');
  const key = await exported(space, 'key');
  expect([readCsv(key), statSync(key).mode & 0o777]).toEqual([
    [{ participant: 'P001', laboratory_id: 'lab-0042' }],
    0o600,
  ]);
  const folder = await exported(space, 'csv');
  for (const file of readdirSync(folder)) expect(readFileSync(join(folder, file), 'utf8')).not.toContain('lab-0042');
  await expect(exportStudy(subjectOf(space), 'key', join(folder, 'data/key.csv'))).rejects.toThrow('kept apart');
  expect(readFileSync(await exported(space, 'ethics'), 'utf8')).toMatch(/laboratory ID.*is stored with the pseudonym/);
});

test('the list to approve has whoever got the code, and says who is not on it', async () => {
  const space = await running({
    prolific: { codes: { completed: 'C' } },
    exclude: { medianMsUnder: 5000 },
    ratings: false,
  });
  await take(space, () => 'relevant', '?PROLIFIC_PID=quick');
  await enrol(`${space.link}?PROLIFIC_PID=gone`);
  const out = join(space.folder, 'approve.txt');
  expect((await exportStudy(subjectOf(space), 'prolific', out)).join(' ')).toContain(
    'To approve: 1. Not in the list: 1 active.',
  );
  expect(linesOf(out)).toEqual(['quick']);
  expect(reportOn({ db: space.db, study: space.study(), audience: {} }).participants.byStatus).toEqual({
    excluded: 1,
    active: 1,
  });
  await expect(exported(space, 'key')).rejects.toThrow('never exported beside pseudonyms');

  setAside(space.db, space.study(), ['P001'], 'returned by mail');
  expect(readCsv(await exported(space, 'csv'), 'participants.csv')[0].reason).toBe('returned by mail');
  expect(readFileSync(await exported(space, 'submissions'), 'utf8')).not.toMatch(/returned by mail|P001/);
});

test('the export and the report say who had which summariser', async () => {
  const space = await running({ ratings: false });
  for (const _ of [1, 2]) await take(space, () => 'relevant');
  space.db.exec(`UPDATE participants SET summariser = summariser || ' next' WHERE pseudonym = 'P002'`);
  const { summariser } = space.study();
  const people = readCsv(await exported(space, 'csv'), 'participants.csv');
  expect(people.map((row) => row.summariser.replace("'", ''))).toEqual([summariser, `${summariser} next`]);
  expect(reportOn({ db: space.db, study: space.study(), audience: {} }).notes.join()).toContain(
    `1 had version ${summariser} and next`,
  );
});

test("a task's events give its measures, its results pages and what was on the screen", async () => {
  const space = await piloted(SEARCH, 1);
  const hit = (name, rank) => ({ queryId: 'q2', page: `${name}.html`, rank });
  const shown = (name, rank) => ({
    ...hit(name, rank),
    title: name,
    snippet: '',
    summary: `All of ${name}`,
    folded: true,
  });
  const viewed = (visibleMs) => ({
    queryId: 'q2',
    results: [{ ...hit('c', 12), visibleMs, hoverMs: 250, lines: [['-Otters', visibleMs]] }],
    scroll: [[visibleMs, 300]],
  });
  // The qrels have c, e and g as relevant and b as not, and they lack a.
  const events = [
    ['results', { queryId: 'q2', query: 'kelp', hits: [shown('b', 11), shown('c', 12)] }],
    ['click', hit('b', 11)],
    ['expand', { ...hit('c', 12), section: 'Summary' }],
    ['click', hit('c', 12)],
    ['viewed', viewed(500)],
    ['viewed', viewed(1000)],
    ...['a', 'b', 'c'].map((name) => ['mark', { ...hit(name, 1), relevant: true }]),
  ];
  space.db.exec('DELETE FROM events');
  const log = space.db.prepare(`INSERT INTO events SELECT NULL, id, ?, 1, ?, ?, '', '', ? FROM participants`);
  for (const [index, [type, data]] of events.entries()) log.run(`e${index}`, type, 1000 * index, JSON.stringify(data));

  const folder = await exported(space, 'csv');
  const [task, idle] = readCsv(folder, 'trials.csv');
  expect(task).toMatchObject({ precision: '0.5', recall: String(1 / 3), first_relevant_ms: '3000', success: '1' });
  expect(idle).toMatchObject({ precision: '', recall: '0', first_relevant_ms: '', success: '0' });
  expect(readCsv(folder, 'results.csv')).toMatchObject([
    { rank: '11', summary: 'All of b', folded: '1', summary_open: '0' },
    { rank: '12', summary: 'All of c', folded: '1', summary_open: '1' },
  ]);
  expect(readCsv(folder, 'exposure.csv')).toMatchObject([{ rank: '12', visible_ms: '1500', hover_ms: '500' }]);
  expect(readCsv(folder, 'lines.csv')).toMatchObject([{ line: "'-Otters", visible_ms: '1500' }]);
  expect(readCsv(folder, 'scrolling.csv').map((row) => row.elapsed_ms)).toEqual(['500', '1000']);
  const impressions = readJsonLines(await exported(space, 'ubi')).filter((row) => row.action_name === 'impression');
  expect(impressions.map((row) => row.event_attributes.position.ordinal)).toEqual([11, 12]);

  const { comparisons } = reportOn(await rescore(subjectOf(space), { unjudged: 'irrelevant' }));
  const { conditions } = comparisons.find(({ measure }) => measure === 'precision');
  expect(conditions.find(({ name }) => name === task.condition).mean).toBe(1 / 3);
});

test.each([
  ['It is `NPM  ci`.', 'npm ci|clean-install', true],
  ['cafe', 'Café', true],
  ['答えは東京です', '東京', true],
  ['%', '%', true],
  ['circle', 'ci', false],
  ['3.5', '5', false],
  ['-5', '5', false],
  ['C', 'C++', false],
  ['c++, I think', 'C++', true],
  ['', 'kelp|', false],
])('the typed answer %j against %j is right: %s', (typed, key, right) => {
  expect(isRightAnswer(typed, key)).toBe(right);
});
