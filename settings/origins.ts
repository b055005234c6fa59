import { isIPv6 } from 'node:net';
import type { Settings } from './schema.ts';

/** Where `skimtree serve` is reached with these settings. */
export function configuredOrigin({ publicUrl, listen, port }: Settings): string {
  return publicUrl ?? localOrigin(listen, port);
}

/** Where this machine reaches a server that listens on an address. */
export function localOrigin(address: string, port: number): string {
  const bare = address.replace(/^\[|\]$/g, '');
  const host = ['0.0.0.0', '::'].includes(bare) ? '127.0.0.1' : bare;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Reads `HOST`, `HOST:PORT` or a pasted URL, and spells the host as the URL parser does. */
export function parseHost(text: string): { hostname: string; port?: number } | undefined {
  const authority = text
    .trim()
    .replace(/^https?:\/\//i, '')
    .replace(/\/$/, '');
  const bracketed = isIPv6(authority) ? `[${authority}]` : authority;
  if (/[/@?#*]/.test(bracketed) || !URL.canParse(`http://${bracketed}`)) return undefined;
  const port = /:(\d+)$/.exec(bracketed)?.[1];
  return { hostname: hostnameOf(new URL(`http://${bracketed}`)), port: port ? Number(port) : undefined };
}

/** Without the brackets of an IPv6 address or the dot that may end a name. */
export function hostnameOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}
