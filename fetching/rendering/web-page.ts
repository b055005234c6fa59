import type { Fetcher } from '../fetcher.ts';
import type { PageToRender, Resource, ResourceRequest } from './requests.ts';

/** Skimtree's own name is sent in place of the browser's, and nothing that follows a person from site to site. */
const WITHHELD_HEADERS = /^(user-agent|cookie|referer|accept-encoding|sec-.*)$/i;

/** A fetched page, all of whose requests go through the fetcher, under its address rules and caps. */
export function webPage(address: string, html: string, fetcher: Fetcher): PageToRender {
  const { origin } = new URL(address);

  async function load({ url, method, headers, postData, signal }: ResourceRequest): Promise<Resource | undefined> {
    // A page may post a query for its own content. It may not act on another site in our name.
    const posts = method === 'POST' && new URL(url).origin === origin;
    if (method !== 'GET' && !posts) return undefined;
    const sent = Object.fromEntries(Object.entries(headers).filter(([name]) => !WITHHELD_HEADERS.test(name)));
    const request = posts ? { method: 'POST' as const, body: Buffer.from(postData ?? '') } : {};
    const reply = await fetcher.fetchResource(url, { ...request, headers: sent, signal });
    // Half a script or style sheet does more harm than none.
    if (reply.truncated) return undefined;
    return {
      url: reply.url,
      status: reply.status,
      bytes: reply.bytes,
      contentType: reply.headers['content-type'],
      allowOrigin: reply.headers['access-control-allow-origin'],
    };
  }

  return { address, html, load };
}
