/**
 * Step N takes the studies' database from format version N to N + 1. A released step is never changed: add another.
 * The columns are described in rows.ts.
 */
export const MIGRATIONS: readonly string[] = [
  `
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE blobs (hash TEXT PRIMARY KEY, gzipped BLOB NOT NULL) STRICT;

CREATE TABLE studies (
  name TEXT PRIMARY KEY,
  state TEXT NOT NULL,
  definition TEXT NOT NULL,
  source TEXT NOT NULL,
  summariser TEXT NOT NULL,
  hash TEXT,
  createdAt TEXT NOT NULL,
  launchedAt TEXT
) STRICT;

CREATE TABLE topics (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  id TEXT NOT NULL,
  position INTEGER NOT NULL,
  query TEXT NOT NULL,
  description TEXT,
  narrative TEXT,
  practice INTEGER NOT NULL,
  listing TEXT,
  PRIMARY KEY (study, id)
) STRICT;

CREATE TABLE qrels (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  topic TEXT NOT NULL,
  page TEXT NOT NULL,
  grade INTEGER NOT NULL,
  PRIMARY KEY (study, topic, page)
) STRICT, WITHOUT ROWID;

CREATE TABLE pages (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  id TEXT NOT NULL,
  url TEXT,
  title TEXT NOT NULL,
  contentType TEXT,
  hash TEXT,
  viewHash TEXT,
  words INTEGER,
  frozenAt TEXT NOT NULL,
  error TEXT,
  PRIMARY KEY (study, id)
) STRICT;

CREATE TABLE items (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  topic TEXT NOT NULL,
  page TEXT NOT NULL,
  rank INTEGER NOT NULL,
  snippet TEXT,
  PRIMARY KEY (study, topic, page)
) STRICT;

CREATE TABLE labels (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  page TEXT NOT NULL,
  pageHash TEXT NOT NULL,
  label TEXT NOT NULL,
  savedAt TEXT NOT NULL,
  PRIMARY KEY (study, page)
) STRICT;

CREATE TABLE summaries (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  topic TEXT NOT NULL,
  page TEXT NOT NULL,
  condition TEXT NOT NULL,
  recipe TEXT NOT NULL,
  hash TEXT NOT NULL,
  words INTEGER NOT NULL,
  content TEXT NOT NULL,
  PRIMARY KEY (study, topic, page, condition)
) STRICT;

CREATE TABLE participants (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  pseudonym TEXT NOT NULL,
  mode TEXT NOT NULL,
  token TEXT NOT NULL UNIQUE,
  withdrawalCode TEXT NOT NULL UNIQUE,
  externalId TEXT,
  externalStudy TEXT,
  externalSession TEXT,
  consentVersion TEXT NOT NULL,
  designRow INTEGER NOT NULL,
  seed INTEGER NOT NULL,
  status TEXT NOT NULL,
  reason TEXT,
  briefed INTEGER NOT NULL DEFAULT 0,
  quizTries INTEGER NOT NULL DEFAULT 0,
  eventCount INTEGER NOT NULL DEFAULT 0,
  startedAt TEXT NOT NULL,
  expiresAt TEXT NOT NULL,
  finishedAt TEXT,
  UNIQUE (study, pseudonym),
  UNIQUE (study, mode, externalId)
) STRICT;

CREATE TABLE trials (
  participantId INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  position INTEGER NOT NULL,
  phase TEXT NOT NULL,
  block INTEGER,
  topic TEXT NOT NULL,
  page TEXT,
  condition TEXT,
  expected INTEGER,
  attempt INTEGER NOT NULL DEFAULT 0,
  done INTEGER NOT NULL DEFAULT 0,
  answer TEXT,
  rating INTEGER,
  rtMs REAL,
  hiddenMs REAL,
  clockGap INTEGER,
  input TEXT,
  viewportWidth INTEGER,
  viewportHeight INTEGER,
  answeredAt TEXT,
  PRIMARY KEY (participantId, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX pageTrials ON trials (participantId, topic, page) WHERE phase = 'page';

CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  participantId INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  eventId TEXT NOT NULL,
  position INTEGER,
  type TEXT NOT NULL,
  elapsedMs REAL,
  clientAt TEXT NOT NULL,
  receivedAt TEXT NOT NULL,
  data TEXT NOT NULL,
  UNIQUE (participantId, eventId)
) STRICT;
CREATE INDEX participantEvents ON events (participantId);
`,
  `
CREATE TABLE inputFiles (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (study, path)
) STRICT;
`,
  `
ALTER TABLE studies ADD COLUMN acceptedSummariser TEXT;
ALTER TABLE studies ADD COLUMN providers TEXT;
ALTER TABLE topics ADD COLUMN answer TEXT;
ALTER TABLE items ADD COLUMN gold INTEGER;

CREATE TABLE rankings (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  condition TEXT NOT NULL,
  topic TEXT NOT NULL,
  page TEXT NOT NULL,
  rank INTEGER NOT NULL,
  PRIMARY KEY (study, condition, topic, page)
) STRICT, WITHOUT ROWID;

ALTER TABLE participants ADD COLUMN guestToken TEXT;
ALTER TABLE participants ADD COLUMN formerToken TEXT;
ALTER TABLE participants ADD COLUMN setAside TEXT;
ALTER TABLE participants ADD COLUMN groupName TEXT;
ALTER TABLE participants ADD COLUMN summariser TEXT;
CREATE UNIQUE INDEX guestTokens ON participants (guestToken);
CREATE INDEX formerTokens ON participants (formerToken);
UPDATE participants SET summariser = (SELECT summariser FROM studies WHERE name = study) WHERE status != 'withdrawn';
UPDATE participants SET setAside = reason, reason = NULL, status = iif(status = 'timed-out', 'active', 'completed')
  WHERE status = 'timed-out' OR (status = 'excluded'
    AND reason NOT GLOB 'failed [0-9]* attention check*' AND reason NOT GLOB 'median time under [0-9]* ms');

CREATE TABLE spentIds (
  study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE,
  hash TEXT NOT NULL,
  PRIMARY KEY (study, hash)
) STRICT, WITHOUT ROWID;

ALTER TABLE trials RENAME TO oldTrials;
CREATE TABLE trials (
  participantId INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  position INTEGER NOT NULL,
  phase TEXT NOT NULL,
  block INTEGER,
  topic TEXT,
  page TEXT,
  condition TEXT,
  expected INTEGER,
  attempt INTEGER NOT NULL DEFAULT 0,
  done INTEGER NOT NULL DEFAULT 0,
  answer TEXT,
  rating INTEGER,
  rtMs REAL,
  hiddenMs REAL,
  clockGap INTEGER,
  input TEXT,
  viewportWidth INTEGER,
  viewportHeight INTEGER,
  answeredAt TEXT,
  otherCondition TEXT,
  questionnaire TEXT,
  givenGrade INTEGER,
  PRIMARY KEY (participantId, position)
) STRICT, WITHOUT ROWID;
INSERT INTO trials SELECT *, NULL, NULL, NULL FROM oldTrials;
DROP TABLE oldTrials;
CREATE INDEX pageTrials ON trials (participantId, topic, page) WHERE phase = 'page';

CREATE TABLE responses (
  participantId INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  position INTEGER NOT NULL,
  question TEXT NOT NULL,
  value REAL,
  text TEXT
) STRICT;
CREATE INDEX participantResponses ON responses (participantId);

CREATE TABLE openedPages (
  participantId INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
  url TEXT NOT NULL,
  frozenAt TEXT NOT NULL,
  gzipped BLOB NOT NULL,
  UNIQUE (participantId, url)
) STRICT;

-- Ranks started at 1 again on each results page, of which every one but the last had ten results.
CREATE TEMP TABLE laterPages AS
  SELECT participantId, data ->> 'queryId' AS queryId, 10 * ((data ->> 'pageNumber') - 1) AS earlier
  FROM events WHERE type = 'query' AND data ->> 'pageNumber' > 1;
UPDATE events SET data = iif(type = 'results',
    json_set(data, '$.hits', json((SELECT json_group_array(json_set(value, '$.rank', (value ->> 'rank') + earlier))
      FROM json_each(data, '$.hits')))),
    json_replace(data, '$.rank', (data ->> 'rank') + earlier))
  FROM laterPages l WHERE l.participantId = events.participantId AND l.queryId = data ->> 'queryId' AND type != 'query';
DROP TABLE laterPages;
`,
];
