import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { createBaseApp } from '../../server/app.ts';
import { listen } from '../../server/listen.ts';
import { studyRoutes } from '../../server/study/index.ts';
import { parseSettings } from '../../settings/load.ts';
import { createStudy } from '../../study/freezing/create.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { StudyService } from '../../study/service.ts';
import { getStudy } from '../../study/store/material.ts';
import { openStudies } from '../../study/store/open.ts';
import { scratchFolder } from '../helpers/cli.ts';

export const TOPICS = [
  { id: '1', query: 'kelp forest decline', description: 'Why are kelp forests shrinking?' },
  { id: '2', query: 'otter diet' },
];

export const PROLIFIC = {
  completionUrl: 'http://127.0.0.1:1/complete',
  codes: { completed: 'CODEDONE', noConsent: 'CODENO', failedChecks: 'CODEFAIL', screenedOut: 'CODEOUT' },
};

export function studyYaml(settings = {}) {
  return stringify({
    name: 'kelp',
    title: 'Life in the kelp',
    kind: 'judgment',
    topics: TOPICS,
    pages: { folder: 'pages' },
    conditions: [
      { name: 'alpha-flat', method: 'flat', words: 30 },
      { name: 'omega-tree', words: 60 },
    ],
    consent: { version: '1', text: 'Please take part.' },
    ...settings,
  });
}

export function pageHtml(name, extra = '') {
  return `<!doctype html><html lang="en"><title>Coast notes ${name}</title><main><h1>Coast notes ${name}</h1>
    <p>These notes from station ${name} describe the shore as the divers found it during three summers of surveys.</p>
    <h2>Kelp forests</h2><p>The kelp forest at station ${name} is in decline because the water has grown warmer.
    Urchins graze the young plants before they can reach the surface.</p>
    <h2>Otters</h2><p>The diet of an otter is mostly urchins, crabs and clams. Where otters hunt, the kelp recovers
    within a few years and shelters many kinds of fish.</p>${extra}</main>`;
}

/** A scratch folder with four documents, a run that gives two to each topic, and an open database. */
export function workspace(settingsGiven = {}) {
  const folder = scratchFolder();
  function write(name, text) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }
  const ids = ['d1', 'd2', 'd3', 'd4'];
  write('documents.jsonl', ids.map((id) => `${JSON.stringify({ id, html: pageHtml(id) })}\n`).join(''));
  write('run.txt', ids.map((id, index) => `${1 + (index >> 1)} Q0 ${id} 1 ${9 - index} test\n`).join(''));
  const settings = parseSettings({
    data: join(folder, 'data'),
    providers: [],
    sampleCollection: false,
    ...settingsGiven,
  });
  const db = openStudies(settings.data);
  onTestFinished(() => void db.close());
  const file = (study = {}) =>
    write('study.yaml', studyYaml({ pages: { run: 'run.txt', documents: ['documents.jsonl'] }, ...study }));
  return {
    folder,
    settings,
    db,
    write,
    file,
    create: async (study, options) => (await createStudy(db, file(study), settings, options)).study,
    study: () => getStudy(db, 'kelp'),
  };
}

export async function serve(settings) {
  const service = new StudyService(settings);
  const server = await listen(createBaseApp(settings, [studyRoutes(service)]), { port: 0, listen: '127.0.0.1' });
  onTestFinished(() => server.close().then(() => service.close()));
  return { service, origin: server.url };
}

/** A study that is launched and served. */
export async function running(study = {}, space = workspace()) {
  await space.create(study);
  await launchStudy(space.db, 'kelp');
  const served = await serve(space.settings);
  return { ...space, ...served, link: `${served.origin}/study/kelp` };
}

export function postForm(url, fields, headers = {}) {
  return fetch(url, { method: 'POST', body: new URLSearchParams(fields), headers, redirect: 'manual' });
}

let eventCount = 0;

export function event(type, position, data = {}) {
  return { id: `e${++eventCount}`, type, position, elapsedMs: 0, at: Date.now(), data };
}

export const briefed = (choices = []) => event('briefed', null, { choices });

export function answer(position, given = 'relevant', rtMs = 4000, responses = undefined) {
  const device = { clockGap: 0, input: 'mouse', viewportWidth: 800, viewportHeight: 600 };
  return event('answer', position, { answer: given, responses, rtMs, hiddenMs: 0, ...device });
}

/** Agrees at a study's link, as a browser would. */
export async function enrol(link, headers = {}) {
  const [, token] = /name="token" value="(.+?)"/.exec(await (await fetch(link, { headers })).text());
  const response = await postForm(link, { token, version: '1', consent: 'yes' }, headers);
  const url = new URL(response.headers.get('location'), link).href;
  async function send(...events) {
    const reply = await fetch(`${url}/events`, { method: 'POST', body: JSON.stringify({ events }) });
    return { status: reply.status, ...(await reply.json()) };
  }
  /** Answers every trial that is left, and gives all the steps seen. */
  async function finish(choose = () => 'relevant') {
    const steps = [(await send(briefed())).step];
    for (let step = steps[0]; step.kind !== 'end'; steps.push(step)) {
      const { kind, position } = step;
      const rating = event('rating', position, { rating: 3 });
      const next =
        kind === 'judge' ? answer(position, choose(step)) : kind === 'rate' ? rating : event('continue', position);
      ({ step } = await send(next));
    }
    return steps;
  }
  return { url, token, cookie: response.headers.get('set-cookie')?.split(';')[0], send, finish };
}

export function readSummaries(db, study) {
  return db.prepare('SELECT * FROM summaries WHERE study = ? ORDER BY topic, page, condition').all(study);
}
