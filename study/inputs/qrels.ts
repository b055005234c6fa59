import { faultAt, readText } from '../../files/text.ts';
import { DOCUMENT_NAMES, parseNumber, TOPIC_NAMES, topicId } from './fields.ts';
import { readTable } from './table.ts';
import type { Qrels } from './types.ts';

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
