import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { insert } from '../../files/database.ts';
import { parseStudy } from '../../study/definition/parse.ts';
import { getStudy } from '../../study/store/material.ts';
import { openStudies } from '../../study/store/open.ts';
import { readEvents } from '../../study/store/responses.ts';
import { type Row, scratchFolder, usageOf } from '../measure.ts';

const PARTICIPANTS = 2000;
const TASKS = 10;
const EVENTS_PER_TASK = 50;

const STUDY = `{ name: large, title: Large, kind: search, topics: topics.tsv, pages: { folder: pages },
  conditions: [{ name: snippets, show: snippet }, { name: trees }], consent: { version: 1, text: None } }`;

/** A search study with a million events, of which one in 25 is a results page with ten summaries. */
function fill(db: Database): void {
  const { definition, source } = parseStudy(STUDY, 'large.yaml');
  const now = new Date().toISOString();
  const study = { name: 'large', state: 'closed', source, summariser: '', createdAt: now };
  insert(db, 'studies', { ...study, definition: JSON.stringify(definition) });
  const snippet = 'A few words, "quoted", about the page. '.repeat(4);
  const hits = Array.from({ length: 10 }, (_, index) => {
    return { page: `page-${index}`, rank: index + 1, title: 'A title', snippet, summary: snippet.repeat(3) };
  });
  const upTo = (count: number): string =>
    `(WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < ${count}) SELECT n FROM c)`;
  db.exec(`
    INSERT INTO participants (study, pseudonym, mode, token, withdrawalCode, consentVersion, designRow, seed, status,
      startedAt, expiresAt)
    SELECT 'large', 'pilot' || n, 'pilot', n, n, '1', n % 2, n, 'completed', '${now}', '${now}' FROM ${upTo(PARTICIPANTS)};
    INSERT INTO trials (participantId, position, phase, topic, condition, attempt, done, answer, rating, rtMs, hiddenMs,
      clockGap, input, viewportWidth, viewportHeight, answeredAt)
    SELECT id, n, 'task', n, iif((id + n) % 2, 'snippets', 'trees'), 1, 1, 'finished', 1 + id * n % 5,
      30000 + id * n % 9973, 0, 0, 'mouse', 1400, 900, '${now}' FROM participants, ${upTo(TASKS)};`);
  db.prepare(
    `INSERT INTO events (participantId, eventId, position, type, elapsedMs, clientAt, receivedAt, data)
     SELECT participantId, position || '-' || n, position,
       iif(n % 25 = 1, 'results', json_extract('["click","dwell","expand","mark"]', '$[' || (n % 4) || ']')), n * 512.3,
       @now, @now, iif(n % 25 = 1, @results, json_patch(json_object('queryId', 'q', 'page', 'page-' || (n % 10), 'rank', n % 10 + 1),
         json_extract(@details, '$[' || (n % 4) || ']')))
     FROM trials CROSS JOIN ${upTo(EVENTS_PER_TASK)}`,
  ).run({
    now,
    results: JSON.stringify({ queryId: 'q', query: 'tide mills', hits }),
    details: '[{"target":"title"},{"dwellMs":900,"hiddenMs":0},{"section":"History"},{"relevant":true}]',
  });
}

/** The processor time that it takes only to read the events from SQLite. */
function readingSeconds(db: Database): number {
  const start = process.cpuUsage();
  const events = readEvents(db, getStudy(db, 'large'), { pilot: true });
  while (!events.next().done);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export async function run(): Promise<Row[]> {
  const data = scratchFolder();
  const db = openStudies(data);
  try {
    fill(db);
    const works = [...['csv', 'jsonl', 'ubi', 'qrels'].map((format) => ['export', '--format', format]), ['report']];
    const out = join(data, 'out');
    const usages = works.map((work) => {
      rmSync(out, { recursive: true, force: true });
      return usageOf(['study', ...work, 'large', '--pilot', '--data', data, '--out', out]);
    });
    // Last, as a child's peak of memory starts from its parent's.
    const reading = readingSeconds(db);
    return usages.map(({ cpuSeconds: seconds, peakMb }, index) => ({
      work: `A million events: study ${works[index].join(' ')}`,
      result: `${peakMb.toFixed(0)} MB at the peak, ${seconds.toFixed(1)} s of processor`,
      peer: `only reading them from SQLite, ${reading.toFixed(1)} s`,
      ratio: `${(seconds / reading).toFixed(1)}x`,
    }));
  } finally {
    db.close();
  }
}
