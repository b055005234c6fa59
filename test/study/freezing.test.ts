import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { outlineOf } from '../../analysis/analyse.ts';
import { frozenView } from '../../analysis/frozen/view.ts';
import { labelsFromStructure } from '../../analysis/labels/labels.ts';
import { readPage } from '../../analysis/read/read.ts';
import { structureByRules } from '../../analysis/structure/rules.ts';
import { summarizeToLength } from '../../analysis/summary/match-length.ts';
import { summaryText } from '../../analysis/summary/plain-text.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { insert } from '../../files/database.ts';
import { runPilot } from '../../server/study/pilot.ts';
import { createStudy } from '../../study/freezing/create.ts';
import { readinessOf } from '../../study/freezing/readiness.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { materialHash } from '../../study/store/material.ts';
import * as material from '../../study/store/material.ts';
import { readParticipants, readTrials } from '../../study/store/responses.ts';
import { skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { startProviderAndSites } from '../helpers/providers.ts';
import { warcRecord } from '../helpers/warc.ts';
import { freshCollection } from '../indexing/helpers.ts';
import { startSite } from '../pages/site.ts';
import { pageHtml, readSummaries, TOPICS, workspace } from './helpers.ts';

const summariesOf = (db, condition) => readSummaries(db, 'kelp').filter((row) => row.condition === condition);
const viewOf = (db, id) => material.readBlob(db, material.findPage(db, 'kelp', id).viewHash).toString();
const PIXEL = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');

describe('freezing', () => {
  it('gives one hash to one material, and drops pilots only when that changes', async () => {
    const { db, settings, create } = workspace();
    const first = await create();
    expect((await workspace().create()).hash).toBe(first.hash);
    expect(material.readPageSource(db, material.findPage(db, 'kelp', 'd1')).bytes.toString()).toBe(pageHtml('d1'));
    await runPilot(settings, first, 2);
    expect(readParticipants(db, await create(), { pilot: true })).toHaveLength(2);

    const changed = await create({ topics: TOPICS.slice(0, 1), conditions: [{ name: 'short', words: 20 }] });
    expect(readParticipants(db, changed, { pilot: true })).toEqual([]);
    expect(readSummaries(db, 'kelp').map(({ page, condition }) => page + condition)).toEqual(['d1short', 'd2short']);
    expect(db.prepare('SELECT count(*) FROM blobs').pluck().get()).toBe(4);
  });

  it('leaves a launched study as it is', async () => {
    const { db, create, study } = workspace();
    const { hash } = await create();
    await launchStudy(db, 'kelp');
    await expect(create({ title: 'Another' })).rejects.toThrow(/is launched and cannot change/);
    expect([study().state, materialHash(db, study())]).toEqual(['launched', hash]);
  });

  it('takes no crawled page that forbids copies, and every page of an archive', async () => {
    const closed = (name) => pageHtml(name, '<meta name="robots" content="noarchive">');
    const site = await startSite({ '/': pageHtml('open', '<a href="closed">More</a>'), '/closed': closed('crawled') });
    const { db, settings, write, create } = workspace();
    const archive = write('web.warc', warcRecord('https://coast.example/kept', closed('archived')));
    await freshCollection(settings.data).index(site.url, archive);
    await create({ topics: TOPICS.slice(0, 1), pages: { collection: 'c' } });
    const titles = material.readItems(db, 'kelp').map(({ page }) => material.findPage(db, 'kelp', page).title);
    expect(titles.sort()).toEqual(['Coast notes archived', 'Coast notes open']);
    expect(material.findPage(db, 'kelp', `${site.host}/closed`).error).toMatch(/does not allow copies/);
  });

  it('replaces a failed page, and on a second run asks only for that one', async () => {
    let broken = true;
    const flaky = (_, response) =>
      response.writeHead(broken ? 404 : 200, { 'content-type': 'text/html' }).end(pageHtml('two'));
    const web = await startProviderAndSites([
      { html: pageHtml('one') },
      { handler: flaky },
      { html: pageHtml('three') },
    ]);
    onTestFinished(web.close);
    const { db, create } = workspace(web.settings);
    const study = {
      topics: TOPICS.slice(0, 1),
      pages: { providers: 'configured', perTopic: 2 },
      conditions: [{ name: 'engine', show: 'snippet' }],
    };
    expect((await create(study)).definition.pages.providers).toEqual(['searxng']);
    expect(material.readItems(db, 'kelp').map(({ rank }) => rank)).toEqual([1, 3]);
    expect(material.findPage(db, 'kelp', web.urls[1]).error).toBeTruthy();
    expect(JSON.parse(summariesOf(db, 'engine')[0].content)).toMatchObject({
      title: 'Page 1',
      snippet: 'The snippet of page 1.',
    });

    broken = false;
    web.fetched.length = web.searches.length = 0;
    await create(study);
    expect([web.searches, web.fetched]).toEqual([[], ['/page-2']]);
    expect(material.readItems(db, 'kelp').map(({ rank }) => rank)).toEqual([1, 2]);
  });

  it('stops at a provider’s failure, and blocks the launch until it has been finished', async () => {
    const provider = await startServer((_, response) => response.writeHead(500).end());
    onTestFinished(provider.close);
    const { db, create } = workspace();
    await expect(create({ pages: { providers: [`searxng=${provider.url}`] } })).rejects.toThrow(/searxng .*again/);
    await expect(launchStudy(db, 'kelp')).rejects.toThrow(/not wholly frozen/);
  });

  it('refuses a provider whose terms forbid storage, before asking it', async () => {
    const web = await startProviderAndSites([{}]);
    onTestFinished(web.close);
    const { db, create } = workspace();
    const providers = web.settings.providers.map((provider) => provider.replace('searxng', 'brave'));
    await expect(create({ pages: { providers } })).rejects.toThrow(
      /line \d+: pages.providers cannot be brave, because a study stores/,
    );
    expect([web.searches, material.listStudies(db)]).toEqual([[], []]);
  });

  it('keeps a listed page’s style sheet and image inside it', async () => {
    const files = {
      '/a/page': ['text/html', pageHtml('one', '<link rel="stylesheet" href="look.css"><img src="/dot.gif" alt="">')],
      '/a/look.css': ['text/css', 'h2 { color: teal }'],
      '/dot.gif': ['image/gif', PIXEL],
      '/notes': [
        'text/plain',
        `Notes\n\n${'Kelp is in decline <here> and the otters have gone from the bay. '.repeat(4)}`,
      ],
    };
    const site = await startServer(({ url }, response) =>
      response.writeHead(files[url] ? 200 : 404, { 'content-type': files[url]?.[0] ?? '' }).end(files[url]?.[1]),
    );
    onTestFinished(site.close);
    const { db, write, create } = workspace({ allowHosts: ['127.0.0.1'] });
    write('urls.txt', `1\t${site.url}/a/page\n2\t${site.url}/notes\n`);
    await create({ pages: { urls: 'urls.txt' } });
    expect(viewOf(db, `${site.url}/a/page`)).toContain(
      `<style>h2 { color: teal }</style><img alt="" src="data:image/gif;base64,${PIXEL.toString('base64')}">`,
    );
    expect(viewOf(db, `${site.url}/notes`)).toContain('in decline &lt;here&gt; and');
  });

  it('searches a folder, with the style sheets that lie in it', async () => {
    const { db, folder, write, create } = workspace();
    mkdirSync(join(folder, 'pages/deep'), { recursive: true });
    write('pages/deep/one two.html', pageHtml('one', '<link rel="stylesheet" href="../look.css">'));
    write('pages/look.css', 'h2 { color: teal }');
    await create({ pages: { folder: 'pages' } });
    expect(material.readItems(db, 'kelp')).toMatchObject([
      { page: 'deep/one two.html', snippet: expect.stringMatching(/kelp/) },
      { topic: '2' },
    ]);
    expect(viewOf(db, 'deep/one two.html')).toContain('color: teal');
  });

  it('makes a flat summary as long as the tree, without its headings', async () => {
    const { db, create } = workspace();
    await create({
      conditions: [
        { name: 'flat', structure: 'none', lengthOf: 'tree' },
        { name: 'tree', words: 200 },
      ],
    });
    const [flat, tree] = ['flat', 'tree'].map((condition) => summariesOf(db, condition)[0]);
    expect([flat, tree].map(({ content }) => content.includes('"kind":"heading"'))).toEqual([false, true]);
    expect(Math.abs(flat.words - tree.words)).toBeLessThanOrEqual(0.1 * tree.words);
    expect(flat.content).not.toMatch(/"text":"(Kelp forests|Otters)"/);
  });

  it('names the shared pages that the design cannot keep to one condition', async () => {
    const { db, create, write } = workspace();
    write('run.txt', '1 Q0 d1 1 1 test\n2 Q0 d1 1 1 test\n');
    expect(readinessOf(db, await create()).warnings).toEqual([expect.stringMatching(/under two conditions.*: d1\./)]);
  });

  it.each([
    [
      { conditions: [{ name: 'a', method: 'best' }] },
      /line \d+: conditions\[1\].method is "best", which is unknown. Choose from: .*tree/,
    ],
    [{ qrels: 'missing.txt' }, /line \d+: qrels names .*missing.txt, which does not exist/],
    [{ practiceTopics: ['9'] }, /line \d+: practiceTopics\[1\] is "9", but no topic has that id/],
    [{ pages: { collection: 'nowhere' } }, /line \d+: pages.collection is "nowhere", but there is no such collection/],
  ])('names the line of %j', async (study, message) => {
    await expect(workspace().create(study)).rejects.toThrow(message);
  });
});

describe('a missing summary blocks the launch', () => {
  it('until it is imported', async () => {
    const { db, write, create } = workspace();
    const conditions = [{ name: 'theirs', show: 'imported', file: 'theirs.jsonl' }];
    const lines = (ids) =>
      ids.map((page) => JSON.stringify({ page, summary: `Kelp <b>dies</b> at ${page}.` })).join('\n');
    write('theirs.jsonl', lines(['d1', 'd2', 'd3']));
    await create({ conditions });
    await expect(launchStudy(db, 'kelp')).rejects.toThrow(/"theirs" lacks 1 summary: d4 \(topic 2\)/);

    write('theirs.jsonl', lines(['d1', 'd2', 'd3', 'd4']));
    await create({ conditions });
    expect((await launchStudy(db, 'kelp')).state).toBe('launched');
    const { sections } = JSON.parse(summariesOf(db, 'theirs')[0].content).summary;
    expect(sections).toMatchObject([{ text: 'Kelp <b>dies</b> at d1.', marks: [{ start: 0, end: 4 }] }]);
  });

  it('until its outline is marked, which the summary then follows', async () => {
    const { db, create } = workspace();
    await create({ conditions: [{ name: 'marked', method: 'paper', structure: 'hand' }] });
    await expect(launchStudy(db, 'kelp')).rejects.toThrow(/lacks 4 summaries.*editor/);
    for (const row of material.readPages(db, 'kelp')) {
      const page = readPage(material.readPageSource(db, row));
      const lines = labelsFromStructure(page.units, structureByRules(page)).slice(0, -2);
      insert(db, 'labels', {
        study: 'kelp',
        page: row.id,
        pageHash: row.hash,
        label: JSON.stringify({ lines }),
        savedAt: '',
      });
    }
    await launchStudy(db, 'kelp');
    const text = summaryText(JSON.parse(summariesOf(db, 'marked')[0].content).summary);
    expect([text.includes('Kelp forests'), text.includes('Otters')]).toEqual([true, false]);
  });
});

it('a frozen view keeps the text, and nothing that runs or leads elsewhere', () => {
  const html = `<meta charset="windows-1252"><meta http-equiv="refresh" content="0;url=http://127.0.0.1:1/"><base href="http://127.0.0.1:1/">
    <link rel="preconnect" href="http://127.0.0.1:1/"><style>@import "//127.0.0.1:1/a"; p { background: url(//127.0.0.1:1/b) }</style>
    <body onload="alert(1)"><script>alert(1)</script><noscript><p>Caf\xe9</p></noscript><iframe src="//127.0.0.1:1/"></iframe>
    <a href="javascript:alert(1)" target="_top">out</a><a href="#end">down</a><img src="//127.0.0.1:1/c" srcset="//127.0.0.1:1/d 2x">
    <noscript>&lt;img src="//127.0.0.1:1/e"&gt;</noscript><form action="//127.0.0.1:1/"><input autofocus></form><svg><a xlink:href="//127.0.0.1:1/"><text>drawn</text></a></svg>`;
  const view = frozenView({ bytes: Buffer.from(html, 'latin1') }, new Map());
  expect(view).not.toMatch(/127\.0\.0\.1|alert|autofocus|1252|_top/);
  expect(view).toMatch(/Café.*<a href="#">out<\/a><a href="#end">down.*drawn/s);
});

it('a matched length is reached though a long sentence straddles it', () => {
  const sentence = (place, start, words) => `<p>${start} ${`near${place} `.repeat(words - 4)}today.</p>`;
  const html = [
    sentence(0, 'Kelp forest decline', 20),
    sentence(1, 'Kelp forest decline', 30),
    ...[2, 3, 4].map((place) => sentence(place, 'Some kelp grows', 7)),
  ].join('');
  const prepared = prepare(outlineOf(readPage({ bytes: Buffer.from(html) })));
  const options = { query: 'kelp forest decline', method: 'flat' };
  const lengths = (make) =>
    [35, 40, 45].map((words) => Math.abs(make(prepared, { ...options, words }).words / words - 1));
  expect(Math.max(...lengths(summarize))).toBeGreaterThan(0.1);
  expect(Math.max(...lengths(summarizeToLength))).toBeLessThanOrEqual(0.1);
});

describe('a file that is edited after freezing', () => {
  it.each(['study.yaml', 'topics.tsv', 'run.txt'])('blocks the launch until %s is frozen again', async (name) => {
    const { db, folder, settings, write, create } = workspace();
    write('topics.tsv', '1\tkelp\n2\totter\n');
    await create({ topics: 'topics.tsv' });
    appendFileSync(join(folder, name), '# An afterthought\n');
    await expect(launchStudy(db, 'kelp')).rejects.toThrow(`${name} has changed since it was frozen`);
    await createStudy(db, join(folder, 'study.yaml'), settings);
    expect((await launchStudy(db, 'kelp')).state).toBe('launched');
  });

  it('does not keep a launched study from opening again, nor does a file that has gone block a launch', async () => {
    const { db, folder, file, create } = workspace();
    await create();
    rmSync(join(folder, 'run.txt'));
    await launchStudy(db, 'kelp');
    file({ title: 'Another title' });
    expect((await launchStudy(db, 'kelp')).definition.title).toBe('Life in the kelp');
  });

  it('is named when a copy with the same name replaces its draft', async () => {
    const { db, settings, file, write } = workspace();
    const first = file();
    expect((await createStudy(db, first, settings)).replaced).toBeUndefined();
    expect((await createStudy(db, write('copy.yaml', readFileSync(first)), settings)).replaced).toBe(first);
  });
});

describe('a run', () => {
  const runOf = (depth) =>
    TOPICS.flatMap(({ id }) => Array.from({ length: depth }, (_, rank) => `${id} Q0 p${rank} 0 ${-rank} x\n`)).join('');
  const assessment = { kind: 'assessment', conditions: undefined, grades: ['No', 'Yes'] };

  it('is taken whole if it is short, and else is cut only where the study says', async () => {
    const { db, create, write } = workspace();
    const ids = Array.from({ length: 12 }, (_, rank) => `p${rank}`);
    write('documents.jsonl', ids.map((id) => JSON.stringify({ id, html: pageHtml(id) })).join('\n'));
    write('run.txt', runOf(12));
    await create(assessment);
    expect(material.readItems(db, 'kelp')).toHaveLength(24);

    write('run.txt', runOf(100));
    await expect(create(assessment)).rejects.toThrow(/pages.run has up to 100 pages a topic.*perTopic: 10/);
    await create({ ...assessment, pages: { run: 'run.txt', documents: ['documents.jsonl'], perTopic: 11 } });
    expect(material.readItems(db, 'kelp')).toHaveLength(22);
  });

  it('finds its documents in a folder by their numbers', async () => {
    const { db, create, write } = workspace();
    for (const name of ['north', 'south']) write(`pages/${name}.html`, pageHtml(name));
    write('run.txt', '1 Q0 south.html 0 2 x\n1 Q0 lost.html 0 1 x\n');
    await create({ ...assessment, pages: { run: 'run.txt', folder: 'pages' } });
    expect(material.readPages(db, 'kelp').map(({ id, error }) => [id, error])).toEqual([
      ['lost.html', 'No document has this id.'],
      ['south.html', null],
    ]);
  });

  it('counts the pages that the qrels do not judge, and can take them as not relevant', async () => {
    const { db, settings, create, write } = workspace();
    write('qrels.txt', '1 0 d1 1\n');
    for (const [unjudged, truth] of [
      [undefined, null],
      ['irrelevant', 0],
    ]) {
      const study = await create({ truth: 'qrels', qrels: 'qrels.txt', unjudged });
      expect(readinessOf(db, study).warnings).toEqual([expect.stringMatching(/do not judge 3 of the 4 pages/)]);
      await runPilot(settings, study, 1);
      const truths = [...readTrials(db, study, { pilot: true })].map((trial) => [trial.page, trial.truth]);
      expect(Object.fromEntries(truths)).toEqual({ d1: 1, d2: truth, d3: truth, d4: truth });
    }
  });
});

it('imported summaries can be made from the pages of a draft that waits for them', async () => {
  const { folder, file } = workspace();
  file({ conditions: [{ name: 'ours', show: 'imported', file: 'ours.jsonl' }] });
  const run = (command) => skimtree(command.split(' '), { cwd: folder });
  expect(await run('study create study.yaml --data data')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/lacks 4 summaries.*study export kelp --format pages/),
  });
  await run('study export kelp --format pages --out pages --data data');
  const made = await skimtree(['summarize', '--batch', 'pages.jsonl'], { cwd: join(folder, 'pages') });
  appendFileSync(join(folder, 'ours.jsonl'), made.stdout);
  await run('study create study.yaml --data data');
  expect((await run('study launch kelp --data data')).stdout).toMatch(/^Launched/);
});
