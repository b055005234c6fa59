import { DOCUMENT_NAMES } from '../../files/json-lines.ts';
import { faultAt, readText } from '../../files/text.ts';
import { parseNumber, readTable, TOPIC_NAMES, topicId } from './table.ts';

/** For each topic, its documents' ids, best first. */
export type Run = Map<string, string[]>;

/** For each topic, the grade of each judged document. A negative grade is spam or junk. */
export type Qrels = Map<string, Map<string, number>>;

const POSITIONS = { 3: ['topic', 'document', 'grade'], 4: ['topic', 'group', 'document', 'grade'] } as const;

/** Reads TREC's qrels or BEIR's three columns. A page that is judged for several subtopics keeps its best grade. */
export async function readQrels(path: string): Promise<Qrels> {
  const rows = readTable(path, await readText(path), {
    required: {
      topic: [...TOPIC_NAMES, 'query'],
      document: [...DOCUMENT_NAMES, 'url'],
      grade: ['grade', 'relevance', 'rel', 'relevant', 'label', 'judgment', 'judgement', 'score'],
    },
    optional: { group: ['iteration', 'iter', 'subtopic', 'q0'] },
    positions: (width) => (width === 3 || width === 4 ? POSITIONS[width] : undefined),
    expected: '"topic 0 document grade"',
  });
  const qrels: Qrels = new Map();
  const lines = new Map<string, number>();
  for (const { line, group, document, ...row } of rows) {
    const topic = topicId(row.topic);
    const grade = parseNumber(path, line, 'grade', row.grade);
    if (!Number.isInteger(grade) || Math.abs(grade) > 127) {
      throw faultAt(path, line, `the grade "${row.grade}" is not a whole number from -127 to 127.`);
    }
    const key = `${topic} ${group} ${document}`;
    if (lines.has(key)) {
      throw faultAt(path, line, `${document} is already judged for topic ${topic} on line ${lines.get(key)}.`);
    }
    lines.set(key, line);
    const grades = qrels.get(topic) ?? new Map<string, number>();
    qrels.set(topic, grades.set(document, Math.max(grade, grades.get(document) ?? grade)));
  }
  return qrels;
}

/** Reads a run as trec_eval does: by falling score, then by falling document id. The rank column counts for nothing. */
export async function readRun(path: string): Promise<Run> {
  const rows = readTable(path, await readText(path), {
    required: { topic: [...TOPIC_NAMES, 'query'], document: DOCUMENT_NAMES, score: ['score', 'sim', 'similarity'] },
    optional: { rank: ['rank'] },
    positions: (width) => (width >= 6 ? ['topic', null, 'document', 'rank', 'score'] : undefined),
    expected: '"topic Q0 document rank score tag"',
  });
  const topics = new Map<string, Map<string, number>>();
  for (const { line, document, score, ...row } of rows) {
    const topic = topicId(row.topic);
    const scores = topics.get(topic) ?? new Map<string, number>();
    if (scores.has(document)) throw faultAt(path, line, `topic ${topic} lists ${document} twice.`);
    topics.set(topic, scores.set(document, parseNumber(path, line, 'score', score)));
  }
  const ranked = (scores: Map<string, number>): string[] =>
    [...scores].sort(([a, scoreA], [b, scoreB]) => scoreB - scoreA || (a < b ? 1 : -1)).map(([id]) => id);
  return new Map([...topics].map(([topic, scores]) => [topic, ranked(scores)]));
}
