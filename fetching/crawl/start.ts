import { outlineOf } from '../../analysis/analyse.ts';
import { findObstacle } from '../../analysis/obstacles/find.ts';
import { readPage } from '../../analysis/read/read.ts';
import { type FetchedPage, parseAddress } from '../fetcher.ts';
import { MAX_REDIRECTS } from '../limits.ts';
import { asOutcome, PageError } from '../problems.ts';
import { commonFolder, folderOfStart, isUnder } from './frontier.ts';
import { type LinkedSource, linksOf } from './links.ts';
import type { Site, Validators } from './site.ts';
import type { Sitemaps } from './sitemaps.ts';

/** What the address that a person gave stands for. */
export interface Start {
  /** The crawl stays under this address. */
  scope: URL;
  /** The page that the address led to, or why there is none. A sitemap has neither. */
  reply?: FetchedPage | PageError;
  /** Where that page links to, or what the sitemap lists. */
  links: URL[];
}

export interface StartParts {
  site: Site;
  sitemaps: Sitemaps;
  /** The scope of the last crawl from this address. */
  before?: URL;
  maxPages: number;
  validatorsOf(url: URL): Validators | undefined;
  storedSource(url: URL): Promise<LinkedSource | undefined>;
}

const SITEMAP_NAME = /(\.xml(\.gz)?|sitemap[^/]*)$/i;

export async function findStart(given: URL, parts: StartParts): Promise<Start> {
  return (SITEMAP_NAME.test(given.pathname) && (await sitemapStart(given, parts))) || pageStart(given, parts);
}

/** A sitemap stands for the folder that holds all its pages. It is nothing if the address is no sitemap after all. */
async function sitemapStart(given: URL, { sitemaps, before, maxPages }: StartParts): Promise<Start | undefined> {
  const sitemap = await sitemaps.read(given);
  if (!sitemap) return undefined;
  const own = new Map<string, URL>();
  let foreign: URL | undefined;
  for await (const url of sitemaps.pagesIn(sitemap)) {
    if (url.host !== sitemap.url.host || !/^https?:$/.test(url.protocol)) foreign ??= url;
    else if (own.set(url.href, url).size > maxPages) break;
  }
  if (own.size === 0) {
    const elsewhere = `The sitemap lists only pages of another host, such as ${foreign} (give an address there)`;
    throw new PageError('empty', foreign ? elsewhere : 'The sitemap lists no page');
  }
  const links = [...own.values()];
  const folder = commonFolder(sitemap.url, links);
  return { scope: before && isUnder(folder, before) ? before : folder, links };
}

/** Follows redirects and meta refreshes to the first real page. */
async function pageStart(given: URL, { site, before, validatorsOf, storedSource }: StartParts): Promise<Start> {
  let reached = given;
  const follows = (target: URL): boolean => Boolean((reached = target));
  const ask = (url: URL): Promise<FetchedPage | PageError> => site.ask(url, follows, validatorsOf).catch(asOutcome);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    let reply = await ask(reached);
    // Not every server sends `/guide` on to `/guide/`.
    if (reply instanceof PageError && reply.problem.kind === 'gone' && mayBeFolder(reached)) {
      const asFolder = await ask(new URL(`${reached.origin}${reached.pathname}/`));
      if (!(asFolder instanceof PageError)) reply = asFolder;
    }
    if (reply instanceof PageError) {
      const way = reached === given ? '' : `It leads to ${reached}. `;
      const fault = new PageError(reply.problem.kind, way + reply.message);
      // A folder may have no page of its own, while the sitemap lists the pages in it.
      if (!['gone', 'challenge'].includes(fault.problem.kind)) throw fault;
      return { scope: before ?? given, reply: fault, links: [] };
    }
    const source = reply.status === 304 ? await storedSource(new URL(reply.url)) : reply;
    const { links, refreshes } = source ? linksOf(source) : { links: [] };
    const target = source && refreshes && refreshTarget(source);
    if (!target) return { scope: scopeOf(given, new URL(reply.url), links, before), reply, links };
    reached = parseAddress(target);
  }
  throw new PageError('redirects');
}

/** Whether it has neither a closing slash nor a page's ending. */
function mayBeFolder(url: URL): boolean {
  return folderOfStart(url) === `${url.pathname}/`;
}

/** Where a page sends its reader, if it is there for nothing else. */
function refreshTarget(source: LinkedSource): string | undefined {
  const page = readPage(source);
  const obstacle = findObstacle(page, outlineOf(page));
  return obstacle?.kind === 'refresh' ? obstacle.target : undefined;
}

/**
 * `/docs/intro` may be a folder or a page. It is a page, and so stands for `/docs/`, if it links to pages beside it
 * and to none under it. That guess never takes in a whole site, and it holds for later crawls.
 */
function scopeOf(given: URL, reached: URL, links: URL[], before?: URL): URL {
  const scope = new URL(isUnder(reached, given) ? given : reached);
  scope.protocol = reached.protocol;
  const parent = new URL('.', scope);
  if (parent.pathname === '/' || !mayBeFolder(scope)) return scope;
  const others = links.filter(({ pathname }) => pathname.replace(/\/$/, '') !== reached.pathname);
  const isPage =
    reached.pathname === scope.pathname &&
    others.some((link) => isUnder(link, parent)) &&
    !others.some((link) => isUnder(link, scope));
  return isPage || before?.href === parent.href ? parent : scope;
}

/** For a crawl that found no page but its start: why, and what to give instead. */
export function whyAlone({ scope, links }: Start): string {
  const folder = new URL(scope.origin + folderOfStart(scope));
  const outside = links.filter((link) => /^https?:$/.test(link.protocol) && !isUnder(link, folder));
  // Nearly every page links to the site's top, so the links to pages nearby say more.
  const nearest = [new URL('..', folder), new URL('/', folder)]
    .map((around) => outside.filter((link) => isUnder(link, around)))
    .find((some) => some.length > 0);
  const advice = nearest
    ? `Its links lead to other folders, such as ${nearest[0]}. To crawl those, give ${commonFolder(scope, nearest)}`
    : outside.length > 0
      ? `Its links lead to other hosts, such as ${outside[0]}. To crawl one, give an address there.`
      : 'No sitemap or link leads to one that may be read. The crawler runs no scripts, and heeds "nofollow".';
  return `No other page was found under ${folder}. ${advice}`;
}
