import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_CRAWL_QUERIES } from '../../fetching/limits.ts';
import { describeNeeding } from '../helpers/browser.ts';
import { program } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { serve } from '../helpers/server.ts';
import { redirect, reply, startSite } from '../pages/site.ts';
import { closedPort } from '../providers/asking.ts';
import { freshCollection } from './helpers.ts';

// Debian leaves /usr/sbin out of a user's path.
const nginx = ['nginx', '/usr/sbin/nginx'].find((name) => spawnSync(name, ['-v']).status === 0);

const page = (name, ...links) =>
  pageOf(name, `All about the ${name}.`, ...links.map((link) => `<a href="${link}">More</a>`));
const sitemap = (tag, ...urls) => `<set>${urls.map((url) => `<${tag}><loc>${url}</loc></${tag}>`).join('')}</set>`;
const namesIn = async (pages) => Object.keys(await pages()).map((path) => path.replace(/^[^/]*/, ''));

/** Serves the `www` of a folder. `requests` gives the log's lines since it was last called. */
async function startNginx(folder, url) {
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  const config = `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
    http { ${scratch.join(' ')} types { text/html html; } log_format short '$status $request_uri';
      server { listen ${new URL(url).host}; root www; gzip on; access_log access.log short; } }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log']);
  const closed = once(child, 'close');
  const stop = () => child.kill() && closed;
  onTestFinished(stop);
  await vi.waitUntil(() => existsSync(join(folder, 'nginx.pid')), { timeout: 20_000 });
  let read = 0;
  const requests = () => {
    const lines = readFileSync(join(folder, 'access.log'), 'utf8').trim().split('\n').slice(read);
    read += lines.length;
    return lines;
  };
  return { stop, requests };
}

describeNeeding(nginx, 'Install nginx with "apt install nginx".', 'a manual that nginx serves', () => {
  test('is crawled, changed and crawled again, and loses nothing while it is down', async () => {
    const url = await closedPort();
    const folder = writeFiles({
      'www/robots.txt': `User-agent: *\nDisallow: /guide/drafts/\nSitemap: ${url}/maps.xml`,
      'www/maps.xml': sitemap('sitemap', `${url}/map.xml.gz`),
      'www/map.xml.gz': gzipSync(sitemap('url', `${url}/guide/lone.html`, `${url}/blog.html`)),
      'www/blog.html': page('blog'),
      'www/guide/index.html': page(
        'mill',
        'pond.html#gate',
        'gears',
        'drafts/a.html',
        'all.html',
        '/blog.html',
        'no.html',
      ),
      'www/guide/pond.html': page('pond', 'index.html', 'weir.html?utm_source=pond', 'plan.png'),
      'www/guide/weir.html': page('weir'),
      'www/guide/gears/index.html': page('gears'),
      'www/guide/drafts/a.html': page('draft'),
      'www/guide/all.html': `<meta name="robots" content="noindex">${page('list', 'stones.html')}`,
      'www/guide/stones.html': page('stones'),
      'www/guide/lone.html': page('loner'),
    });
    const { stop, requests } = await startNginx(folder, url);
    const server = await serve([]);
    const { index, pages } = freshCollection(server.data);
    const crawl = () => index(`${url}/guide`);

    expect(await crawl()).toMatchObject({ code: 0, added: 6, excluded: 2, stderr: '' });
    const first = ['gears/index', 'index', 'lone', 'pond', 'stones', 'weir'].map((name) => `/guide/${name}.html`);
    expect(await namesIn(pages)).toEqual(first);
    expect(requests().join()).not.toMatch(/drafts|blog|png|utm/);

    writeFiles({ 'www/guide/weir.html': page('sluice', 'new.html'), 'www/guide/new.html': page('newcomer') }, folder);
    utimesSync(join(folder, 'www/guide/weir.html'), 2e9, 2e9);
    rmSync(join(folder, 'www/guide/stones.html'));
    rmSync(join(folder, 'www/map.xml.gz'));
    expect(await crawl()).toMatchObject({ code: 0, added: 1, changed: 1, unchanged: 4, removed: 1 });
    const downloaded = requests().filter((line) => line.startsWith('200 /guide'));
    expect(downloaded.sort()).toEqual(['all', 'new', 'weir'].map((name) => `200 /guide/${name}.html`));
    const second = await pages();

    renameSync(join(folder, 'www'), join(folder, 'unmounted'));
    expect(await crawl()).toMatchObject({
      code: 1,
      removed: 0,
      stderr: expect.stringContaining('No page was removed'),
    });
    await stop();
    expect(await crawl()).toMatchObject({
      code: 1,
      removed: 0,
      stderr: expect.stringContaining('could not be reached'),
    });
    expect(await pages()).toEqual(second);

    const $ = await server.html('/search?q=!c+sluice');
    expect($(`.result a[href="${url}/guide/weir.html"]`).length).toBeGreaterThan(0);
    expect($('.summary').text()).toContain('All about the sluice.');
    expect(await (await server.get($('a[href^="/reader"]').attr('href'))).text()).toContain('All about the');
    expect((await index('--paths')).paths).toEqual([{ path: `${url}/guide`, pages: 6 }]);
    expect(await index('--drop', `${url}/guide/`)).toMatchObject({ removed: 6, pages: 0 });
  }, 180_000);
});

test.each(['/docs', '/docs/index.html'])(
  'a page that was crawled from %s is removed by a crawl of /docs/',
  async (first) => {
    const routes = {
      '/docs/': reply(page('mill', '/docs/a', '/docs/b')),
      '/docs/a': reply(page('pond')),
      '/docs/b': reply(page('weir')),
      '*': reply('', {}, 404),
    };
    routes[first] = redirect('/docs/');
    const site = await startSite(routes);
    const { index } = freshCollection();
    expect(await index(site.url + first)).toMatchObject({ pages: 3 });
    routes['/docs/'] = reply(page('mill', '/docs/b'));
    delete routes['/docs/a'];
    expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 0, removed: 1, pages: 2 });
  },
);

const framed = (title, text, footer = 'The mill is kept by volunteers.') =>
  `<title>${title}</title><nav><a href="/docs/">Home</a> <a href="/docs/a">Pond</a> <a href="/docs/b">Weir</a></nav>
  <main><h1>${title}</h1><p>${text}</p></main><footer>${footer}</footer>`;
const manual = (footer) => ({
  '/docs/': framed('The mill', 'A tide mill grinds corn with water that the sea leaves behind.', footer),
  '/docs/a': framed('The pond', 'Dredge its silt every third summer, when neap tides give least flow.', footer),
  '/docs/b': framed('The weir', 'Oak boards hold back storm surges and must be tarred each spring.', footer),
});
function notice(request, response) {
  const text = `We are working on ${request.url}, so please come back soon. Request ${randomUUID()}, at ${new Date()}.`;
  reply(framed('Back soon', text))(request, response);
}

test.each([
  ['one notice for every address', reply(page('maintenance'))],
  [
    'a redirect to a notice',
    (request, response) => (request.url === '/wait' ? reply(page('wait')) : redirect('/wait'))(request, response),
  ],
  ['a notice that names the address and the request', notice],
  [
    'such a notice that says noindex',
    (request, response) => notice(request, response.setHeader('x-robots-tag', 'noindex')),
  ],
  [
    'the shell of an application',
    (request, response) => reply(`<title>Mill</title><div id="${request.url}">`)(request, response),
  ],
  ['errors', reply('', {}, 500)],
])('a site that answers with %s loses no page', async (_name, handler) => {
  const routes = manual();
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  await index(`${site.url}/docs/`);
  const before = await pages();
  for (const path of ['*', ...Object.keys(routes)]) routes[path] = handler;
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 1, pages: 3 });
  expect(await pages()).toEqual(before);
});

test('pages that give a notice are kept while the rest of the site is up, until --prune', async () => {
  const routes = manual();
  // Half of this page's text is in the notice too, as a short page's frame would be.
  routes['/docs/'] += '<a href="c">Shop</a>';
  routes['/docs/c'] = framed('Shop', 'Flour is sold out today, so please come back soon.');
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  await index(`${site.url}/docs/`);
  const before = await pages();
  Object.assign(routes, { '/docs/a': notice, '/docs/b': notice, '/docs/c': notice });
  expect(await index(`${site.url}/docs/`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/3 of its.*--prune/),
  });
  expect(await pages()).toEqual(before);
  expect(await index(`${site.url}/docs/`, '--prune')).toMatchObject({ code: 0, changed: 3 });
});

const moved = (location) => reply('', { location }, 301);

test.each([
  ['a temporary redirect to a notice', redirect('/docs/wait')],
  ['a permanent redirect to a notice', moved('/docs/wait')],
  ['a permanent redirect to an error', moved('/busy')],
  ['an error in JSON with status 200', reply('{"ok":false}', { 'content-type': 'application/json' })],
  ['status 204', reply('', {}, 204)],
])('the part of a site that answers with %s loses no page, until --prune', async (_name, handler) => {
  const routes = { ...manual(), '/docs/wait': notice, '/busy': reply('', {}, 503) };
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  await index(`${site.url}/docs/`);
  const before = await pages();
  Object.assign(routes, { '/docs/a': handler, '/docs/b': handler });
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 1, stderr: expect.stringContaining('--prune') });
  expect(await pages()).toEqual(before);
  expect(await index(`${site.url}/docs/`, '--prune')).toMatchObject({ code: 0, removed: 2 });
});

test('a page that has moved for good, within the crawl or out of it, leaves its old address', async () => {
  const routes = manual();
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  await index(`${site.url}/docs/`);
  Object.assign(routes, { '/docs/pond': routes['/docs/a'], '/weir': routes['/docs/b'] });
  Object.assign(routes, { '/docs/a': moved('pond'), '/docs/b': moved('/weir') });
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 0, added: 1, removed: 2 });
  expect(await namesIn(pages)).toEqual(['/docs/index.html', '/docs/pond']);
});

test('a new footer on every page, and pages that are all rewritten, are no notice', async () => {
  const routes = manual();
  const site = await startSite(routes);
  const { index } = freshCollection();
  await index(`${site.url}/docs/`);
  const footer = 'Our shop now opens on Sundays, and sells flour by post to every part of the country.';
  Object.assign(routes, manual(footer));
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 0, changed: 3 });
  Object.assign(routes, {
    '/docs/': framed('Visiting', 'Coaches park beside our chapel, and dogs are welcome outdoors.', footer),
    '/docs/a': framed('Birds', 'Herons nest among reeds here from March. See <a href="c">egrets</a>.', footer),
    '/docs/b': framed('Repairs', 'Steel gates replaced rotten timber during last autumn.', footer),
    '/docs/c': page('egret'),
  });
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 0, changed: 3, added: 1 });
});

test('a site that has moved is followed only with --prune', async () => {
  const routes = { '/latest/': redirect('/1/'), '/1/': page('one', 'a'), '/1/a': page('a'), '/2/': page('two') };
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  await index(`${site.url}/latest/`);
  routes['/latest/'] = redirect('/2/');
  expect((await index(`${site.url}/latest/`)).stderr).toMatch(/now leads to .*\/2\/.*--prune/);
  expect(await index(`${site.url}/latest/`, '--prune')).toMatchObject({ code: 0, removed: 2 });
  expect(await namesIn(pages)).toEqual(['/2/index.html']);
});

test('a calendar and endless parameters come to an end, and the limits are named', async () => {
  const site = await startSite({
    '/': page('home', '/month/0', '/shop?f=', '/story?print=1'),
    '/story': `<link rel="canonical" href="/story">${page('story')}`,
    '*': (request, response) => {
      const month = /\/month\/(\d+)/.exec(request.url)?.[1];
      const links = month ? [Number(month) + 1] : [...'abc'].map((filter) => request.url + filter);
      reply(page(request.url, ...links))(request, response);
    },
  });
  const { index, pages } = freshCollection();
  expect(await index(site.url, '--max-pages', '5')).toMatchObject({
    pages: 4,
    stderr: expect.stringContaining('--max-pages'),
  });
  const { code, stderr } = await index(site.url);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/--max-depth.*\n.*differ only after/)]);
  expect(stderr).not.toContain('Warning');
  const names = await namesIn(pages);
  expect(['/month', '/shop', '/story'].map((start) => names.filter((name) => name.startsWith(start)).length)).toEqual([
    20,
    MAX_CRAWL_QUERIES,
    1,
  ]);
});

test('a crawl keeps to its delay, and goes on after an interruption without asking twice', async () => {
  const times = [];
  const site = await startSite({
    '/robots.txt': reply('User-agent: skimtree\nCrawl-delay: 0.3', { 'content-type': 'text/plain' }),
    '*': (request, response) => {
      times.push(performance.now());
      reply(page(request.url, ...(request.url === '/' ? 'abcdefgh' : [])))(request, response);
    },
  });
  const { args, index } = freshCollection();
  const child = spawn(process.execPath, [program, ...args, site.url]);
  await vi.waitUntil(() => site.count('/c'), { timeout: 50_000, interval: 5 });
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(await index(site.url)).toMatchObject({ code: 0, pages: 9 });
  expect(['/a', '/b', '/h'].map(site.count)).toEqual([1, 1, 1]);
  expect(Math.min(...times.slice(1).map((time, at) => time - times[at]))).toBeGreaterThan(290);
});

test('no link, redirect or sitemap leads a crawl to another private address', async () => {
  const other = await startSite({ '*': page('private') });
  const site = await startSite({
    '/robots.txt': reply(`Sitemap: ${other.url}/map.xml`),
    '/docs/': page('home', `${other.url}/docs/a`, 'out'),
    '/docs/out': redirect(`${other.url}/docs/b`),
    '/away': redirect(other.url),
  });
  const { index } = freshCollection();
  expect(await index(`${site.url}/docs/`)).toMatchObject({ code: 0, pages: 1 });
  expect((await index(`${site.url}/away`)).stderr).toContain('The address is private');
  expect(other.requests).toEqual([]);
});
