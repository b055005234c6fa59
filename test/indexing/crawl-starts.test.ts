import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { pageOf } from '../helpers/files.ts';
import { redirect, reply, startSite } from '../pages/site.ts';
import { freshCollection } from './helpers.ts';

const page = (name, ...links) =>
  pageOf(name, `All about the ${name}.`, ...links.map((link) => `<a href="${link}">More</a>`));
const refresh = (target) => `<meta http-equiv="refresh" content="0; url=${target}"><p>Redirecting…`;
const sitemap = (tag, ...urls) =>
  `<?xml version="1.0"?><urlset>${urls.map((url) => `<${tag}><loc>${url}</loc></${tag}>`).join('')}</urlset>`;
const xml = (body) => reply(body, { 'content-type': 'application/xml' });

/** A site with these routes, and a collection whose `crawl` also gives the paths that it then holds. */
async function siteWith(routes) {
  const site = await startSite(routes);
  const { index, pages } = freshCollection();
  async function crawl(start, ...more) {
    const outcome = await index(site.url + start, ...more);
    const paths = outcome.pages > 0 ? Object.keys(await pages()).map((path) => path.replace(site.host, '')) : [];
    return { ...outcome, stderr: outcome.stderr.replaceAll(site.url, ''), paths };
  }
  return { url: site.url, crawl };
}

const manual = () => ({
  '/': page('home', '/blog'),
  '/blog': page('blog'),
  '/manual/intro': page('mill', 'pond', '/'),
  '/manual/pond': page('pond', 'weir'),
  '/manual/weir': page('weir'),
});
const MANUAL = ['/manual/intro', '/manual/pond', '/manual/weir'];

test.each([
  ['is a page without an ending', '/manual/intro', {}],
  ['redirects to such a page', '/docs', { '/docs': redirect('/manual/intro') }],
  ['is only a meta refresh', '/docs/', { '/docs/': refresh('../manual/intro#top') }],
  ['refreshes to a redirect', '/docs/', { '/docs/': refresh('/go'), '/go': redirect('/manual/intro') }],
])('a start that %s gives the folder of that page, and says so once', async (_name, start, routes) => {
  const { crawl } = await siteWith({ ...manual(), ...routes });
  expect(await crawl(start)).toMatchObject({
    code: 0,
    paths: MANUAL,
    stderr: expect.stringContaining('pages under /manual/.'),
  });
  expect(await crawl(start)).toMatchObject({ code: 0, unchanged: 3, stderr: '' });
});

test.each([redirect('/docs/en/latest/'), refresh('en/latest/')])(
  'a start that leads deeper gets the sitemap there too',
  async (start) => {
    const routes = { '/docs': redirect('/docs/'), '/docs/': start, '/docs/en/latest/': page('mill') };
    const { url, crawl } = await siteWith(routes);
    routes['/docs/en/latest/sitemap.xml'] = xml(sitemap('url', `${url}/docs/en/latest/pond`));
    routes['/docs/en/latest/pond'] = page('pond');
    const paths = ['/docs/en/latest/index.html', '/docs/en/latest/pond'];
    expect(await crawl('/docs')).toMatchObject({ code: 0, paths, stderr: '' });
  },
);

test('a start without an ending is a folder if it links to pages under itself', async () => {
  const { crawl } = await siteWith({
    ...manual(),
    '/manual/intro': page('mill', 'pond', 'intro/gears'),
    '/manual/intro/gears': page('gears'),
  });
  expect(await crawl('/manual/intro')).toMatchObject({ paths: ['/manual/intro', '/manual/intro/gears'], stderr: '' });
});

test('a folder is found without its closing slash, though the site does not redirect to it', async () => {
  const { crawl } = await siteWith({ ...manual(), '/manual/': page('contents', 'intro') });
  expect(await crawl('/manual')).toMatchObject({ code: 0, pages: 4, stderr: '' });
});

test('a crawl that took the folder of its start keeps it when the start loses its links', async () => {
  const routes = manual();
  const { crawl } = await siteWith(routes);
  await crawl('/manual/intro');
  routes['/manual/intro'] = page('mill');
  delete routes['/manual/weir'];
  expect(await crawl('/manual/intro')).toMatchObject({ code: 0, paths: MANUAL.slice(0, 2) });
});

