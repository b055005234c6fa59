import type { z } from 'zod';
import { readJsonLines } from '../../files/json-lines.ts';
import { faultAt } from '../../files/text.ts';

export interface Located<T> {
  record: T;
  /** The file and line, with which a message about the record starts. */
  where: string;
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return field ? `${field.replace(/^\./, '')}: ${message}` : message;
}

/** The checked records of a JSON Lines file. A null field counts as a missing one. */
export async function readRecords<T>(file: string, schema: z.ZodType<T>): Promise<Located<T>[]> {
  const records: Located<T>[] = [];
  for await (const { line, value } of readJsonLines(file)) {
    const checked = schema.safeParse(Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)));
    if (!checked.success) throw faultAt(file, line, `${describeIssue(checked.error.issues[0])}.`);
    records.push({ record: checked.data, where: `${file}, line ${line}` });
  }
  return records;
}
