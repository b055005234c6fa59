import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'cheerio';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { runPilot } from '../../server/study/pilot.ts';
import { parseWording, shippedFile } from '../../study/definition/wording.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { readItems } from '../../study/store/material.ts';
import { readEvents, readParticipants, readResponses, readTrials } from '../../study/store/responses.ts';
import { answer, briefed, enrol, postForm, running, workspace } from './helpers.ts';

const fill = (position, responses) => answer(position, 'finished', 900, responses);

describe('a questionnaire', () => {
  const questions = [
    { name: 'age', text: 'Your age?', type: 'number', min: 18, max: 120 },
    { name: 'dives', text: 'Where have you dived?', type: 'choice', options: ['Reef', 'Kelp', 'Cave'], multiple: true },
    { name: 'skill', text: 'How well?', type: 'scale', min: 0, max: 4 },
    { name: 'notes', text: 'Anything <else>?', type: 'text', optional: true },
  ];
  const typed = '=findable <b>text</b>, "quoted"\nand a second line';
  const good = { age: ['41'], dives: ['1', '3'], skill: ['0'], notes: [typed] };

  it('takes only what it offers, stores it once, and erases it on withdrawal', async () => {
    const { link, db, study, settings } = await running({
      questionnaires: [{ name: 'about', when: 'before', questions }],
    });
    const { send, url } = await enrol(link);
    expect((await send()).step.html).toContain('Anything &lt;else&gt;?');
    for (const wrong of [
      { age: ['17'] },
      { age: [' '] },
      { dives: ['4'] },
      { skill: ['1', '2'] },
      { skill: ['0.5'] },
    ]) {
      expect((await send(fill(1, { ...good, ...wrong }))).status).toBe(409);
    }
    const given = fill(1, good);
    expect((await send(given, given)).step.kind).toBe('briefing');
    expect((await send(fill(1, { ...good, age: ['42'] }))).status).toBe(409);
    expect([...readResponses(db, study())].map(({ question, value, text }) => [question, value, text])).toEqual([
      ['age', 41, null],
      ['dives', 1, 'Reef'],
      ['dives', 3, 'Cave'],
      ['skill', 0, null],
      ['notes', null, typed],
    ]);

    const code = load(await (await fetch(url)).text())('footer code').text();
    await postForm(`${link}/withdraw`, { code });
    await send(given);
    expect([...readResponses(db, study()), ...readEvents(db, study())]).toEqual([]);
    for (const file of readdirSync(settings.data))
      expect(readFileSync(join(settings.data, file)).includes('findable')).toBe(false);
  });

  it('can be an outside survey, which gets the pseudonym', async () => {
    const survey = { name: 'survey', when: 'before', link: 'http://127.0.0.1:1/form?who={pseudonym}' };
    const { send } = await enrol((await running({ questionnaires: [survey] })).link);
    expect(load((await send()).step.html)('a.button').attr('href')).toBe('http://127.0.0.1:1/form?who=P001');
    expect((await send(fill(1))).step.kind).toBe('briefing');
  });

  it('asks SUS and NASA-TLX after each condition of a mixed design, whose groups fill evenly', async () => {
    const { db, settings, create } = workspace();
    const conditions = ['flat', 'paper'].flatMap((group) =>
      [20, 60].map((words) => ({ name: `${group}${words}`, group, level: `w${words}`, method: group, words })),
    );
    const questionnaires = ['sus', 'nasa-tlx'].map((preset) => ({ name: preset, when: 'after-condition', preset }));
    const study = await create({ design: 'mixed', conditions, questionnaires });
    await runPilot(settings, study, 4);
    const people = readParticipants(db, study, { pilot: true });
    expect(people.map(({ group, status }) => `${group} ${status}`).sort()).toEqual(
      ['flat', 'flat', 'paper', 'paper'].map((group) => `${group} completed`),
    );
    const own = [...readResponses(db, study, { pilot: true })].filter(({ participant }) => participant === 'pilot001');
    for (const words of [20, 60]) {
      const about = own.filter(({ condition }) => condition === people[0].group + words);
      expect(about.map(({ questionnaire }) => questionnaire)).toEqual([
        ...Array(10).fill('sus'),
        ...Array(6).fill('nasa-tlx'),
      ]);
    }
  });
});

