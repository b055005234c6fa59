import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isWebisFolder, webisPagesIn } from '../../analysis/read/snapshot/webis-layout.ts';
import { shownPath } from '../../files/file-names.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { collectPage, isWarc, listPageFiles, readPageFile } from '../../files/page-files.ts';

/** One page to work on. */
export interface Job {
  /** Any JSON value; it is given back as it came. */
  id: unknown;
  /** A path or a web address. */
  source: string;
  /** The page, when it has been read already. */
  page?: PageSource;
  url?: string;
  contentType?: string;
  query?: string;
  words?: number;
}

export interface FailedJob {
  id: unknown;
  error: string;
}

export function isWebAddress(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export function holdsManyPages(source: string): boolean {
  if (isWebAddress(source) || isWebisFolder(source)) return false;
  return isWarc(source) || Boolean(statSync(source, { throwIfNoEntry: false })?.isDirectory());
}

/** A job's page, read from its file if need be. The job's own URL and content type come first. */
export async function sourceOf({ source, page, url, contentType }: Job): Promise<PageSource> {
  const read = page ?? (await readPageFile(source));
  return { ...read, url: url ?? read.url, contentType: contentType ?? read.contentType };
}

/** The jobs of a JSON Lines file, or of standard input for `-`. A bad line is a failed job. */
export async function* jobsOfBatch(file: string): AsyncGenerator<Job | FailedJob> {
  const { faultAt, readLines } = await import('../../files/text.ts');
  const { parseJsonLine } = await import('../../files/json-lines.ts');
  const name = file === '-' ? 'Standard input' : file;
  for await (const numbered of readLines(name, file === '-' ? process.stdin : undefined)) {
    let id: unknown = null;
    try {
      const fields = parseJsonLine(name, numbered);
      id = fields.id ?? fields.source ?? null;
      yield jobOf(id, fields, (cause) => faultAt(name, numbered.line, cause));
    } catch (error) {
      yield { id, error: (error as Error).message };
    }
  }
}

function jobOf(id: unknown, fields: Record<string, unknown>, fault: (cause: string) => InputError): Job {
  const [source, url, contentType, query] = ['source', 'url', 'contentType', 'query'].map((name) => {
    const value = fields[name] ?? undefined;
    if (value === undefined || typeof value === 'string') return value;
    if (name === 'query' && typeof value === 'number') return String(value);
    throw fault(`"${name}" must be text.`);
  });
  if (!source?.trim()) throw fault('"source" must be the path or the URL of a page.');
  if (isWarc(source)) throw fault('a job is one page. Name a WARC file on the command line instead.');
  const words = fields.words ?? undefined;
  if (words !== undefined && !/^[1-9]\d*$/.test(String(words))) throw fault('"words" must be a whole number above 0.');
  return {
    id,
    source: pathOf(source),
    url: url || undefined,
    contentType: contentType || undefined,
    query,
    words: words === undefined ? undefined : Number(words),
  };
}

/** The pages that arguments name: files, web addresses, folders, WARC files, and standard input for `-`. */
export async function* jobsOfSources(sources: string[]): AsyncGenerator<Job | FailedJob> {
  for (const source of sources) {
    if (isWebAddress(source)) yield { id: source, source };
    else if (source === '-') yield { id: source, source, page: await collectPage(process.stdin) };
    else yield* orFailure(source, jobsOfPath(source));
  }
}

async function* jobsOfPath(source: string): AsyncGenerator<Job | FailedJob> {
  const snapshots = webisPagesIn(pathOf(source));
  if (snapshots.length) return yield* snapshots.map(({ id, folder }) => ({ id, source: folder }));
  const unreadable: FailedJob[] = [];
  let files = 0;
  const onFault = (folder: string, { message }: Error): void =>
    void unreadable.push({ id: shownPath(folder), error: message });
  for await (const { file } of listPageFiles(pathOf(source), { onFault })) {
    files++;
    if (isWarc(file)) yield* orFailure(file, jobsOfWarc(file));
    else yield { id: shownPath(file), source: file };
  }
  yield* unreadable;
  if (files === 0) throw new InputError('The folder holds no HTML, text, PDF or WARC file.');
}

async function* jobsOfWarc(file: string): AsyncGenerator<Job> {
  let count = 0;
  for await (const { source, trecId, recordId } of (await import('../../files/warc.ts')).readWarc(file)) {
    count++;
    yield { id: trecId ?? recordId ?? `${file}#${count}`, source: file, page: source, url: source.url };
  }
  if (count === 0) throw new InputError('The WARC file holds no page.');
}

/** A damaged archive or a missing file costs only what is in it. */
async function* orFailure(id: string, jobs: AsyncIterable<Job | FailedJob>): AsyncGenerator<Job | FailedJob> {
  try {
    yield* jobs;
  } catch (error) {
    yield { id, error: (error as Error).message };
  }
}

export function pathOf(source: string): string {
  return /^file:\/\//i.test(source) ? fileURLToPath(source) : source;
}
