import { type Document, LineCounter, parseDocument } from 'yaml';
import { InputError } from './input-error.ts';

export interface YamlFile {
  document: Document.Parsed;
  /** The file and line of an offset, for messages. */
  placeOf(offset: number): string;
}

/** A settings or study file. Every value stays text, so that the password 007 and the topic 051 are as they were typed. */
export function parseYaml(source: string, fileName: string): YamlFile {
  // Text copied from a web page has no-break spaces where YAML needs plain ones, and may bring its Markdown fence.
  const text = source
    .replaceAll(/^[ \u00a0]+|(?<=[:-])\u00a0/gm, (spaces) => ' '.repeat(spaces.length))
    .replaceAll(/^```\w*$/gm, '');
  const lineCounter = new LineCounter();
  // Pretty errors would quote the line, which may hold a key.
  const document = parseDocument(text, { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false });
  const placeOf = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (!error) return { document, placeOf };
  const hint = error.code === 'BLOCK_AS_IMPLICIT_KEY' ? ' Put text that holds ": " in quotes.' : '';
  throw new InputError(`${placeOf(error.pos[0])}: this is not valid YAML. ${error.message}.${hint}`);
}
