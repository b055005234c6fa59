import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import type { PageLabels } from '../../analysis/labels/labels.ts';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { sql } from '../../files/database.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { sha256 } from '../../files/signing.ts';
import type { ItemRow, LabelRow, PageRow, QrelRow, RankingRow, Study, TopicRow } from './rows.ts';

/** The tables that hold a study's material, each with a `study` column. With its blobs, they are all that a rerun needs. */
export const MATERIAL_TABLES = ['topics', 'qrels', 'pages', 'items', 'labels', 'summaries', 'rankings'] as const;

type StoredStudy = Omit<Study, 'definition'> & { definition: string };

function revive(row: StoredStudy): Study {
  return { ...row, definition: JSON.parse(row.definition) as Study['definition'] };
}

export function listStudies(db: Database): Study[] {
  return sql<StoredStudy>(db, 'SELECT * FROM studies ORDER BY name').all().map(revive);
}

export function findStudy(db: Database, name: string): Study | undefined {
  const row = sql<StoredStudy>(db, 'SELECT * FROM studies WHERE name = ?').get(name);
  return row && revive(row);
}

/** The study that a user named. */
export function getStudy(db: Database, name: string): Study {
  const study = findStudy(db, name);
  if (study) return study;
  const names = listStudies(db).map((other) => other.name);
  const help = names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'Make one with `skimtree study create FILE`.';
  throw new InputError(`There is no study "${name}". ${help}`);
}

const TOPICS = 'SELECT id, position, query, description, narrative, answer, practice FROM topics WHERE study = ?';

export function readTopics(db: Database, study: string): TopicRow[] {
  return sql<TopicRow>(db, `${TOPICS} ORDER BY position`).all(study);
}

export function findTopic(db: Database, study: string, id: string): TopicRow {
  return sql<TopicRow>(db, `${TOPICS} AND id = ?`).get(study, id)!;
}

export function readStoredQrels(db: Database, study: string): IterableIterator<QrelRow> {
  return db.prepare<[string], QrelRow>('SELECT topic, page, grade FROM qrels WHERE study = ?').iterate(study);
}

export function findGrade(db: Database, study: string, topic: string, page: string): number | undefined {
  const qrel = sql<QrelRow>(db, 'SELECT grade FROM qrels WHERE study = ? AND topic = ? AND page = ?');
  return qrel.get(study, topic, page)?.grade;
}

const PAGES = 'SELECT id, url, title, contentType, hash, viewHash, words, frozenAt, error FROM pages WHERE study = ?';

export function readPages(db: Database, study: string): PageRow[] {
  return sql<PageRow>(db, `${PAGES} ORDER BY id`).all(study);
}

export function findPage(db: Database, study: string, id: string): PageRow | undefined {
  return sql<PageRow>(db, `${PAGES} AND id = ?`).get(study, id);
}

/** In the order of the topics, then by rank. */
export function readItems(db: Database, study: string): ItemRow[] {
  return sql<ItemRow>(
    db,
    `SELECT i.topic, i.page, i.rank, i.snippet, i.gold, q.grade FROM items i
     JOIN topics t ON t.study = i.study AND t.id = i.topic
     LEFT JOIN qrels q ON q.study = i.study AND q.topic = i.topic AND q.page = i.page
     WHERE i.study = ? ORDER BY t.position, i.rank`,
  ).all(study);
}

/** A condition's run for a topic, best first. Without a topic, the pages of the collection that it searches. */
export function readRanking(db: Database, study: string, condition: string, topic = ''): string[] {
  const ranking = sql<RankingRow>(
    db,
    'SELECT page FROM rankings WHERE study = ? AND condition = ? AND topic = ? ORDER BY rank, page',
  );
  return ranking.all(study, condition, topic).map(({ page }) => page);
}

/** The marked outlines that belong to the pages as they are frozen now, by page. */
export function readLabels(db: Database, study: string): Map<string, PageLabels> {
  const rows = sql<LabelRow>(
    db,
    `SELECT l.page, l.label FROM labels l
     JOIN pages p ON p.study = l.study AND p.id = l.page AND p.hash = l.pageHash
     WHERE l.study = ? ORDER BY l.page`,
  ).all(study);
  return new Map(rows.map(({ page, label }) => [page, JSON.parse(label) as PageLabels]));
}

