import { readFileSync, statSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import type { z } from 'zod';
import { InputError } from '../input-error.ts';
import { MAX_LABEL_FILE_BYTES } from './limits.ts';

export interface Located<T> {
  record: T;
  /** The file and line, with which a message about the record starts. */
  where: string;
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return field ? `${field.replace(/^\./, '')}: ${message}` : message;
}

/** The records of a JSON Lines file. Empty lines are passed over, and a null field counts as a missing one. */
export function readJsonLines<T>(file: string, schema: z.ZodType<T>): Located<T>[] {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found || found.isDirectory()) throw new InputError(`${file}: there is no such file.`);
  if (found.size > MAX_LABEL_FILE_BYTES) {
    throw new InputError(
      `${file}: a label file may have ${MAX_LABEL_FILE_BYTES >> 20} MB at most. Split it in several.`,
    );
  }
  // Only a byte order mark may speak: a <meta charset> inside a label is not about this file.
  const text = decodeBuffer(readFileSync(file), { defaultEncoding: 'utf-8', maxBytes: 3 });
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (!line.trim()) return [];
    const where = `${file}, line ${index + 1}`;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch (error) {
      throw new InputError(`${where}: each line must be one whole JSON object (${(error as Error).message}).`);
    }
    if (typeof value !== 'object' || !value || Array.isArray(value)) {
      throw new InputError(`${where}: each line must be one JSON object, with no list around the lines.`);
    }
    const checked = schema.safeParse(Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)));
    if (!checked.success) throw new InputError(`${where}: ${describeIssue(checked.error.issues[0])}.`);
    return { record: checked.data, where };
  });
}
