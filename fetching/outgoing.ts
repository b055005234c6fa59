import http from 'node:http';
import https from 'node:https';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { RELEASE } from '../files/package-path.ts';
import { DEFAULT_PAUSE_MS, MAX_PAUSE_MS } from './limits.ts';

export function userAgent({ contact }: { contact?: string }): string {
  return `skimtree/${RELEASE} (${contact ?? 'self-hosted search'})`;
}

/**
 * got's `agent` option. Each client makes its own: a socket that was opened without the address guard must never be
 * reused for a result's page.
 */
export function createAgents({ proxy }: { proxy?: string }): { http: http.Agent; https: https.Agent } {
  if (proxy) return { http: new HttpProxyAgent(proxy), https: new HttpsProxyAgent(proxy) };
  // Long enough for a page to follow its robots.txt, and shorter than most servers wait before they hang up.
  const options = { keepAlive: true, timeout: 4000 };
  return { http: new http.Agent(options), https: new https.Agent(options) };
}

/** How long a Retry-After header, in seconds or as a date, asks us to wait. */
export function retryAfterMs(header: string | undefined, fallback = DEFAULT_PAUSE_MS): number {
  const text = header?.trim() ?? '';
  let asked = NaN;
  if (/^\d+$/.test(text)) asked = Number(text) * 1000;
  else if (/\d\d:\d\d/.test(text)) asked = Date.parse(text) - Date.now();
  return Number.isNaN(asked) ? fallback : Math.min(Math.max(asked, 0), MAX_PAUSE_MS);
}
