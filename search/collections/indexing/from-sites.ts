import { setMaxListeners } from 'node:events';
import { folderOfStart, Frontier, isUnder, type Stop } from '../../../fetching/crawl/frontier.ts';
import { type LinkedSource, linksOf } from '../../../fetching/crawl/links.ts';
import { Site } from '../../../fetching/crawl/site.ts';
import { Sitemaps } from '../../../fetching/crawl/sitemaps.ts';
import { findStart, type Start, whyAlone } from '../../../fetching/crawl/start.ts';
import { type FetchedPage, type FetchSettings, patientFetcher } from '../../../fetching/fetcher.ts';
import { MAX_CRAWL_QUERIES } from '../../../fetching/limits.ts';
import { asOutcome, PageError } from '../../../fetching/problems.ts';
import { REQUESTS_AT_ONCE_PER_HOST } from '../../../settings/fetching.ts';
import { inOrder } from '../../../workers/in-order.ts';
import { pathOfUrl } from '../names.ts';
import type { Notes } from '../types.ts';
import type { Known } from './ledger.ts';
import * as limits from './limits.ts';
import { noticesAmong, type Suspicion, suspicionOf } from './notices.ts';
import { isCrawled, type KeptReply, replyOf, stampOfReply } from './origins.ts';
import { hashOf, type Writer } from './writer.ts';

/** What came of asking for an address. `unasked` is a page that an interrupted crawl has only just fetched. */
type Outcome = (FetchedPage & { movedTo?: URL }) | PageError | 'unasked';

const PERMANENT_REDIRECTS = new Set([301, 308]);

/** Crawls under each address, and brings what is stored from there up to date. */
export async function indexSites(
  { urls, settings }: { urls: string[]; settings: FetchSettings },
  writer: Writer,
): Promise<void> {
  const fetcher = patientFetcher({ ...settings, pageBytes: limits.MAX_CRAWLED_PAGE_BYTES });
  const atOnce = settings.hostRequests ?? REQUESTS_AT_ONCE_PER_HOST;
  // Every request under way listens for the interruption, which Node would take for a leak.
  if (writer.options.signal) setMaxListeners(0, writer.options.signal);
  try {
    for (const address of urls) {
      const url = new URL(address);
      // The user chose this address, so its own host may be private.
      fetcher.guard.trust(url);
      const site = new Site(fetcher, writer.options.signal);
      await new Crawl(url, site, await writer.store.notes(), writer).run(atOnce).catch((error: unknown) => {
        if (!(error instanceof PageError)) throw error;
        writer.fail(url.href, `${error.message}, so the crawl stopped. No page was removed.`);
      });
    }
  } finally {
    fetcher.close();
  }
}

class Crawl {
  readonly #given: URL;
  readonly #site: Site;
  readonly #notes: Notes;
  readonly #writer: Writer;
  #frontier!: Frontier;
  /** Pages fetched since then are not asked for again. */
  #since = Date.now();
  /** The start page, unless the site said that it has not changed. */
  #start?: { path: string; hash: string };
  /** Stored pages that seem gone. They are removed only at the end, once it is clear that the site is not just down. */
  readonly #gone = new Set<string>();
  /** Stored pages that have lost their text, perhaps to a notice that the site is down. They too wait for the end. */
  readonly #suspects = new Map<string, Suspicion & { stop: Stop }>();
  /** Whether a page's new text is taken as it comes. */
  #isTrusting: boolean;
  #alive = 0;
  #failuresInARow = 0;
  #visited = 1;
  #savedAt = performance.now();

  constructor(given: URL, site: Site, notes: Notes, writer: Writer) {
    this.#given = given;
    this.#site = site;
    this.#notes = notes;
    this.#writer = writer;
    this.#isTrusting = writer.options.prune ?? false;
  }

