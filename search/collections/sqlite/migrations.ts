import type { Migration } from '../../../files/database.ts';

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
];
