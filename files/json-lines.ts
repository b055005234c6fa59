import { faultAt, readLines, type NumberedLine } from './text.ts';

export interface JsonRecord {
  line: number;
  value: Record<string, unknown>;
}

/** The object that one line of a JSON Lines file holds. */
export function parseJsonLine(path: string, { line, text }: NumberedLine): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch (error) {
    throw faultAt(path, line, `this is not JSON (${(error as Error).message}). Write one whole object a line.`);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw faultAt(path, line, 'this is not a JSON object. Write one whole object a line.');
}

/** The objects of a JSON Lines file, streamed. */
export async function* readJsonLines(path: string): AsyncGenerator<JsonRecord> {
  for await (const numbered of readLines(path)) yield { line: numbered.line, value: parseJsonLine(path, numbered) };
}
