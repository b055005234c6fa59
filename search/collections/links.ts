import Sqlite from 'better-sqlite3';
import type { Outline } from '../../analysis/structure/types.ts';
import { termsOf } from '../../analysis/text/tokens.ts';
import { MAX_INBOUND_LINKS, MAX_LABEL_LENGTH, ROWS_AT_A_TIME } from './limits.ts';
import { baseOfPath, pathOfLink, unescaped } from './names.ts';
import { pack, unpack } from './sections.ts';

/** A link in a page's main content to another page, which the collection may or may not hold. */
export type OutboundLink = [target: string, anchor: string, words: string];

/** What the other pages of a collection say of one. */
export interface Inbound {
  /** How many link to it. */
  pages: number;
  /** Each wording that leads to each of its anchors, the commonest first. */
  links: [anchor: string, words: string, pages: number][];
}

export interface LinkedPage {
  path: string;
  /** From `outboundLinks`. */
  outbound: Uint8Array;
  /** From `packInbound`. */
  inbound: string;
}

/** The links into a page, as they are stored and searched. */
export interface GatheredLinks extends Omit<LinkedPage, 'outbound'> {
  linkedFrom: number;
  /** For the field `links`. */
  terms: string;
}

/** What a link and a stored page have in common, since `/about` may be `about.html` or `about/index.html`. */
function targetOf(path: string): string {
  return path.replace(/\.(x?html?|md)$/i, '').replace(/(^|\/)(index)?$/, '');
}

/** Packed. Most documents of a test collection have none, which saves zlib two calls for each. */
export function outboundLinks({ lines }: Outline, path: string): Uint8Array {
  const base = baseOfPath(path);
  const targets = new Map<string, string>([['', targetOf(path)]]);
  const resolve = (address: string): string => {
    const url = URL.parse(address, base);
    return targetOf(url?.protocol.startsWith('http') ? pathOfLink(url) : path);
  };
  const found = new Map<string, OutboundLink>();
  for (const { text, links = [] } of lines) {
    for (const { start, end, href } of links) {
      const [address, anchor = ''] = href.split('#');
      if (!targets.has(address)) targets.set(address, resolve(address));
      const target = targets.get(address)!;
      const words = text.slice(start, Math.min(end, start + MAX_LABEL_LENGTH));
      if (target !== targets.get('')) found.set(`${target}#${anchor} ${words}`, [target, unescaped(anchor), words]);
    }
  }
  // In order, they pack into less.
  return found.size > 0 ? pack([...found.keys()].sort().map((key) => found.get(key))) : new Uint8Array();
}

/** As text. It is '' if no page links to the page, and JSON if deflating would gain little. */
function packInbound(inbound: Inbound): string {
  const json = inbound.pages > 0 ? JSON.stringify(inbound) : '';
  return json.length < 400 ? json : Buffer.from(pack(inbound)).toString('base64');
}

export function unpackInbound(text: string): Inbound {
  if (!text) return { pages: 0, links: [] };
  return text.startsWith('{') ? JSON.parse(text) : unpack(Buffer.from(text, 'base64'));
}

/** A wording is repeated the more often it is used. */
function termsOfLinks({ links }: Inbound): string {
  return links.map(([, words, pages]) => `${termsOf(words).join(' ')} ¶ `.repeat(1 + Math.log2(pages))).join('');
}

/**
 * Turns the links out of all of a collection's pages into the links into each, and gives in batches the pages for which
 * those have changed. It works in a temporary file, so memory does not grow with the collection.
 */
export async function* gatherLinks(
  pages: Iterable<LinkedPage> | AsyncIterable<LinkedPage>,
): AsyncGenerator<GatheredLinks[]> {
  const database = new Sqlite('');
  try {
    database.exec(`
      PRAGMA journal_mode = OFF;
      CREATE TABLE pages (path, target, inbound);
      CREATE TABLE links (source, target, anchor, words);
      BEGIN`);
    const addPage = database.prepare('INSERT INTO pages VALUES (?, ?, ?)');
    const addLink = database.prepare('INSERT INTO links VALUES (?, ?, ?, ?)');
    for await (const { path, outbound, inbound } of pages) {
      const source = addPage.run(path, targetOf(path), inbound).lastInsertRowid;
      if (outbound.length > 0) for (const link of unpack<OutboundLink[]>(outbound)) addLink.run(source, link);
    }
    database.exec('CREATE INDEX by_target ON links (target, anchor, words, source)');
    const sources = database.prepare('SELECT count(DISTINCT source) FROM links WHERE target = ?').pluck();
    const wordings = database
      .prepare(
        `SELECT anchor, words, count(*) FROM links WHERE target = ? GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT ${MAX_INBOUND_LINKS}`,
      )
      .raw();
    const stored = database.prepare<[], { path: string; target: string; inbound: string }>('SELECT * FROM pages');
    const changed: GatheredLinks[] = [];
    for (const { path, target, inbound: before } of stored.iterate()) {
      const found = { pages: sources.get(target), links: wordings.all(target) } as Inbound;
      const inbound = packInbound(found);
      if (inbound !== before) changed.push({ path, inbound, linkedFrom: found.pages, terms: termsOfLinks(found) });
      if (changed.length >= ROWS_AT_A_TIME) yield changed.splice(0);
    }
    if (changed.length > 0) yield changed;
  } finally {
    database.close();
  }
}
