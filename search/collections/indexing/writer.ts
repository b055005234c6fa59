import { createHash } from 'node:crypto';
import { unpackAnalysis } from '../../../analysis/formats/stored.ts';
import type { Outline } from '../../../analysis/structure/types.ts';
import { shownPath } from '../../../files/file-names.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { PoolError } from '../../../workers/pool-error.ts';
import { BATCH_BYTES, BATCH_DOCUMENTS } from '../limits.ts';
import { storedSource } from '../stored-source.ts';
import type { Document, Entry, Problem, Store } from '../types.ts';
import { pageVersion } from '../version.ts';
import type { Arrival } from './document.ts';
import type { Known, Ledger } from './ledger.ts';

/** Counts of pages. Style sheets and images are not counted. */
export interface IndexReport {
  added: number;
  changed: number;
  unchanged: number;
  removed: number;
  /** Without any text. */
  empty: number;
  /** Left out because they say `noindex`, or because robots.txt forbids them. */
  excluded: number;
  /** Files and pages that could not be read or written. Each went to `onProblem`. */
  failed: number;
}

export interface IndexOptions {
  onProgress?(done: number, total?: number): void;
  onProblem?(problem: Problem): void;
  /** Something that a person should know of, though it is no failure. */
  onNotice?(notice: Problem): void;
  /** Follow links to hidden files and out of the named folders too. */
  followLinks?: boolean;
  /** Remove pages that are gone even where it looks as if a disk or a site were only down. */
  prune?: boolean;
  maxPages?: number;
  maxDepth?: number;
  /** Ends the run early. What is done by then is saved. */
  signal?: AbortSignal;
}

export interface Analyser {
  makeDocument(arrival: Arrival): Promise<Document>;
  /** How many pages to hand it before waiting for the first. */
  atOnce: number;
}

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('base64url');
}

interface Pending {
  arrival: Arrival;
  replaces?: Known;
  outcome: Promise<Document | Error>;
}

/** Takes pages one by one, has those that changed analysed side by side, and writes them in order and in batches. */
export class Writer {
  readonly report: IndexReport = { added: 0, changed: 0, unchanged: 0, removed: 0, empty: 0, excluded: 0, failed: 0 };
  readonly store: Store;
  readonly ledger: Ledger;
  readonly options: IndexOptions;
  readonly #analyser: Analyser;
  readonly #pending: Pending[] = [];
  readonly #batch = new Map<string, Pick<Pending, 'arrival' | 'replaces'> & { document: Document }>();
  #batchBytes = 0;

  constructor(store: Store, ledger: Ledger, analyser: Analyser, options: IndexOptions) {
    this.store = store;
    this.ledger = ledger;
    this.#analyser = analyser;
    this.options = options;
  }

