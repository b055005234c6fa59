import { inChunks } from '../../files/whole-files.ts';

export function jsonLinesOf(records: Iterable<object>): Iterable<string> {
  function* lines(): Generator<string> {
    for (const record of records) yield `${JSON.stringify(record)}\n`;
  }
  return inChunks(lines());
}
