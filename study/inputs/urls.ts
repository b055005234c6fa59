import { plainName } from '../../files/json-lines.ts';
import { faultAt, readText } from '../../files/text.ts';
import { holdsNoData, oneLine, readTable, refuseSpreadsheetError, TOPIC_NAMES, topicId } from './table.ts';

export interface ListedUrl {
  /** Missing in a list of bare addresses. */
  topic?: string;
  url: string;
  title?: string;
  snippet?: string;
}

/** An address may hold commas and semicolons, so a line is cut where the address starts and not at a separator. */
const PLAIN_LINE = /^(?:"?([^\s,;|"]+)"?[\s,;|]+)??["<]?(https?:\/\/\S+?)[">]?[\s,;|]*$/i;

const NAMES = ['url', 'urls', 'address', 'link', 'uri'];

function plainList(path: string, lines: string[], start: number): (ListedUrl & { line: number })[] {
  return lines.flatMap((content, index) => {
    refuseSpreadsheetError(path, index + 1, content);
    // Above the first address, a line with nothing like a host name in it is a title.
    if (holdsNoData(content) || (index < start && !/\w\.[a-z]{2,}/i.test(content))) return [];
    const match = PLAIN_LINE.exec(content.trim().replace(/^(?:[-*•]|\d+[.)])\s+/, ''));
    if (match) return [{ line: index + 1, topic: match[1], url: match[2] }];
    throw faultAt(path, index + 1, 'expected an address that starts with http:// or https://, alone or after a topic.');
  });
}

/** Reads addresses, one a line and each perhaps after its topic, or a table with a `url` column. Repeats count once. */
export async function readUrlList(path: string): Promise<ListedUrl[]> {
  const text = await readText(path);
  const lines = text.split('\n');
  const start = lines.findIndex((line) => !holdsNoData(line) && /https?:\/\//i.test(line));
  const isHeader = (line: string): boolean => line.split(/[\t,;|]/).some((cell) => NAMES.includes(plainName(cell)));
  const rows =
    start < 0 || lines.slice(0, start).some(isHeader)
      ? readTable(path, text, {
          required: { url: NAMES },
          optional: { topic: TOPIC_NAMES, title: ['title'], snippet: ['snippet', 'description'] },
          positions: () => undefined,
          expected: 'an address ("url") that starts with http:// or https://, alone or after its "topic"',
        })
      : plainList(path, lines, start);

  const listed = new Map<string, ListedUrl>();
  const byTopic = rows.some((row) => row.topic);
  for (const { line, title, snippet, ...row } of rows) {
    if (!/^https?:\/\/\S+$/i.test(row.url) || !URL.canParse(row.url)) {
      throw faultAt(path, line, `"${row.url}" is not an address that starts with http:// or https://.`);
    }
    if (byTopic && !row.topic) throw faultAt(path, line, 'this address has no topic, though others have.');
    const url = new URL(row.url).href;
    const topic = row.topic && topicId(row.topic);
    if (listed.has(`${topic} ${url}`)) continue;
    listed.set(`${topic} ${url}`, {
      ...(topic && { topic }),
      url,
      ...(title && { title: oneLine(title) }),
      ...(snippet && { snippet: oneLine(snippet) }),
    });
  }
  return [...listed.values()];
}
