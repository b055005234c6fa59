import { faultAt, readText } from '../../files/text.ts';
import { DOCUMENT_NAMES, parseNumber, TOPIC_NAMES, topicId } from './fields.ts';
import { readTable } from './table.ts';
import type { Run } from './types.ts';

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
