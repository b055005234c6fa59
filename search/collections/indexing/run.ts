import { tmpdir } from 'node:os';
import type { FetchSettings } from '../../../fetching/fetcher.ts';
import { explainFault } from '../../../files/faults.ts';
import type { PageSource } from '../../../files/file-type.ts';
import type { Store } from '../types.ts';
import { pageVersion } from '../version.ts';
import { drop } from './drop.ts';
import { indexFiles, listFiles } from './from-files.ts';
import { type Known, Ledger } from './ledger.ts';
import { type Analyser, type IndexOptions, type IndexReport, Writer } from './writer.ts';

export interface GivenPage {
  path: string;
  /** The name by which relevance judgments know it: its `WARC-TREC-ID`, or else its path. */
  id?: string;
  source: PageSource;
}

export interface Material {
  /** Folders, files and archives. */
  paths?: string[];
  /** Addresses to crawl under. */
  sites?: { urls: string[]; settings: FetchSettings };
  /** Pages that a program holds. */
  pages?: Iterable<GivenPage> | AsyncIterable<GivenPage>;
  /** Folders, files and addresses whose pages are to be taken out. */
  drop?: string[];
}

export interface IndexOutcome extends IndexReport {
  /** In the whole collection afterwards. */
  pages: number;
  /** The signal ended it. Another run goes on from there. */
  interrupted: boolean;
}

/** One run of indexing. The store is opened only once the paths have proved good, and is closed at the end. */
export async function runIndexing(
  material: Material,
  open: () => Store | Promise<Store>,
  analyser: Analyser,
  options: IndexOptions = {},
): Promise<IndexOutcome> {
  const ledger = new Ledger();
  let store: Store | undefined;
  try {
    const listing = material.paths && (await listFiles(material.paths, ledger, options));
    store = await open();
    for await (const entry of store.entries()) ledger.note(entry, false);
    const writer = new Writer(store, ledger, analyser, options);
    try {
      if (material.drop) await drop(material.drop, writer);
      if (listing) await indexFiles(listing, writer);
      if (material.sites) await (await import('./from-sites.ts')).indexSites(material.sites, writer);
      for await (const page of material.pages ?? []) {
        await writer.offer({ ...page, file: '', stamp: '', modified: Date.now() });
      }
      await renewOldAnalyses(writer);
    } catch (error) {
      if (error !== options.signal?.reason) throw error;
    }
    await writer.flush();
    const interrupted = options.signal?.aborted ?? false;
    await store.settle({ renewed: !interrupted });
    return { ...writer.report, pages: await store.count(), interrupted };
  } catch (error) {
    // The store words its own faults, so any other of SQLite's is the ledger's.
    throw error instanceof Error && error.name === 'SqliteError' ? explainFault(error, tmpdir()) : error;
  } finally {
    ledger.close();
    await store?.close();
  }
}

/** Pages that other code or models analysed are done again from their stored bytes, even if their files are long gone. */
async function renewOldAnalyses(writer: Writer): Promise<void> {
  await writer.flush();
  const isOld = ({ kind, version, seen }: Known): boolean =>
    version !== pageVersion() && !seen && (kind === 'page' || kind === 'empty');
  let [done, total] = [0, 0];
  for (const entry of writer.ledger.known()) total += Number(isOld(entry));
  for (const entry of writer.ledger.known()) {
    if (!isOld(entry)) continue;
    const { path, file, stamp, modified } = entry;
    writer.options.onProgress?.(++done, total);
    const stored = await writer.stored(path);
    if (stored) await writer.offer({ path, file, stamp, modified, ...stored });
  }
}
