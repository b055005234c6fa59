import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { readRobotsDirectives } from '../../analysis/obstacles/robots-directives.ts';
import { createPageService } from '../../fetching/service.ts';
import { ARTICLE, redirect, reply, startService, startSite } from './site.ts';

const pages = createPageService({ allowHosts: ['127.0.0.1'], workers: 1, pageDeadlineMs: 30_000, cacheMegabytes: 0 });
afterAll(pages.close);

const ask = (url) => pages.summarize({ url }, { query: 'tide' });
const verdictOf = ({ problem, page }) => problem?.kind ?? page.partial ?? 'readable';
const refresh = (content, head = '') => `${head}<meta http-equiv="refresh" content="${content}"><p>We have moved.</p>`;

// Each folder is named for the verdict on its pages. Those in `readable` look like walls and are not.
const folder = new URL('fixtures/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, folder));
const fixtures = readdirSync(folder).flatMap((verdict) =>
  readdirSync(new URL(verdict, folder)).map((name) => [verdict, name]),
);

test.each(fixtures)('%s: %s', async (verdict, name) => {
  const site = await startSite({ '/story': fixture(`${verdict}/${name}`) });
  const answer = await ask(`${site.url}/story`);
  expect(verdictOf(answer)).toBe(verdict);
  if (answer.summary) expect(answer.summary.words).toBeGreaterThan(5);
});

test('a script shell offers its description', async () => {
  const site = await startSite({ '*': fixture('needs-script/empty-root.html') });
  expect((await ask(site.url)).problem).toMatchObject({
    message: 'Needs JavaScript',
    description: 'High and low water for forty harbours.',
  });
});

test.each([
  ['/2019/mills', '/', 'gone'],
  ['/2019/mills', '/en/index.html', 'gone'],
  ['/2019/mills', '/us/', 'gone'],
  ['/2019/mills', '/ok', 'readable'],
  ['/index.php', '/', 'readable'],
  ['/2019/mills', '/?p=12', 'readable'],
  ['/2019/mills', '/stories/mills', 'readable'],
  ['/2019/mills', '/account/login?next=mills', 'sign-in'],
  ['/2019/mills', '/consent?next=mills', 'consent'],
  ['/2019/mills', '/stories/login-screens-of-1990', 'readable'],
  ['/2019/mills', '/stories/age-of-consent', 'readable'],
  ['/help/login', '/docs/login', 'readable'],
])('a redirect from %s to %s is %s', async (from, to, verdict) => {
  const site = await startSite({ [from]: redirect(to), '*': ARTICLE });
  expect(verdictOf(await ask(site.url + from))).toBe(verdict);
});

test.each([
  [refresh("0; URL='/new/page'")],
  [refresh('3;url=page', '<base href="/new/">')],
  [refresh('0, ../new/page')],
])('a meta refresh is followed, and links start at its end: %s', async (html) => {
  const site = await startSite({ '/old/page': html, '/new/page': ARTICLE });
  const { summary, page } = await ask(`${site.url}/old/page`);
  expect([summary.title, page.url]).toEqual(['Tide mills', `${site.url}/new/page`]);
});

test('a meta refresh has the checks and the hop limit of a redirect', async () => {
  const inner = await startSite({ '*': ARTICLE });
  const site = await startSite({
    '/robots.txt': reply('User-agent: *\nDisallow: /closed'),
    '/in': refresh(`0;url=${inner.url}/a`),
    '/out': refresh('0;url=/closed'),
    '/script': refresh('0;url=javascript:go()'),
    '/ping': refresh('0;url=/pong'),
    '/pong': refresh('0;url=/ping'),
  });
  const strict = startService({ allowHosts: [site.host] });
  const answers = ['/in', '/out', '/script', '/ping'].map((path) =>
    strict.summarize({ url: site.url + path }, { query: '' }),
  );
  expect((await Promise.all(answers)).map(verdictOf)).toEqual([
    'private-address',
    'robots',
    'bad-address',
    'redirects',
  ]);
  expect(inner.requests).toEqual([]);
});

test('robots directives count if they are addressed to all or to us, and the strictest wins', () => {
  const none = { noSnippet: false, noArchive: false };
  expect(readRobotsDirectives(['otherbot: nosnippet, noarchive', 'max-snippet:-1, max-image-preview:large'])).toEqual(
    none,
  );
  expect(readRobotsDirectives(['otherbot: noindex', 'NoArchive'])).toEqual({ ...none, noArchive: true });
  expect(readRobotsDirectives(['skimtree: max-snippet: 50', 'max-snippet:90'])).toEqual({ ...none, maxSnippet: 50 });
  expect(readRobotsDirectives(['max-snippet:0']).noSnippet).toBe(true);
});
