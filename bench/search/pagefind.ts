import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import express from 'express';
import { packagePath } from '../../files/package-path.ts';

interface Bundle {
  options(options: { basePath: string; baseUrl: string }): Promise<void>;
  search(query: string): Promise<{ results: { data(): Promise<{ raw_url: string }> }[] }>;
}

/** Has Pagefind index a folder with its defaults, and gives the seconds of CPU that it took. */
export function indexWithPagefind(site: string, output: string): number {
  const command = [packagePath('node_modules/.bin/pagefind'), '--site', site, '--output-path', output];
  // The second line of `times` is the user and system time of the shell's children.
  const times = execFileSync('sh', ['-c', '"$@" >/dev/null 2>&1 && times', 'sh', ...command], { encoding: 'utf8' });
  const parts = [...times.split('\n')[1].matchAll(/(\d+)m([\d.]+)s/g)];
  return parts.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
}

/** Runs the script that Pagefind made for browsers. It fetches its index, which is served on loopback. */
export async function openPagefind(
  output: string,
): Promise<{ search(query: string): Promise<string[]>; close(): void }> {
  const server = express().use(express.static(output)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  copyFileSync(join(output, 'pagefind.js'), join(output, 'pagefind.mjs'));
  const bundle = (await import(pathToFileURL(join(output, 'pagefind.mjs')).href)) as Bundle;
  await bundle.options({ basePath: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, baseUrl: '/' });
  return {
    async search(query) {
      const { results } = await bundle.search(query);
      const pages = await Promise.all(results.slice(0, 10).map((result) => result.data()));
      return pages.map(({ raw_url: url }) => url.replace(/\/$/, '/index.html').slice(1));
    },
    close: () => void server.close(),
  };
}
