import { load } from 'cheerio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { indexInto } from '../../search/collections/manage.ts';
import { runPilot } from '../../server/study/pilot.ts';
import { readinessOf } from '../../study/freezing/readiness.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { withdrawNamed } from '../../study/sessions/leaving.ts';
import { readEvents, readParticipants } from '../../study/store/responses.ts';
import { skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { startProviderAndSites } from '../helpers/providers.ts';
import { answer, briefed, enrol, pageHtml, running, TOPICS, workspace } from './helpers.ts';

const SEARCH = { kind: 'search', pages: { folder: 'pages' }, ratings: false, conditions: [{ name: 'trees' }] };

function withPages(settings) {
  const space = workspace(settings);
  for (const name of ['north', 'south', 'index']) space.write(`pages/${name}.html`, pageHtml(name));
  return space;
}

async function resultsAt({ url }, position, query) {
  const $ = load(await (await fetch(`${url}/${position}/search?q=${query}`)).text());
  const links = [...$('.result h2 a')].map((link) => new URL(link.attribs.href, url));
  return { $, links, ids: links.map((link) => link.searchParams.get('id')) };
}

describe('a search of the live web', () => {
  it('shows and stores only the pages that it listed, and erases them on withdrawal', async () => {
    const gone = { handler: (_, response) => response.writeHead(404).end() };
    const web = await startProviderAndSites([{ html: pageHtml('one', '<script>alert(1)</script>') }, gone]);
    onTestFinished(web.close);
    const { providers, allowHosts } = web.settings;
    const { link, db, study, settings } = await running({ ...SEARCH, pages: { providers } }, workspace({ allowHosts }));
    expect([study().definition.pages.providers, web.searches]).toEqual([['searxng'], []]);
    expect(await (await fetch(link)).text()).toContain('sent on to a search engine');
    const person = await enrol(link);
    await person.send(briefed());
    const { $, links, ids } = await resultsAt(person, 1, 'otter+diet+zebra');
    expect([ids, web.searches[0].q]).toEqual([web.urls, 'otter diet zebra']);
    expect($('.answer .tree').text()).toContain('The diet of an otter');
    expect($.text()).not.toContain('Not in this page');

    const [shown, failed] = await Promise.all(links.map(async (url) => (await fetch(url)).text()));
    expect([shown.includes('station one'), shown.includes('<script')]).toEqual([true, false]);
    expect(failed).toMatch(/data-frozen.*cannot be shown/s);
    links[0].searchParams.set('id', `${web.urls[0]}?unlisted`);
    expect((await fetch(links[0])).status).toBe(404);
    const opened = db.prepare('SELECT url FROM openedPages').pluck();
    expect(opened.all()).toEqual([web.urls[0]]);
    withdrawNamed(db, study(), ['P001']);
    expect(opened.all()).toEqual([]);

    await runPilot(settings, study(), 1);
    const stored = [...readEvents(db, study(), { pilot: true })].find(({ type }) => type === 'results');
    expect(JSON.parse(stored.data).hits).toMatchObject([
      { page: web.urls[0], title: 'Page 1', snippet: 'The snippet of page 1.', summary: expect.any(String) },
      { page: web.urls[1], summary: null },
    ]);
  });

  it('does not pass a provider that is down for one that found nothing', async () => {
    const provider = await startServer((_, response) => response.writeHead(500).end());
    onTestFinished(provider.close);
    const person = await enrol((await running({ ...SEARCH, pages: { providers: [`searxng=${provider.url}`] } })).link);
    await person.send(briefed());
    expect((await fetch(`${person.url}/1/search?q=kelp`)).status).toBe(503);
  });

  it('is refused where the provider’s terms forbid storing', async () => {
    const conditions = [{ name: 'paid', providers: ['brave=http://127.0.0.1:1'] }];
    await expect(withPages({ braveKey: 'key' }).create({ ...SEARCH, conditions })).rejects.toThrow(
      /conditions\[1\].providers cannot be brave, because a study stores its results/,
    );
  });
});

it('a condition can have its own ranking: a run, a collection or a provider', async () => {
  const web = await startProviderAndSites([{}]);
  onTestFinished(web.close);
  const space = withPages({ allowHosts: ['127.0.0.1'] });
  const other = ['index', 'east'].map((name) => space.write(`other/${name}.html`, pageHtml(`other ${name}`)));
  await indexInto(space.settings, 'other', { paths: [other[0].replace('index.html', '')] });
  const ranking = ['south.html', 'lost.html', 'north.html'];
  space.write(
    'fixed.txt',
    TOPICS.flatMap(({ id }) => ranking.map((page, rank) => `${id} Q0 ${page} 0 ${9 - rank} x\n`)).join(''),
  );
  const conditions = [
    { name: 'own' },
    { name: 'fixed', run: 'fixed.txt' },
    { name: 'second', collection: 'other' },
    { name: 'live', providers: web.settings.providers },
  ];
  const { link, db, study } = await running({ ...SEARCH, design: 'between', conditions }, space);
  expect(readinessOf(db, study())).toMatchObject({
    differences: [
      expect.stringMatching(
        /^Ranking: a search of pages \(own\); the run fixed.txt.*other \(second\); live from searxng/,
      ),
    ],
    warnings: [expect.stringMatching(/2 of the 6 results in the run/)],
  });
  const seen = {};
  for (const index of conditions.keys()) {
    const person = await enrol(link);
    await person.send(briefed());
    const { $, ids, links } = await resultsAt(person, 1, 'otter');
    const { group } = readParticipants(db, study())[index];
    seen[group] = group === 'fixed' ? ids : ids.sort();
    expect([$('.snippet').length, $('.answer .tree').length]).toEqual([ids.length, ids.length]);
    expect(await (await fetch(links[0])).text()).toContain('data-frozen');
  }
  expect(seen).toEqual({
    own: ['index.html', 'north.html', 'south.html'],
    fixed: ['south.html', 'north.html'],
    second: ['east.html', 'second:index.html'],
    live: web.urls,
  });
});

it('qrels that match no page block the launch, and those that match some are counted', async () => {
  const { db, create, write } = withPages();
  write('qrels.txt', '1 0 north 1\n');
  await create({ ...SEARCH, qrels: 'qrels.txt' });
  await expect(launchStudy(db, 'kelp')).rejects.toThrow(/qrels match none.*such as north, .*such as index.html/);
  write('qrels.txt', '1 0 north.html 1\n1 0 west.html 1\n1 0 east.html 0\n');
  expect(readinessOf(db, await create({ ...SEARCH, qrels: 'qrels.txt' }))).toMatchObject({
    blockers: [],
    warnings: [expect.stringMatching(/^1 of the 2 relevant pages/)],
  });
});

it('a study that a new summariser paused goes on when told to, and stores each person’s version', async () => {
  const { link, db, study, settings } = await running(SEARCH, withPages());
  const [done, midway] = [await enrol(link), await enrol(link)];
  await done.send(briefed(), answer(1, 'finished'), answer(2, 'finished'));
  await midway.send(briefed());
  db.exec(`UPDATE studies SET summariser = 'old'; UPDATE participants SET summariser = 'old'`);
  expect([(await fetch(link)).status, (await midway.send()).step.key]).toEqual([503, 'paused']);

  expect((await skimtree(['study', 'resume', 'kelp', '--data', settings.data])).stdout).toMatch(/goes on/);
  expect((await resultsAt(midway, 1, 'otter')).ids).toHaveLength(3);
  await enrol(link);
  expect(readParticipants(db, study()).map(({ summariser }) => summariser)).toEqual([
    'old',
    `old ${SUMMARISER_VERSION}`,
    SUMMARISER_VERSION,
  ]);
});
