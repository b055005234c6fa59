import { existsSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { z } from 'zod';
import { outlineOf } from '../../analysis/analyse.ts';
import { plainWords } from '../../analysis/labels/labels.ts';
import { readPage } from '../../analysis/read/read.ts';
import { listSections, type Section } from '../../analysis/replies/sections.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import type { PreparedPage } from '../../analysis/summary/prepared-page.ts';
import { InputError } from '../../files/input-error.ts';
import { type LabelledPage, readLabelledSet, readLabelledSource, readRecords } from '../labels/labelled-pages.ts';

/** Evidence is quoted whole, or named by its opening words and its length so that a file holds no page's text. */
const evidenceSchema = z.union([z.string().min(1), z.object({ from: z.string().min(1), words: z.int().positive() })], {
  error: 'give a quotation, or {"from": its first words, "words": how many it has}',
});

const querySchema = z.object({
  page: z.union([z.string(), z.number().transform(String)]),
  query: z.string().min(1),
  evidence: z.array(evidenceSchema).min(1),
});

export interface JudgedQuery {
  /** The name of the folder or file that it came from. */
  set: string;
  query: string;
  evidence: string[];
}

export interface JudgedPage {
  id: string;
  prepared: PreparedPage;
  sections: Section[];
  /** None, if the page only helps to tell how rare words are. */
  queries: JudgedQuery[];
}

export interface QuerySources {
  /** Files of queries, beside each set's own. */
  queries?: string[];
  /** Folders with the pages that queries name by their paths. */
  pages?: string[];
}

interface Reports {
  onPage(done: number, total: number): void;
  /** A page may have changed since it was labelled, as a manual does with each release. */
  onLost(message: string): void;
}

interface QueryRecord extends z.infer<typeof querySchema> {
  set: string;
  where: string;
}

function quote(evidence: QueryRecord['evidence'], { title, text }: PreparedPage): string[] {
  const words = evidence.every((item) => typeof item === 'string')
    ? ''
    : ` ${plainWords(`${title} ${text}`).join(' ')} `;
  return evidence.flatMap((item) => {
    if (typeof item === 'string') return item;
    const start = words.indexOf(` ${plainWords(item.from).join(' ')} `);
    return start < 0
      ? []
      : words
          .slice(start + 1)
          .split(' ', item.words)
          .join(' ');
  });
}

async function judge(labelled: LabelledPage, records: QueryRecord[], { onLost }: Reports): Promise<JudgedPage> {
  const outline = outlineOf(readPage(await readLabelledSource(labelled)));
  const prepared = prepare(outline);
  const queries = records.flatMap(({ set, query, evidence, where }) => {
    const quoted = quote(evidence, prepared);
    if (quoted.length > 0) return { set, query, evidence: quoted };
    onLost(`${where}: none of this evidence is in the page "${labelled.id}", so the query is left out.`);
    return [];
  });
  return { id: labelled.id, prepared, sections: listSections(outline.lines), queries };
}

/** The page that a query names by its path in one of the folders. */
function pageAt(
  id: string,
  folders: readonly string[],
  { set, where }: Pick<QueryRecord, 'set' | 'where'>,
): LabelledPage | undefined {
  const path = folders.map((folder) => join(folder, id)).find(existsSync);
  // Its address owes nothing to where the folder is, since the words of an address count.
  return path ? { id, set, where, path, url: `file:///${id}`, other: {} } : undefined;
}

/** Reads the sets' pages, with the queries of `queries.jsonl` in their folders and those of further files. */
export async function readJudgedPages(
  sets: readonly string[],
  sources: QuerySources,
  reports: Reports,
): Promise<JudgedPage[]> {
  const pages: { labelled: LabelledPage; records: QueryRecord[] }[] = [];
  const addQueries = async (file: string, set: string, among: typeof pages): Promise<void> => {
    const byId = new Map(among.map((page) => [page.labelled.id, page.records]));
    for (const { record, where } of await readRecords(file, querySchema)) {
      const labelled = byId.has(record.page) ? undefined : pageAt(record.page, sources.pages ?? [], { set, where });
      if (labelled) {
        among.push({ labelled, records: [] });
        byId.set(record.page, among.at(-1)!.records);
      }
      const records = byId.get(record.page);
      if (!records)
        throw new InputError(
          `${where}: no set that was named has the page "${record.page}", and no folder of --pages.`,
        );
      records.push({ ...record, set, where });
    }
  };
  for (const set of sets) {
    const own = (await readLabelledSet(set)).map((labelled) => ({ labelled, records: [] }));
    const file = join(set, 'queries.jsonl');
    if (existsSync(file)) await addQueries(file, own[0].labelled.set, own);
    for (const page of own) pages.push(page);
  }
  for (const file of sources.queries ?? []) await addQueries(file, basename(file, extname(file)), pages);
  if (pages.every(({ records }) => records.length === 0)) {
    throw new InputError("There are no queries. Put queries.jsonl in a set's folder, or name a file with --queries.");
  }
  const judged: JudgedPage[] = [];
  for (const { labelled, records } of pages) {
    reports.onPage(judged.length, pages.length);
    judged.push(await judge(labelled, records, reports));
  }
  return judged;
}