test('a page that is there to be read is not left for its refresh', async () => {
  const { crawl } = await siteWith({
    ...manual(),
    '/news/': `<meta http-equiv="refresh" content="600; url=/">${page('news', 'today')}`,
    '/news/today': page('day'),
  });
  expect((await crawl('/news/')).paths).toEqual(['/news/index.html', '/news/today']);
});

test.each([
  ['/guide', page('guide', '/blog'), /No other page was found under \/guide\/\..* such as \/blog\..* give \/$/m],
  ['/guide/', page('guide', '/manual/pond', '/manual/weir'), /give \/manual\/$/m],
  ['/guide/', page('guide', 'https://mills.example/a'), /such as https:\/\/mills.example\/a/],
  ['/manual/gears/', page('gears', '/', '../pond'), /give \/manual\/$/m],
  ['/guide/', page('guide'), /runs no scripts/],
])('a crawl of %s that finds one page says why', async (start, body, hint) => {
  const { crawl } = await siteWith({ ...manual(), [start]: body });
  expect(await crawl(start)).toMatchObject({ code: 0, pages: 1, stderr: expect.stringMatching(hint) });
});

test.each([
  [redirect('/lost/'), 'It leads to /lost/. The page seems gone'],
  [refresh('/lost/'), 'It leads to /lost/. The page seems gone'],
  [refresh('/back/'), 'redirects without end'],
])('a start that leads nowhere says where it led', async (start, message) => {
  const { crawl } = await siteWith({ '/docs/': start, '/back/': refresh('/docs/') });
  expect(await crawl('/docs/')).toMatchObject({ code: 1, pages: 0, stderr: expect.stringContaining(message) });
});

test.each([
  ['/sitemap.xml', (urls) => xml(sitemap('url', ...urls))],
  ['/maps/manual.xml.gz', (urls) => reply(gzipSync(sitemap('url', ...urls)), { 'content-type': 'application/gzip' })],
  ['/sitemap.txt', (urls) => reply(urls.join('\r\n'), { 'content-type': 'text/plain' })],
  ['/sitemap_index.xml', ([first]) => xml(sitemap('sitemap', new URL('/part.xml', first)))],
])('the sitemap %s as a start gives its pages and the rest of their folder', async (start, routeOf) => {
  const routes = manual();
  const { url, crawl } = await siteWith(routes);
  const urls = [`${url}/manual/intro`, `${url}/manual/pond`];
  Object.assign(routes, { [start]: routeOf(urls), '/part.xml': xml(sitemap('url', ...urls)) });
  expect(await crawl(start)).toMatchObject({ code: 0, paths: MANUAL });
  delete routes['/manual/weir'];
  expect(await crawl(start)).toMatchObject({ code: 0, unchanged: 2, removed: 1, stderr: '' });
  routes[start] = reply('', {}, 503);
  expect(await crawl(start)).toMatchObject({ code: 1, pages: 2, stderr: expect.stringContaining('error 503') });
});

test.each([
  [sitemap('url', 'https://mills.example/a'), 'another host, such as https://mills.example/a'],
  [sitemap('url'), 'lists no page'],
])('a sitemap without pages of its site is refused', async (body, message) => {
  const { crawl } = await siteWith({ '/sitemap.xml': xml(body) });
  expect(await crawl('/sitemap.xml')).toMatchObject({ code: 1, pages: 0, stderr: expect.stringContaining(message) });
});

test('a page that is only called a sitemap is crawled as a page', async () => {
  const { crawl } = await siteWith({ ...manual(), '/manual/sitemap.html': page('map', 'intro') });
  expect((await crawl('/manual/sitemap.html')).pages).toBe(4);
});

test.each([
  ['/sitemap.xml', 503, 'error 503'],
  ['/named.xml', 503, 'error 503'],
  ['/named.xml', 404, 'seems gone'],
])('the sitemap %s that answers %i is reported, and the crawl goes on', async (path, status, cause) => {
  const routes = { ...manual(), [path]: reply('', {}, status) };
  const { url, crawl } = await siteWith(routes);
  if (path === '/named.xml') routes['/robots.txt'] = reply(`Sitemap: ${url}${path}`);
  expect(await crawl('/')).toMatchObject({
    code: 0,
    pages: 2,
    stderr: expect.stringMatching(`${path}: This sitemap could not be read.*${cause}`),
  });
});