  /** Stores a page, unless the same bytes from the same place are stored and `isCurrent` has nothing against them. */
  async offer(given: Omit<Arrival, 'hash'>, isCurrent: (known: Known) => boolean = () => true): Promise<void> {
    this.options.signal?.throwIfAborted();
    const arrival = { ...given, hash: hashOf(given.source.bytes) };
    // Two pages for one path are judged one after the other.
    if (this.#batch.has(arrival.path) || this.#pending.some((other) => other.arrival.path === arrival.path))
      await this.flush();
    const known = this.ledger.get(arrival.path);
    if (known && isSameWork(known, arrival) && known.file === arrival.file && isCurrent(known))
      return known.seen ? undefined : this.keep(known);

    const outcome = this.#analyser.makeDocument(arrival).catch((error: Error) => error);
    this.#pending.push({ arrival, replaces: known?.kind === 'page' ? known : undefined, outcome });
    if (this.#pending.length >= this.#analyser.atOnce) await this.#takeNext();
  }

  /** Counts a stored page as unchanged. One with an outdated analysis is counted when that is renewed. */
  keep({ path, kind, version }: Known): void {
    if (version !== pageVersion()) return;
    this.ledger.see(path);
    if (kind === 'page' || kind === 'empty') this.report[kind === 'page' ? 'unchanged' : 'empty']++;
  }

  fail(place: string, reason: string): void {
    this.report.failed++;
    this.options.onProblem?.({ place: shownPath(place), reason: shownPath(reason) });
  }

  notify(place: string, reason: string): void {
    this.options.onNotice?.({ place: shownPath(place), reason: shownPath(reason) });
  }

  /** A stored page's bytes, with the name by which relevance judgments know it. */
  async stored(path: string): Promise<{ id: string; source: PageSource } | undefined> {
    const facts = await this.store.facts(path);
    const source = facts && facts.kind !== 'gone' && (await storedSource(this.store, facts));
    return source ? { id: facts.id, source } : undefined;
  }

  /** The outlines of a stored page and of the one that would replace it, if both can be had. Nothing is written. */
  async compare({ path, file }: Known, source: PageSource): Promise<[stored: Outline, given: Outline] | undefined> {
    const stored = await this.store.contents(path, 'analysis');
    try {
      const given = await this.#analyser.makeDocument({ path, file, source, stamp: '', modified: 0, hash: '' });
      return stored && [unpackAnalysis(stored), unpackAnalysis(given.analysis)];
    } catch {
      // A page that cannot be read is reported when it is offered.
      return undefined;
    }
  }

  /** Writes all that was offered. */
  async flush(): Promise<void> {
    while (this.#pending.length > 0) await this.#takeNext();
    await this.#write();
  }

  async remove<T extends Entry>(entries: Iterable<T>, isGone: (entry: T) => boolean): Promise<void> {
    const paths: string[] = [];
    for (const entry of entries) {
      if (!isGone(entry)) continue;
      if (entry.kind === 'page') this.report.removed++;
      this.ledger.forget(entry.path);
      if (paths.push(entry.path) >= BATCH_DOCUMENTS) await this.store.remove(paths.splice(0));
    }
    await this.store.remove(paths);
  }

  async #takeNext(): Promise<void> {
    const { arrival, replaces, outcome } = this.#pending.shift()!;
    const document = await outcome;
    if (document instanceof PoolError && document.fault === 'closed') throw document;
    // The copy that is stored, if any, stays.
    this.ledger.see(arrival.path);
    if (document instanceof Error) return this.fail(placeOf({ ...arrival, url: arrival.source.url }), document.message);
    this.#batch.set(document.path, { document, arrival, replaces });
    this.#batchBytes += arrival.source.bytes.length;
    if (this.#batch.size >= BATCH_DOCUMENTS || this.#batchBytes >= BATCH_BYTES) await this.#write();
  }

  async #write(): Promise<void> {
    const batch = [...this.#batch.values()];
    this.#batch.clear();
    this.#batchBytes = 0;
    const refused = await this.store.put(batch.map(({ document }) => document));
    for (const { document, arrival, replaces } of batch) {
      const reason = refused.get(document.path);
      if (reason) {
        this.fail(placeOf(document), reason);
        continue;
      }
      this.ledger.note(document, true);
      if (document.kind === 'page')
        this.report[!replaces ? 'added' : isSameWork(replaces, document) ? 'unchanged' : 'changed']++;
      if (document.kind === 'empty') this.report.empty++;
      if (document.kind === 'gone' && replaces) this.report.removed++;
      if (document.kind === 'gone' && arrival.kind !== 'gone') this.report.excluded++;
      if (document.kind === 'page' && document.truncated)
        this.notify(placeOf(document), 'Only its start was indexed: it is too long, or it came cut short.');
    }
  }
}

function isSameWork(known: Known, { hash }: Pick<Entry, 'hash'>): boolean {
  return known.hash === hash && known.version === pageVersion();
}

function placeOf({ url, file, path }: Pick<Document, 'url' | 'file' | 'path'>): string {
  return url ?? (file || path);
}
