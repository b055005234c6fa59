import { formatLabels, type PageLabels } from '../../analysis/labels/labels.ts';
import { InputError } from '../../files/input-error.ts';
import type { Subject } from '../report/scoring.ts';
import { readBlob, readItems, readLabels, readPages, readTopics } from '../store/material.ts';
import type { PageRow } from '../store/rows.ts';
import { jsonLinesOf } from './csv.ts';
import type { ExportedFile } from './write.ts';

/** By its hash, as an id may hold anything. */
export function fileOfPage({ hash, contentType }: Pick<PageRow, 'hash' | 'contentType'>): string {
  const extension = /pdf/i.test(contentType ?? '') ? 'pdf' : /text\/plain/i.test(contentType ?? '') ? 'txt' : 'html';
  return `pages/${hash!.slice(0, 16)}.${extension}`;
}

function* pageFiles({ db }: Subject, pages: Iterable<PageRow>): Generator<ExportedFile> {
  const hashes = new Map([...pages].map((page) => [fileOfPage(page), page.hash!]));
  for (const [name, hash] of hashes) yield { name, content: [readBlob(db, hash)] };
}

function frozenPages({ db, study }: Subject): Map<string, PageRow> {
  return new Map(readPages(db, study.name).flatMap((page) => (page.hash ? [[page.id, page]] : [])));
}

function placeOf(page: PageRow): Pick<PageLabels, 'source' | 'url' | 'contentType'> {
  return { source: fileOfPage(page), url: page.url ?? undefined, contentType: page.contentType ?? undefined };
}

/** The frozen pages, and a line for each summary that an imported condition needs. The lines also serve as a batch. */
export function* pagesFolder(subject: Subject): Generator<ExportedFile> {
  const { db, study } = subject;
  const pages = frozenPages(subject);
  const topics = new Map(readTopics(db, study.name).map((topic) => [topic.id, topic]));
  const about = (page: PageRow): object => ({ page: page.id, title: page.title, ...placeOf(page), hash: page.hash });
  const records =
    study.definition.kind === 'search'
      ? [...pages.values()].map((page) => ({ id: page.id, ...about(page) }))
      : readItems(db, study.name).map(({ topic, page, rank }) => {
          const { query, description, narrative } = topics.get(topic)!;
          return { id: `${topic} ${page}`, topic, query, description, narrative, rank, ...about(pages.get(page)!) };
        });
  yield* pageFiles(subject, pages.values());
  yield { name: 'pages.jsonl', content: jsonLinesOf(records) };
}

/** The outlines marked in the editor and their pages, as a set for `skimtree train` and `skimtree evaluate`. */
export function* labelsFolder(subject: Subject): Generator<ExportedFile> {
  const { db, study } = subject;
  const pages = frozenPages(subject);
  const marked = readLabels(db, study.name);
  if (marked.size === 0) throw new InputError(`No page of ${study.name} has been marked in the outline editor.`);
  const labels = [...marked].map(([page, label]) => ({ ...label, ...placeOf(pages.get(page)!) }));
  const markedPages = [...marked.keys()].map((page) => pages.get(page)!);
  yield* pageFiles(subject, markedPages);
  yield { name: 'gold.jsonl', content: [formatLabels(labels)] };
}
