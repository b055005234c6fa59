import type { Hit } from './types.ts';

/** A URL, or a site as people type it, as host and path in lower case: `https://www.Example.org/a/` is `example.org/a`. */
export function addressOf(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/^(https?:\/\/)?([^/?#]*@)?(www\.|\*?\.)?/, '')
    .replace(/^([^/]*?)\.?(:\d+)?(?=[/?#]|$)/, '$1')
    .replace(/\/$/, '');
}

/** Whether a URL, or a path in a collection, is on a site or one of its subdomains, and in its folder if it names one. */
export function isOnSite(location: string, site: string): boolean {
  const [host, ...path] = addressOf(location).split(/[/?#]/);
  const [siteHost, ...folders] = addressOf(site).split(/[/?#]/);
  return (host === siteHost || host.endsWith(`.${siteHost}`)) && folders.every((folder, at) => folder === path[at]);
}

export function isOnAnySite(hit: Hit, sites: string[] = []): boolean {
  return sites.some((site) => isOnSite(hit.stored?.path ?? hit.url, site));
}
