import { faultAt, readLines, type NumberedLine } from './text.ts';

export interface JsonRecord {
  line: number;
  value: Record<string, unknown>;
}

/** A string, or a number. Strings are matched so that the digits in them are passed over. */
const SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;

const isRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

/** An id too long for a double, such as a tweet's, is read as text so that it keeps its digits. */
function parseExactly(text: string): unknown {
  const value = JSON.parse(text);
  if (!Object.values(value ?? {}).some(isRounded)) return value;
  return JSON.parse(text.replace(SCALAR, (scalar) => (isRounded(Number(scalar)) ? `"${scalar}"` : scalar)));
}

/** The object that one line of a JSON Lines file holds. */
export function parseJsonLine(path: string, { line, text }: NumberedLine): Record<string, unknown> {
  if (/^\s*\[/.test(text)) throw faultAt(path, line, 'this is a JSON array. Write one whole object a line.');
  let value: unknown;
  try {
    value = parseExactly(text.trim());
  } catch (error) {
    throw faultAt(path, line, `this is not JSON (${(error as Error).message}). Write one whole object a line.`);
  }
  if (typeof value === 'object' && value !== null) return value as Record<string, unknown>;
  throw faultAt(path, line, 'this is not a JSON object. Write one whole object a line.');
}

/** The objects of a JSON Lines file, streamed. */
export async function* readJsonLines(path: string): AsyncGenerator<JsonRecord> {
  for await (const numbered of readLines(path)) yield { line: numbered.line, value: parseJsonLine(path, numbered) };
}

/** What people call a document's id, in the form that `plainName` gives. */
export const DOCUMENT_NAMES = ['page', 'pageid', 'docno', 'docid', 'doc', 'document', 'documentid', 'corpusid', 'pid'];

/** A column's or key's name without its case, spaces and punctuation. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The value under the first of these names that a JSON object has, however its keys are spelt. */
export function fieldOf(object: Record<string, unknown>, names: readonly string[]): unknown {
  const values = new Map(Object.entries(object).map(([key, value]) => [plainName(key), value]));
  return names.map((name) => values.get(name)).find((value) => value !== undefined && value !== null);
}

/** The same for a value that is text or, as ids often are, a number. */
export function textOf(object: Record<string, unknown>, names: readonly string[]): string | undefined {
  const value = fieldOf(object, names);
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}
