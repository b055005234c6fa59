import { faultAt, readText } from '../../../analysis/user-files/text.ts';
import { oneLine, TOPIC_NAMES, topicId } from './fields.ts';
import { readTable } from './table.ts';
import type { ListedUrl } from './types.ts';

/** An address may hold commas and semicolons, so a line is cut where the address starts and not at a separator. */
const PLAIN_LINE = /^(?:"?([^\s,;|"]+)"?[\s,;|]+)??["<]?(https?:\/\/\S+?)[">]?[\s,;|]*$/i;

function plainList(path: string, text: string): (ListedUrl & { line: number })[] {
  return text.split('\n').flatMap((content, index) => {
    if (/^[\s,;|"]*(#|$)/.test(content)) return [];
    const match = PLAIN_LINE.exec(content.trim().replace(/^[-*•]\s+/, ''));
    if (match) return [{ line: index + 1, topic: match[1], url: match[2] }];
    throw faultAt(path, index + 1, 'expected an address that starts with http:// or https://, alone or after a topic.');
  });
}

/** Reads addresses, one a line and each perhaps after its topic, or a table with a `url` column. Repeats count once. */
export async function readUrlList(path: string): Promise<ListedUrl[]> {
  const text = await readText(path);
  const opening = text.slice(0, text.search(/^[^#\n]*https?:\/\/|$(?!\n)/im)).replace(/^\s*#.*/gm, '');
  const rows =
    /\w/.test(opening) || !/https?:/i.test(text)
      ? readTable(path, text, {
          required: { url: ['url', 'address', 'link', 'uri', 'urls'] },
          optional: { topic: TOPIC_NAMES, title: ['title'], snippet: ['snippet', 'description'] },
          positions: () => undefined,
          expected: 'an address ("url") that starts with http:// or https://, alone or after its "topic"',
        })
      : plainList(path, text);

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
