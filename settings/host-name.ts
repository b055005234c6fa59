import { isIPv6 } from 'node:net';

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
