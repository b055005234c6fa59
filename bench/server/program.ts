import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createBrotliDecompress } from 'node:zlib';
import { PROGRAM } from '../measure.ts';
import type { Reading } from './probe.ts';

export interface Visit {
  html: string;
  bytesSent: number;
  /** On this process's clock: when the results were there, and the summary of each rank. */
  resultsAt: number;
  summariesAt: Map<number, number>;
}

export interface Program {
  readyMs: number;
  /** Asks for a page as a browser does. */
  visit(path: string): Promise<Visit>;
  read(options?: { collect: boolean }): Promise<Reading>;
  stop(): Promise<void>;
}

/** `skimtree serve` in a process of its own, with its default settings but for the provider. */
export async function startProgram(provider: string, data: string): Promise<Program> {
  const node = ['--expose-gc', '--import', new URL('probe.js', import.meta.url).href, PROGRAM];
  const options = ['--port', '0', '--data', data, '--provider', `searxng=${provider}`, '--allow-host', '127.0.0.1'];
  const start = performance.now();
  const child = spawn(process.execPath, [...node, 'serve', ...options], { stdio: ['ignore', 'pipe', 'ignore', 'ipc'] });
  const ended = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout!, 'data'), ended]);
  const url = /http:\S+/.exec(String(line))?.[0];
  if (!url) throw new Error('The server did not start.');
  await visit(`${url}/healthz`);
  return {
    readyMs: performance.now() - start,
    visit: (path) => visit(url + path),
    async read(message = { collect: true }) {
      child.send(message);
      return (await once(child, 'message'))[0] as Reading;
    },
    async stop() {
      child.kill();
      await ended;
    },
  };
}

async function visit(url: string): Promise<Visit> {
  const [response] = (await once(request(url, { headers: { 'accept-encoding': 'br' } }).end(), 'response')) as [
    IncomingMessage,
  ];
  const seen: Visit = { html: '', bytesSent: 0, resultsAt: NaN, summariesAt: new Map() };
  response.on('data', (chunk: Buffer) => (seen.bytesSent += chunk.length));
  const body = response.headers['content-encoding'] ? response.pipe(createBrotliDecompress()) : response;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    seen.html += chunk.toString();
    if (Number.isNaN(seen.resultsAt) && seen.html.includes('slot="after"')) seen.resultsAt = performance.now();
    for (const [, rank] of seen.html.matchAll(/slot="s(\d+)"[^>]*><div class="summary/g)) {
      if (!seen.summariesAt.has(Number(rank))) seen.summariesAt.set(Number(rank), performance.now());
    }
  }
  return seen;
}