  async run(atOnce: number): Promise<void> {
    const { ledger, options, report, store } = this.#writer;
    const failedBefore = report.failed;
    const { href } = this.#given;
    const before = this.#notes.sites?.[href];
    const { maxPages = limits.MAX_CRAWL_PAGES, maxDepth = limits.MAX_CRAWL_DEPTH } = options;
    const sitemaps = new Sitemaps(this.#site, (address, { message }) =>
      this.#writer.notify(address, `This sitemap could not be read, so pages may be missing. ${message}.`),
    );
    const scopeBefore = before && new URL(before.start);
    const start = await findStart(this.#given, {
      site: this.#site,
      sitemaps,
      before: scopeBefore,
      maxPages,
      validatorsOf: (url) => this.#validatorsOf(url),
      storedSource: (url) => this.#storedSource(url),
    });
    this.#checkMove(start, scopeBefore);
    const { reply, scope } = start;
    if (before?.unfinishedSince && this.#since - before.unfinishedSince < limits.MAX_RESUME_MS)
      this.#since = before.unfinishedSince;
    const save = async (unfinishedSince?: number): Promise<void> => {
      this.#notes.sites = { ...this.#notes.sites, [href]: { start: scope.href, unfinishedSince } };
      await store.saveNotes(this.#notes);
    };
    await save(this.#since);

    const frontier = (this.#frontier = new Frontier(scope, { maxPages, maxDepth, keyOf: pathOfUrl }));
    const page = reply instanceof PageError ? undefined : reply;
    const first = { url: new URL(page?.url ?? scope), depth: 0 };
    if (reply) frontier.skip(first.url);
    else for (const url of start.links) frontier.add(url, 0);
    const changed = page?.status === 304 ? undefined : page;
    if (changed) this.#start = { path: pathOfUrl(changed.url), hash: hashOf(changed.bytes) };
    if (reply) for await (const url of sitemaps.pagesAround([scope, first.url])) frontier.add(url, 0);
    // A changed start may be a notice that the site is down, so it replaces the stored one only when all else is well.
    const waiting = this.#known(first.url) && changed;
    if (waiting) await this.#screen(first, waiting);
    if (waiting) this.#follow(first, start.links);
    else if (page) await this.#take(first, page);
    await this.#visitAll(atOnce);
    const turnedAway = { ...frontier.turnedAway };

    // Pages to which nothing leads any more may still be there. The address may have been spelled otherwise before.
    const isOurs = (file: string): boolean => isCrawled({ file }) && isUnder(new URL(file), this.#given);
    for (const { file, path, kind, seen } of ledger.known()) {
      const url = isOurs(file) && kind !== 'gone' && !seen && (await store.facts(path))?.url;
      if (url) frontier.addKnown(new URL(url), maxDepth);
    }
    await this.#visitAll(atOnce);
    const notices = await this.#clearSuspects(atOnce);
    if (reply instanceof PageError && this.#alive === 0 && !(before && options.prune)) throw reply;
    if (reply instanceof PageError) await this.#take(first, reply);

    const seemsDown =
      this.#gone.size > this.#alive && (this.#alive === 0 || this.#gone.size > limits.MAX_UNQUESTIONED_REMOVALS);
    if (notices > 0) {
      const doubt = `${notices} of its pages now give the same text, as if the site were down. They were kept`;
      this.#writer.fail(href, `${doubt}; add --prune if the change is real.`);
    } else if (seemsDown && !options.prune) {
      const doubt = `${this.#gone.size} of its pages seem gone, as if the site were down. They were kept`;
      this.#writer.fail(href, `${doubt}; add --prune to remove what is gone for good.`);
    } else {
      if (waiting) await this.#take(first, waiting);
      await this.#writer.remove(ledger.known(), ({ path }) => this.#gone.has(path));
    }
    await this.#writer.flush();
    await save();
    this.#explain(turnedAway, maxPages, maxDepth);
    const isWhole = report.failed === failedBefore && !Object.values(turnedAway).some(Boolean);
    if (isWhole && page && this.#alive <= 1) this.#writer.notify(href, whyAlone(start));
    if (isWhole && !reply && this.#alive === 0)
      this.#writer.fail(href, 'None of the pages that it lists could be read.');
  }

  /** A start that now leads out of the last crawl's folder may only lead to a notice, so it takes --prune to follow. */
  #checkMove({ reply, scope }: Start, before?: URL): void {
    const reached = reply && !(reply instanceof PageError) ? new URL(reply.url) : undefined;
    if (before && reached && !isUnder(reached, before)) {
      if (!this.#writer.options.prune)
        throw new PageError('redirects', `It now leads to ${reached} (if it has moved for good, add --prune)`);
      for (const { file, path } of this.#writer.ledger.known()) if (file === this.#given.href) this.#gone.add(path);
    }
    const folderOf = (url: URL): string => url.host + folderOfStart(url);
    if (folderOf(scope) !== folderOf(before ?? this.#given))
      this.#writer.notify(this.#given.href, `The crawl takes the pages under ${scope.origin}${folderOfStart(scope)}.`);
  }

  /** Visits these stops, and then all that are waiting or are found on the way. */
  async #visitAll(atOnce: number, first: Stop[] = []): Promise<void> {
    for (let stops = [...first, ...this.#frontier.take()]; stops.length > 0; stops = this.#frontier.take()) {
      await inOrder(
        stops,
        2 * atOnce,
        async (stop) => [stop, await this.#screen(stop, await this.#ask(stop.url))] as const,
        async ([stop, outcome]) => {
          await this.#take(stop, outcome);
          this.#writer.options.onProgress?.(++this.#visited, this.#frontier.size);
          if (performance.now() - this.#savedAt < limits.CRAWL_SAVE_MS) return;
          await this.#writer.flush();
          this.#savedAt = performance.now();
        },
      );
    }
  }

  /** Notes a stored page as a suspect if this reply lacks much of its text. */
  async #screen(stop: Stop, outcome: Outcome): Promise<Outcome> {
    const known = this.#known(stop.url);
    if (this.#isTrusting || !known || outcome instanceof PageError || outcome === 'unasked') return outcome;
    const hash = hashOf(outcome.bytes);
    if (outcome.status === 304 || hash === known.hash) return outcome;
    // A site that gives its usual start page for another address is up, and that page is gone.
    const start = this.#start;
    if (hash === start?.hash && known.path !== start.path && !this.#suspects.has(start.path)) return outcome;
    const outlines = await this.#writer.compare(known, sourceOf(outcome));
    const suspicion = outlines && suspicionOf(...outlines, stop.url);
    if (suspicion) this.#suspects.set(known.path, { ...suspicion, stop });
    return outcome;
  }

  /** Asks again for the suspects that were only rewritten, as their bytes were not kept. Counts those that are notices. */
  async #clearSuspects(atOnce: number): Promise<number> {
    const notices = noticesAmong([...this.#suspects.values()]);
    this.#suspects.delete(this.#start?.path ?? '');
    const rewritten = [...this.#suspects.values()].filter((suspect) => !notices.has(suspect)).map(({ stop }) => stop);
    this.#suspects.clear();
    this.#isTrusting = true;
    this.#visited -= rewritten.length;
    await this.#visitAll(atOnce, rewritten);
    return notices.size;
  }

  async #ask(url: URL): Promise<Outcome> {
    if ((this.#validatorsOf(url)?.fetchedAt ?? 0) >= this.#since) return 'unasked';
    const isSamePage = (target: URL): boolean => pathOfUrl(target) === pathOfUrl(url);
    const outcome = await this.#site.ask(url, isSamePage, (hop) => this.#validatorsOf(hop)).catch(asOutcome);
    return this.#known(url) && !this.#writer.options.prune ? this.#question(outcome) : outcome;
  }

  /**
   * A site that is down may redirect a stored page, or answer with data. The page has moved only if the redirect is
   * permanent and its target answers. That answer stands in for the redirect's, to be screened for a notice.
   */
  async #question(outcome: Exclude<Outcome, 'unasked'>): Promise<Outcome> {
    const doubt = (cause: string): PageError =>
      new PageError('unreadable', `${cause} (if that is for good, add --prune)`);
    if (outcome instanceof PageError)
      return ['file-type', 'empty'].includes(outcome.problem.kind) ? doubt(outcome.message) : outcome;
    const { movedTo, status } = outcome;
    if (!movedTo) return outcome;
    if (!PERMANENT_REDIRECTS.has(status)) return doubt(`It leads to ${movedTo} for now`);
    const target = await this.#site
      .ask(
        movedTo,
        () => true,
        () => undefined,
      )
      .catch(asOutcome);
    if (!(target instanceof PageError)) return { ...target, movedTo };
    return target.problem.kind === 'gone' ? target : doubt(`It leads to ${movedTo}. ${target.message}`);
  }

  /** Stores, keeps or gives up one page, and queues the pages that it leads to. */
  async #take(stop: Stop, outcome: Outcome): Promise<void> {
    const writer = this.#writer;
    const known = this.#known(stop.url);
    const path = pathOfUrl(stop.url);
    if (outcome instanceof PageError) return this.#takeFault(stop, outcome, known);
    this.#failuresInARow = 0;
    if (outcome === 'unasked' || outcome.status === 304) {
      if (!known) return writer.fail(stop.url.href, 'The site said "not modified" of a page that we never had.');
      this.#alive++;
      this.#gone.delete(path);
      writer.keep(known);
      return this.#followStored(stop);
    }
    if (outcome.movedTo) {
      if (this.#suspects.has(path)) return;
      if (known) this.#gone.add(path);
      // A stored page that has moved is followed to its new address, wherever the limits stand.
      return known ? this.#frontier.addKnown(outcome.movedTo, stop.depth) : this.#follow(stop, [outcome.movedTo]);
    }

    const source = sourceOf(outcome);
    const { links, canonical } = linksOf(source);
    if (this.#suspects.has(path)) return this.#follow(stop, links);
    const hash = hashOf(source.bytes);
    const isStart = path === this.#start?.path;
    // Some sites answer every address with their start page, and a site that is down with one notice.
    const isStartAgain = !isStart && hash === this.#start?.hash && hash !== known?.hash;
    const isVariant =
      !isStart && stop.url.search !== '' && canonical?.pathname === stop.url.pathname && !canonical.search;
    if (isStartAgain || isVariant) {
      if (known) this.#gone.add(path);
      return isVariant ? this.#follow(stop, [canonical, ...links]) : undefined;
    }
    this.#alive++;
    this.#gone.delete(path);
    this.#follow(stop, links);
    const { etag, 'last-modified': lastModified } = outcome.headers;
    const kept = { etag, lastModified, robotsTags: source.robotsTags };
    const modified = Date.parse(lastModified ?? '') || (known?.hash === hash ? known.modified : Date.now());
    await writer.offer(
      {
        path,
        file: this.#given.href,
        stamp: stampOfReply({ ...kept, fetchedAt: Date.now() }),
        modified,
        source,
        heedsRobots: true,
      },
      (stored) =>
        stored.kind !== 'gone' && stampOfReply({ ...replyOf(stored), fetchedAt: undefined }) === stampOfReply(kept),
    );
  }

  async #takeFault(stop: Stop, fault: PageError, known?: Known): Promise<void> {
    const { kind, retry } = fault.problem;
    if (kind === 'robots') this.#writer.report.excluded++;
    // A link that was always broken, or that leads to a picture, is no fault of the crawl's.
    if (['gone', 'robots', 'file-type', 'empty'].includes(kind)) return void (known && this.#gone.add(known.path));
    this.#writer.fail(stop.url.href, `${fault.message}.${known ? ' The stored copy stays.' : ''}`);
    if ((retry || kind === 'challenge') && ++this.#failuresInARow >= limits.MAX_FAILURES_IN_A_ROW)
      throw new PageError('unreachable', `${this.#failuresInARow} requests in a row failed`);
    if (known) await this.#followStored(stop);
  }

  #follow({ depth }: Stop, links: URL[]): void {
    for (const link of links) this.#frontier.add(link, depth + 1);
  }

  async #followStored(stop: Stop): Promise<void> {
    const source = await this.#storedSource(stop.url);
    if (source) this.#follow(stop, linksOf(source).links);
  }

  async #storedSource(url: URL): Promise<LinkedSource | undefined> {
    const stored = await this.#writer.stored(pathOfUrl(url));
    return stored && { ...stored.source, url: stored.source.url! };
  }

  /** What a crawl has stored of this address. */
  #known(url: URL): Known | undefined {
    const known = this.#writer.ledger.get(pathOfUrl(url));
    return known && isCrawled(known) && known.kind !== 'gone' ? known : undefined;
  }

  #validatorsOf(url: URL): KeptReply | undefined {
    const known = this.#known(url);
    return known && replyOf(known);
  }

  #explain({ pages, depth, queries }: Frontier['turnedAway'], maxPages: number, maxDepth: number): void {
    const say = (reason: string): void => this.#writer.notify(this.#given.href, reason);
    if (pages) say(`The crawl reached its limit of ${maxPages} addresses. Raise --max-pages to go on.`);
    if (depth) say(`Pages more than ${maxDepth} links from the start were left out. Raise --max-depth to get them.`);
    if (queries) say(`Of addresses that differ only after the "?", ${MAX_CRAWL_QUERIES} were read for each path.`);
  }
}

function sourceOf({ bytes, contentType, url, truncated, robotsTags }: FetchedPage): LinkedSource {
  return { bytes, contentType, url, truncated, robotsTags };
}