/** Stores bytes once, under the hash that it returns. */
export function saveBlob(db: Database, bytes: Uint8Array | string): string {
  const hash = sha256(bytes);
  sql(db, 'INSERT OR IGNORE INTO blobs VALUES (?, ?)').run(hash, gzipSync(bytes));
  return hash;
}

export function dropUnusedBlobs(db: Database): void {
  db.exec(`DELETE FROM blobs WHERE hash NOT IN (
    SELECT hash FROM pages WHERE hash NOT NULL UNION SELECT viewHash FROM pages WHERE viewHash NOT NULL)`);
}

/** A blob that is still what its hash says, both as it is stored and unpacked. */
export function openBlob(db: Database, hash: string): { gzipped: Buffer; bytes: Buffer } {
  const row = sql<{ gzipped: Buffer }>(db, 'SELECT gzipped FROM blobs WHERE hash = ?').get(hash);
  const bytes = row && gunzipSync(row.gzipped);
  if (!bytes || sha256(bytes) !== hash) throw new InputError(`The frozen page ${hash} is missing or has been changed.`);
  return { gzipped: row.gzipped, bytes };
}

export function readBlob(db: Database, hash: string): Buffer {
  return openBlob(db, hash).bytes;
}

export function readPageSource(db: Database, page: PageRow): PageSource {
  if (page.hash === null) throw new InputError(`The page ${page.id} was not frozen: ${page.error}`);
  return { bytes: readBlob(db, page.hash), contentType: page.contentType ?? undefined, url: page.url ?? undefined };
}

// The columns are named, so that a column added later leaves the hashes of older studies as they are.
const MATERIAL = [
  'SELECT id, query, description, narrative, practice FROM topics WHERE study = ? ORDER BY position',
  'SELECT topic, page, grade FROM qrels WHERE study = ? ORDER BY topic, page',
  'SELECT id, url, title, hash, viewHash FROM pages WHERE study = ? AND error IS NULL ORDER BY id',
  'SELECT topic, page, rank FROM items WHERE study = ? ORDER BY topic, page',
  'SELECT topic, page, condition, content FROM summaries WHERE study = ? ORDER BY topic, page, condition',
  'SELECT id, answer FROM topics WHERE study = ? AND answer NOT NULL ORDER BY position',
  'SELECT topic, page, gold FROM items WHERE study = ? AND gold NOT NULL ORDER BY topic, page',
  'SELECT condition, topic, page, rank FROM rankings WHERE study = ? ORDER BY condition, topic, page',
];

/** One hash of the definition and of all that participants can be shown. */
export function materialHash(db: Database, study: Pick<Study, 'name' | 'definition' | 'summariser'>): string {
  const hash = createHash('sha256').update(JSON.stringify(study.definition));
  // A search study's summaries are made as people search, so the summariser is part of its material.
  if (study.definition.kind === 'search') hash.update(study.summariser);
  for (const source of MATERIAL) {
    for (const row of db.prepare(source).raw().iterate(study.name)) hash.update(JSON.stringify(row));
  }
  return hash.digest('hex');
}

/** The pairs that count: those that are neither for practice nor gold questions. */
export function readPool(db: Database, study: string): ItemRow[] {
  const main = new Set(readTopics(db, study).flatMap(({ id, practice }) => (practice ? [] : id)));
  return readItems(db, study).filter(({ topic, gold }) => main.has(topic) && gold === null);
}

/** The version behind the summaries that a person sees now. A search study makes them as people search. */
export function summariserInUse({ definition, summariser }: Study): string {
  return definition.kind === 'search' ? SUMMARISER_VERSION : summariser;
}

/** Why a study is paused, if it is: its people would see other summaries than the researcher agreed to. */
export function summariserFault(study: Study): string | undefined {
  const { name, summariser, acceptedSummariser, launchedAt } = study;
  const agreed = acceptedSummariser ?? summariser;
  if (summariserInUse(study) === agreed) return undefined;
  const other = launchedAt ? 'go back to the Skimtree that it ran on' : 'run `skimtree study create` again';
  return (
    `The summariser has changed from version ${agreed} to ${SUMMARISER_VERSION}, so "${name}" is paused. ` +
    `Let it go on with \`skimtree study resume ${name}\`, or ${other}.`
  );
}