describe('an assessment', () => {
  const assessment = { kind: 'assessment', conditions: undefined, grades: ['No', 'Partly', 'Yes'], assessors: 2 };

  it('deals abandoned pairs again, until each has its assessors', async () => {
    const { link, db, study } = await running({ ...assessment, pagesPerParticipant: 2 });
    const [leaver, ...others] = [await enrol(link), await enrol(link), await enrol(link), await enrol(link)];
    expect((await fetch(link)).status).toBe(403);
    expect((await leaver.send(briefed(), answer(1, 'grade-3'))).status).toBe(409);
    await leaver.send(answer(1, 'grade-0'));
    db.exec(`UPDATE participants SET expiresAt = '2020' WHERE pseudonym = 'P001'`);
    for (const person of [...others, await enrol(link)]) await person.finish(() => 'grade-2');
    expect((await fetch(link)).status).toBe(403);
    const kept = [...readTrials(db, study())].filter(({ status }) => status === 'completed');
    expect(
      kept
        .map(({ page, givenGrade }) => `${page} ${givenGrade}`)
        .sort()
        .join(),
    ).toBe('d1 2,d1 2,d2 2,d2 2,d3 2,d3 2,d4 2,d4 2');
    expect(new Set(kept.map(({ participant, page }) => participant + page)).size).toBe(8);
  });

  it('pools runs to a depth, and gives the pairs of somebody who fails a gold question to another', async () => {
    const space = workspace();
    space.write('other.txt', '1 Q0 d3 1 9 b\n1 Q0 d1 2 8 b\n2 Q0 d3 1 9 b\n');
    space.write('gold.txt', '1 0 d4 0\n');
    const pages = { runs: ['run.txt', 'other.txt'], depth: 1, documents: ['documents.jsonl'] };
    const { link, db, study } = await running(
      { ...assessment, assessors: 1, pages, gold: { qrels: 'gold.txt', each: 1 } },
      space,
    );
    expect(readItems(db, 'kelp').map(({ topic, page, gold }) => `${topic} ${page} ${gold}`)).toEqual([
      '1 d4 0',
      '1 d1 null',
      '1 d3 null',
      '2 d3 null',
    ]);
    const steps = await (await enrol(link)).finish(() => 'grade-2');
    expect(steps.filter(({ html }) => html.includes('data-page'))).toHaveLength(4);
    await (await enrol(link)).finish(() => 'grade-0');
    expect(readParticipants(db, study())).toMatchObject([
      { status: 'excluded', reason: 'failed 1 gold question' },
      { status: 'completed', trialsDone: 4 },
    ]);
  });
});

it('a preference shows two summaries, and takes a tie only where ties are allowed', async () => {
  const { link, db, study } = await running({ kind: 'preference', ties: false });
  const person = await enrol(link);
  expect(load((await person.send(briefed())).step.html)('.stimulus-body .summary')).toHaveLength(2);
  expect((await person.send(answer(1, 'tie'))).status).toBe(409);
  await person.finish(() => 'right');
  const sides = [...readTrials(db, study())].map(
    (trial) => `${trial.condition} ${trial.otherCondition} ${trial.answer}`,
  );
  expect(sides.sort()).toEqual([
    ...Array(2).fill('alpha-flat omega-tree right'),
    ...Array(2).fill('omega-tree alpha-flat right'),
  ]);
});

describe('wording', () => {
  const phrasesOf = (language) => parse(readFileSync(shippedFile(language), 'utf8'));

  it('has every phrase in German, with the same gaps', () => {
    const gaps = (language) =>
      Object.entries(phrasesOf(language)).map(([name, text]) => [name, text.match(/\{\w+\}/g)?.sort()]);
    expect(gaps('de')).toEqual(gaps('en'));
  });

  it('names the line of an unknown phrase or gap', () => {
    expect(() => parseWording('agree: Oui\nagre: Oui\nposition: "{n}"', 'fr.yaml')).toThrow(
      /line 2: agre is not a phrase.*line 3: position has the gap \{n\}/s,
    );
  });

  it('from a file replaces every word of ours, and an edit to it blocks the launch', async () => {
    const space = workspace();
    const signs = JSON.stringify(Object.fromEntries(Object.keys(phrasesOf('en')).map((name) => [name, '¤'])));
    const settings = {
      title: '¤',
      language: 'fr',
      wording: 'signs.yaml',
      consent: { version: '1', text: '¤' },
      practiceTopics: ['2'],
      attentionChecks: 1,
    };
    space.write('signs.yaml', 'agree: Oui');
    await space.create(settings);
    space.write('signs.yaml', signs);
    await expect(launchStudy(space.db, 'kelp')).rejects.toThrow(/signs.yaml has changed/);

    const { link } = await running(settings, space);
    const person = await enrol(link);
    const urls = [link, person.url, `${link}/withdraw`, `${link}/session/${'x'.repeat(24)}`];
    const pages = await Promise.all(urls.map(async (url) => (await fetch(url)).text()));
    const steps = (await person.finish()).flatMap(({ html, intro = '' }) => [html, intro]);
    const $ = load([...pages, ...steps].join(''), { scriptingEnabled: false });
    $('.topic h1, .topic p, .stimulus-title, .summary, code, kbd').remove();
    expect(
      [$.text(), ...$('[aria-label]').map((_, element) => element.attribs['aria-label'])].join().match(/\p{L}+/gu),
    ).toBeNull();
  });
});
