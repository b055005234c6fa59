import { DOCUMENT_NAMES, fieldOf, type JsonRecord, parseJsonLine, textOf } from '../../files/json-lines.ts';
import { faultAt, readText } from '../../files/text.ts';
import { oneLine, readTable, TOPIC_NAMES, topicId } from './table.ts';

export interface ImportedNode {
  kind: 'heading' | 'text';
  text: string;
  children?: ImportedNode[];
}

export interface ImportedSummary {
  /** Where it stands in its file, for messages. */
  line: number;
  /** Missing when the summary serves every topic that has the page. */
  topic?: string;
  /** The page's id or its address. */
  page: string;
  /** A plain text becomes one node for each of its lines. */
  sections: ImportedNode[];
}

/** Far deeper than any summary that a person could read. */
const MAX_DEPTH = 32;
const SUMMARY_NAMES = ['summary', 'sections', 'text'];

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function jsonRecords(path: string, text: string): JsonRecord[] {
  if (text.trimStart().startsWith('[')) {
    // The items of an array have no lines of their own, so messages count the items.
    const items = parseJsonLine(path, { line: 1, text: `{"items":${text}}` }).items as unknown[];
    return items.map((item, index) => ({ line: index + 1, value: isObject(item) ? item : {} }));
  }
  return text
    .split('\n')
    .map((content, index) => ({ line: index + 1, text: content }))
    .filter((numbered) => /\S/.test(numbered.text))
    .map((numbered) => ({ line: numbered.line, value: parseJsonLine(path, numbered) }));
}

function tableRecords(path: string, text: string): JsonRecord[] {
  const rows = readTable(path, text, {
    required: { summary: SUMMARY_NAMES },
    optional: { topic: TOPIC_NAMES, page: DOCUMENT_NAMES, id: ['id'], url: ['url'] },
    positions: () => undefined,
    expected: 'a "topic", a "page" and a "summary"',
  });
  return rows.map(({ line, ...value }) => ({ line, value }));
}

function nodesOf(value: unknown, fault: (cause: string) => Error, depth = 0): ImportedNode[] {
  if (depth > MAX_DEPTH) throw fault(`the sections are nested more than ${MAX_DEPTH} deep.`);
  if (typeof value === 'string') {
    return value.split('\n').flatMap((text) => (/\S/.test(text) ? [{ kind: 'text', text: oneLine(text) }] : []));
  }
  if (Array.isArray(value)) return value.flatMap((item) => nodesOf(item, fault, depth + 1));
  if (!isObject(value)) throw fault('a summary is a text, or a list of {"kind", "text", "children"}.');
  const sections = fieldOf(value, ['sections']);
  if (sections) return nodesOf(sections, fault, depth + 1);
  const text = textOf(value, ['text']);
  if (!text) throw fault('a section has no "text".');
  const children = nodesOf(fieldOf(value, ['children']) ?? [], fault, depth);
  const kind = textOf(value, ['kind'])?.toLowerCase() ?? (children.length > 0 ? 'heading' : 'text');
  if (kind !== 'heading' && kind !== 'text') throw fault(`the kind "${kind}" is neither "heading" nor "text".`);
  return [{ kind, text: oneLine(text), ...(children.length > 0 && { children }) }];
}

/** Reads another program's summaries from JSON Lines, a JSON array or a table. */
export async function readImportedSummaries(path: string): Promise<ImportedSummary[]> {
  const text = await readText(path);
  // JSON that a language model wrote often comes in a Markdown fence.
  const json = text.replace(/^(?:```|#|\/\/).*/gm, '');
  const records = /^\s*[[{]/.test(json) ? jsonRecords(path, json) : tableRecords(path, text);
  const byTopic = records.some(({ value }) => textOf(value, TOPIC_NAMES));
  const lines = new Map<string, number>();
  return records.map(({ line, value }) => {
    const fault = (cause: string): Error => faultAt(path, line, cause);
    // The export of frozen pages joins topic and page in one id, which is all that a batch hands back.
    const joined = /^(\S+) (.+)$/.exec(textOf(value, ['id']) ?? '');
    const page = textOf(value, DOCUMENT_NAMES) ?? joined?.[2] ?? textOf(value, ['id', 'url']);
    if (!page) throw fault('the "page" is missing. Give its id or its address.');
    const givenTopic = textOf(value, TOPIC_NAMES) ?? joined?.[1];
    if (byTopic && !givenTopic) throw fault('this summary has no topic, though others have.');
    const topic = givenTopic && topicId(givenTopic);
    const sections = nodesOf(fieldOf(value, SUMMARY_NAMES) ?? [], fault);
    if (sections.length === 0) throw fault(`the "summary" of ${page} is missing or empty.`);
    const key = `${topic} ${page}`;
    if (lines.has(key)) throw fault(`${page} already has a summary on line ${lines.get(key)}.`);
    lines.set(key, line);
    return { line, ...(topic && { topic }), page, sections };
  });
}
