import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { Collections } from '../../search/collections/collections.ts';
import { createSearch } from '../../search/search.ts';
import { parseSettings } from '../../settings/load.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';

export const KEY = 'k3y-s3cret';

/** A loopback server that gives each request its current `reply`: `{status, headers, body}`, or a handler. */
export async function startReplying(reply) {
  const server = await startServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    const sent = await text(request);
    const { method, headers } = request;
    replying.requests.push({
      method,
      path: pathname,
      query: Object.fromEntries(searchParams),
      headers,
      json: sent && JSON.parse(sent),
    });
    if (typeof replying.reply === 'function') return replying.reply(request, response);
    const { status = 200, body = '' } = replying.reply;
    response.writeHead(status, replying.reply.headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  onTestFinished(server.close);
  const replying = { url: server.url, requests: [], reply };
  return replying;
}

export function searchWith(providers, more = {}) {
  const keys = {
    braveKey: KEY,
    mojeekKey: KEY,
    serpapiKey: KEY,
    chatnoirKey: KEY,
    marginaliaKey: KEY,
    elasticsearchKey: KEY,
  };
  const settings = parseSettings({ data: scratchFolder(), providers, providerDeadlineMs: 30_000, ...keys, ...more });
  const collections = new Collections(settings);
  onTestFinished(() => collections.close());
  return createSearch(settings, collections);
}

/** The address of a loopback port that was open a moment ago. */
export async function closedPort() {
  const server = await startServer(() => {});
  await server.close();
  return server.url;
}

/** A SearXNG reply that lists these URLs. */
export function listing(...urls) {
  return { body: { results: urls.map((url) => ({ url, title: `Title of ${url}`, content: 'Words.' })) } };
}
