import type { CDPSession } from 'playwright-core';
import { MAX_REQUESTS, MAX_RESOURCE_BYTES } from './limits.ts';

export interface ResourceRequest {
  url: string;
  /** As the browser names it: Stylesheet, Image, Font, Script, XHR, Fetch and so on. */
  type: string;
  method: string;
  headers: Record<string, string>;
  postData?: string;
  signal: AbortSignal;
}

export interface Resource {
  bytes: Uint8Array;
  /** Where it was found, if redirects led elsewhere. */
  url?: string;
  status?: number;
  contentType?: string;
  /** Its Access-Control-Allow-Origin header, by which the browser decides whether the page may read it. */
  allowOrigin?: string;
}

/** A page for the browser, with the only source of everything that it asks for. */
export interface PageToRender {
  /** The address that the browser believes it is at. */
  address: string;
  html: string;
  /** Gives nothing, or throws, to refuse. */
  load(request: ResourceRequest): Promise<Resource | undefined>;
}

export interface Traffic {
  /** How many requests wait for an answer. */
  pending: number;
  /** When the last of them ended, by `performance.now()`. */
  endedAt: number;
}

/** Other kinds, such as video, beacons and prefetches, change neither text nor layout. */
const NEEDED_TYPES = new Set(['Stylesheet', 'Image', 'Font', 'Script', 'XHR', 'Fetch']);

/** No pop-ups, dialogs, downloads, forms, frames, plug-ins or workers. */
const PAGE_POLICY = "sandbox allow-scripts allow-same-origin; frame-src 'none'; object-src 'none'; worker-src 'none'";

/** Answers every request of a tab: the first with the page itself, the others through `page.load`. */
export async function answerRequests(session: CDPSession, page: PageToRender, signal: AbortSignal): Promise<Traffic> {
  const traffic: Traffic = { pending: 0, endedAt: 0 };
  const redirected = new Map<string, Resource>();
  let opened = false;
  let requests = 0;
  let bytes = 0;

  function reply(requestId: string, status: number, headers: object, body?: Uint8Array): Promise<unknown> {
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: status,
      // Without a phrase, a status that the browser does not know is an error, and the request would hang.
      responsePhrase: 'Relayed',
      responseHeaders: Object.entries(headers).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
      body: Buffer.from(body ?? []).toString('base64'),
    });
  }

  async function load(request: ResourceRequest): Promise<Resource | undefined> {
    if (!NEEDED_TYPES.has(request.type) || ++requests > MAX_REQUESTS || bytes > MAX_RESOURCE_BYTES) return undefined;
    const resource = redirected.get(request.url) ?? (await page.load(request).catch(() => undefined));
    bytes += resource?.bytes.length ?? 0;
    return bytes > MAX_RESOURCE_BYTES ? undefined : resource;
  }

  async function answer(requestId: string, request: ResourceRequest): Promise<unknown> {
    if (request.type === 'Document') {
      // "No content" leaves the tab where it is, so the snapshot is of the page that was asked for.
      if (opened) return reply(requestId, 204, {});
      opened = true;
      const headers = { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': PAGE_POLICY };
      return reply(requestId, 200, headers, Buffer.from(page.html));
    }
    const resource = await load(request);
    if (!resource) return session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    if (resource.url && resource.url !== request.url) {
      // The browser must see the redirect, or it would take another site's data for the page's own.
      redirected.set(resource.url, resource);
      return reply(requestId, 302, { location: resource.url, 'access-control-allow-origin': '*' });
    }
    const headers = { 'content-type': resource.contentType, 'access-control-allow-origin': resource.allowOrigin };
    return reply(requestId, resource.status ?? 200, headers, resource.bytes);
  }

  session.on('Fetch.requestPaused', async ({ requestId, request, resourceType }) => {
    traffic.pending++;
    // An answer fails only if the tab has closed or given up on the request.
    await answer(requestId, { ...request, type: resourceType, signal }).catch(() => {});
    traffic.pending--;
    traffic.endedAt = performance.now();
  });
  await session.send('Fetch.enable');
  return traffic;
}
