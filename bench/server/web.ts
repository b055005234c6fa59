import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { InputError } from '../../files/input-error.ts';
import { findNpmManual } from '../../search/collections/sample.ts';

export const RESULTS = 10;
const HUGE_BYTES = 200e6;
const HTML = { 'content-type': 'text/html; charset=utf-8' };

export interface Web {
  provider: string;
  /** A query of three words from the pages, for which the provider lists a page from each site. */
  queryFor(pathOf: (rank: number) => string): string;
  /** When the provider last answered. */
  repliedAt: number;
  close(): void;
}

/**
 * A provider and ten sites on loopback. A site serves the longer pages of npm's manual at `/NUMBER`,
 * never answers at `/never`, and sends 200 MB at `/huge`.
 */
export async function startWeb(): Promise<Web> {
  const manual = findNpmManual();
  if (!manual) throw new InputError("This benchmark needs npm's manual, which comes with Node.");
  const files = readdirSync(manual, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.html'));
  const pages = files
    .toSorted()
    .map((path) => readFileSync(join(manual, path)))
    .filter((page) => page.length > 12_000);
  const words = [
    ...new Set(
      pages
        .join()
        .replace(/<style[^]*?<\/style>|<[^>]*>/g, ' ')
        .match(/\b[a-z]{5,}\b/g),
    ),
  ];

  const servers: Server[] = [];
  const listen = async (handler: RequestListener): Promise<string> => {
    const server = createServer(handler).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  const serveSite: RequestListener = ({ url = '' }, response) => {
    const page = pages[Number.parseInt(url.slice(1)) % pages.length];
    if (page) response.writeHead(200, HTML).end(page);
    else if (url.startsWith('/huge')) sendHuge(response, pages[0]);
    else if (!url.startsWith('/never')) response.writeHead(404).end();
  };
  const sites = await Promise.all(Array.from({ length: RESULTS }, () => listen(serveSite)));

  const listed = new Map<string, string[]>();
  let queries = 0;
  const web: Web = {
    repliedAt: NaN,
    provider: await listen((request, response) => {
      const query = new URL(request.url!, sites[0]).searchParams.get('q')!;
      const results = listed
        .get(query)!
        .map((url) => ({ url, title: `A page about ${query}`, content: `What the page says of ${query}. `.repeat(4) }));
      listed.delete(query);
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results }));
      web.repliedAt = performance.now();
    }),
    queryFor(pathOf) {
      queries++;
      // The last word is new each time, so that nothing which remembers words can stop growing unnoticed.
      const query = `${words[queries % words.length]} ${words[(queries * 31) % words.length]} w${queries.toString(36)}`;
      listed.set(
        query,
        sites.map((site, rank) => `${site}/${pathOf(rank)}`),
      );
      return query;
    },
    close() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
  return web;
}

function sendHuge(response: ServerResponse, page: Buffer): void {
  const copies = Array.from({ length: HUGE_BYTES / page.length }, () => page);
  Readable.from(copies).pipe(response.writeHead(200, HTML));
}
