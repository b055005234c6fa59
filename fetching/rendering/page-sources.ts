import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, extname, isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Fetcher } from '../fetcher.ts';
import { MAX_RESOURCE_BYTES } from './limits.ts';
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

/** Under a file: address the browser would read the disk by itself. */
const ORIGIN = 'http://saved-page.invalid';
const HOST_NAME = /^[\w-]+(\.[\w-]+)+(:\d+)?$/;

/** Saved files often lack their extension, so the kind of request gives the type. */
const CONTENT_TYPES: Record<string, string> = {
  Stylesheet: 'text/css',
  Script: 'text/javascript',
  Image: 'image/png',
  Font: 'font/woff2',
};

/** The names that lead from a folder down to a path, or nothing if the path lies outside it. */
function stepsBelow(folder: string, path: string): string[] | undefined {
  const way = relative(folder, path);
  const steps = way.split(sep);
  return isAbsolute(way) || steps[0] === '..' ? undefined : steps;
}

/** A crawler such as wget saves a page as MIRROR/HOST/PATH, and what it needs from other hosts beside that. */
function mirrorOf(path: string, url: string | undefined): string | undefined {
  const steps = dirname(path).split(sep);
  const at = url && URL.canParse(url) ? steps.lastIndexOf(new URL(url).host) : -1;
  return at > 0 ? steps.slice(0, at).join(sep) + sep : undefined;
}

/** A page that gets nothing it asks for. */
export function lonePage(html: string): PageToRender {
  return { address: `${ORIGIN}/`, html, load: async () => undefined };
}

/**
 * A file with no network. It gets style sheets, images, fonts and scripts from its own folder and below. If its `url`
 * shows it to be part of a mirror, the mirror's host folders are its tree, though not for scripts.
 */
export async function savedPage(file: string, html: string, url?: string): Promise<PageToRender> {
  // A pipe, such as standard input, has no folder.
  if (!(await stat(file)).isFile()) return lonePage(html);
  const path = await realpath(file);
  const mirror = mirrorOf(path, url);

  async function load(request: ResourceRequest): Promise<Resource | undefined> {
    const { origin, pathname } = new URL(request.url);
    if (origin !== ORIGIN || !CONTENT_TYPES[request.type]) return undefined;
    const wanted = await realpath(fileURLToPath(`file://${pathname}`));
    const inMirror = mirror && request.type !== 'Script' ? stepsBelow(mirror, wanted) : undefined;
    if (!stepsBelow(dirname(path), wanted) && !(inMirror?.[1] && HOST_NAME.test(inMirror[0]))) return undefined;
    const status = await stat(wanted);
    if (!status.isFile() || status.size > MAX_RESOURCE_BYTES) return undefined;
    // The browser tells other images by their bytes.
    const contentType = /^\.svg/i.test(extname(wanted)) ? 'image/svg+xml' : CONTENT_TYPES[request.type];
    return { bytes: await readFile(wanted), contentType };
  }

  return { address: ORIGIN + pathToFileURL(path).pathname, html, load };
}
