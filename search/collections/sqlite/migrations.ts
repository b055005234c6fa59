import type { Migration } from '../../../files/database.ts';

/** The tables that version 2 adds. They are filled when its pages are analysed again, which `outdated` asks for. */
function sectionTables(schema: 'main' | 'temp'): string {
  return `
  CREATE TABLE ${schema}.sections (row INTEGER PRIMARY KEY, sections BLOB NOT NULL) STRICT;
  CREATE TABLE ${schema}.links (
    row INTEGER PRIMARY KEY,
    linkedFrom INTEGER NOT NULL,
    inbound TEXT NOT NULL,
    outbound BLOB NOT NULL
  ) STRICT;
  CREATE VIRTUAL TABLE ${schema}.names_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');
  CREATE VIRTUAL TABLE ${schema}.links_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');

  -- For suggestions. places.ts says what the ids are.
  CREATE TABLE ${schema}.places (
    id INTEGER PRIMARY KEY,
    tier INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    defines INTEGER NOT NULL,
    label TEXT NOT NULL,
    anchor TEXT
  ) STRICT;
  CREATE VIRTUAL TABLE ${schema}.places_terms USING fts5 (
    terms, content='', contentless_delete=1, tokenize='ascii', prefix='1 2 3'
  );

  -- For spelling: each word as it is written, and how many pages have it.
  CREATE TABLE ${schema}.words (word TEXT PRIMARY KEY, pages INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- What a run has still to do at its end. If it is killed, the next one does it.
  CREATE TABLE ${schema}.chores (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  INSERT INTO ${schema}.chores SELECT 'outdated' WHERE EXISTS (SELECT 1 FROM documents);
  `;
}

const PLACE_QUOTES = 'ALTER TABLE places DROP COLUMN parent; ALTER TABLE places ADD COLUMN quote TEXT;';

/** What lets a file of version 1 be read as it is. */
export const STAND_INS = { 1: sectionTables('temp') + PLACE_QUOTES };

export const MIGRATIONS: Migration[] = [
  `
  CREATE TABLE documents (
    row INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    modified INTEGER NOT NULL,
    language TEXT NOT NULL,
    file TEXT NOT NULL,
    stamp TEXT NOT NULL,
    hash TEXT NOT NULL,
    version TEXT NOT NULL,
    refers TEXT NOT NULL,
    contentType TEXT NOT NULL,
    truncated INTEGER NOT NULL,
    url TEXT,
    id TEXT NOT NULL,
    title TEXT NOT NULL
  ) STRICT;
  CREATE INDEX filters ON documents (kind, language, modified);

  -- Apart from the facts, so that reading those stays quick.
  CREATE TABLE contents (row INTEGER PRIMARY KEY, analysis BLOB NOT NULL, bytes BLOB NOT NULL) STRICT;
  CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- A table for each field, as FTS5 would otherwise judge a title by the length of its whole page.
  -- The terms are the summariser's, so FTS5 only has to split them at spaces.
  CREATE VIRTUAL TABLE title_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');
  CREATE VIRTUAL TABLE headings_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');
  CREATE VIRTUAL TABLE text_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');
  CREATE VIRTUAL TABLE clutter_terms USING fts5 (terms, content='', contentless_delete=1, tokenize='ascii');
  `,
  sectionTables('main'),
  PLACE_QUOTES,
];
