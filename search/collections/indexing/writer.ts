import { createHash } from 'node:crypto';
import { PoolError } from '../../../workers/pool-error.ts';
import { BATCH_BYTES, BATCH_DOCUMENTS } from '../limits.ts';
import type { Document, Entry, Problem, Store } from '../types.ts';
import { pageVersion } from '../version.ts';
import type { Arrival } from './document.ts';
import type { Ledger } from './ledger.ts';

/** Counts of pages. Style sheets and images are not counted. */
export interface IndexReport {
  added: number;
  changed: number;
  unchanged: number;
  removed: number;
  /** Without any text. */
  empty: number;
  /** Files and pages that could not be read or written. Each went to `onProblem`. */
  failed: number;
}

export interface IndexOptions {
  onProgress?(done: number, total?: number): void;
  onProblem?(problem: Problem): void;
  /** Ends the run early. What is done by then is saved. */
  signal?: AbortSignal;
}

export interface Analyser {
  makeDocument(arrival: Arrival): Promise<Document>;
  /** How many pages to hand it before waiting for the first. */
  atOnce: number;
}

interface Pending {
  arrival: Arrival;
  replaces: boolean;
  outcome: Promise<Document | Error>;
}

/** Takes pages one by one, has those that changed analysed side by side, and writes them in order and in batches. */
export class Writer {
  readonly report: IndexReport = { added: 0, changed: 0, unchanged: 0, removed: 0, empty: 0, failed: 0 };
  readonly store: Store;
  readonly ledger: Ledger;
  readonly options: IndexOptions;
  readonly #analyser: Analyser;
  readonly #pending: Pending[] = [];
  readonly #batch = new Map<string, { document: Document; replaces: boolean }>();
  #batchBytes = 0;

  constructor(store: Store, ledger: Ledger, analyser: Analyser, options: IndexOptions) {
    this.store = store;
    this.ledger = ledger;
    this.#analyser = analyser;
    this.options = options;
  }

  async offer(given: Omit<Arrival, 'hash'>): Promise<void> {
    this.options.signal?.throwIfAborted();
    const arrival = { ...given, hash: createHash('sha256').update(given.source.bytes).digest('base64url') };
    // Two captures of one page are judged one after the other.
    if (this.#batch.has(arrival.path) || this.#pending.some((other) => other.arrival.path === arrival.path))
      await this.flush();
    const known = this.ledger.get(arrival.path);
    if (known?.hash === arrival.hash && known.file === arrival.file && known.version === pageVersion())
      return known.seen ? undefined : this.keep(known);
    // Of several captures of a page, the latest stays.
    if (known && arrival.source.url && known.modified > arrival.modified && (known.seen || known.file !== arrival.file))
      return;

    const outcome = this.#analyser.makeDocument(arrival).catch((error: Error) => error);
    this.#pending.push({ arrival, replaces: known?.kind === 'page', outcome });
    if (this.#pending.length >= this.#analyser.atOnce) await this.#takeNext();
  }

  keep({ path, kind }: Pick<Entry, 'path' | 'kind'>): void {
    this.ledger.see(path);
    if (kind !== 'asset') this.report[kind === 'page' ? 'unchanged' : 'empty']++;
  }

  fail(place: string, reason: string): void {
    this.report.failed++;
    this.options.onProblem?.({ place, reason });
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
    this.#batch.set(document.path, { document, replaces });
    this.#batchBytes += arrival.source.bytes.length;
    if (this.#batch.size >= BATCH_DOCUMENTS || this.#batchBytes >= BATCH_BYTES) await this.#write();
  }

  async #write(): Promise<void> {
    const batch = [...this.#batch.values()];
    this.#batch.clear();
    this.#batchBytes = 0;
    const refused = await this.store.put(batch.map(({ document }) => document));
    for (const { document, replaces } of batch) {
      const reason = refused.get(document.path);
      if (reason) {
        this.fail(placeOf(document), reason);
        continue;
      }
      this.ledger.note(document, true);
      if (document.kind === 'page') this.report[replaces ? 'changed' : 'added']++;
      if (document.kind === 'empty') this.report.empty++;
    }
  }
}

function placeOf({ url, file, path }: Pick<Document, 'url' | 'file' | 'path'>): string {
  return url ?? (file || path);
}
