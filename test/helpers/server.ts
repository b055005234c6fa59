import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { load } from 'cheerio';
import { onTestFinished } from 'vitest';
import { startSkimtree } from '../../server/start.ts';
import { parseSettings } from '../../settings/load.ts';
import { program, scratchFolder } from './cli.ts';
import { startProviderAndSites } from './providers.ts';

/** The real server, in front of a provider that lists `pages` (see `startProviderAndSites`), until the test ends. */
export async function serve(pages = [{}], { reply = {}, ...settings } = {}) {
  const web = await startProviderAndSites(pages, reply);
  const data = settings.data ?? scratchFolder();
  const server = await startSkimtree(
    parseSettings({
      ...web.settings,
      port: 0,
      workers: 1,
      sampleCollection: false,
      pageDeadlineMs: 50_000,
      summaryDeadlineMs: 50_000,
      jsonDeadlineMs: 50_000,
      ...settings,
      data,
    }),
  );
  onTestFinished(() => web.close().then(server.close));
  return { web, data, ...clientOf(server.url) };
}

/** `skimtree serve` in a process of its own, until the test ends. `stop` gives its exit code and all that it printed. */
export async function serveByCommand(args, env = {}) {
  const child = spawn(process.execPath, [program, 'serve', ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  const closed = once(child, 'close');
  await Promise.race([once(child.stdout, 'data'), closed]);
  const stop = async () => {
    child.kill('SIGTERM');
    return { code: (await closed)[0], log };
  };
  return { stop, ...clientOf(/ready at (http:[^\s,]+)/.exec(log)?.[1]) };
}

function clientOf(url) {
  const get = (path, options = {}) => fetch(url + path, { redirect: 'manual', ...options });
  return {
    url,
    get,
    post: (path, form, headers = {}) => get(path, { method: 'POST', body: new URLSearchParams(form), headers }),
    json: async (path, options) => (await get(path, options)).json(),
    html: async (path, options) => load(await (await get(path, options)).text()),
    /** The status of a request with headers that `fetch` does not let a program set. */
    statusOf: (path, headers, method = 'GET') =>
      new Promise((resolve, reject) => {
        request(url + path, { headers, method }, (response) => resolve(response.resume().statusCode))
          .on('error', reject)
          .end();
      }),
  };
}

/** A page that answers only when `release` is called. `asked` and `dropped` tell when it was requested and given up. */
export function heldPage(html) {
  const [released, asked, dropped] = [signal(), signal(), signal()];
  return {
    release: released.resolve,
    asked: asked.promise,
    dropped: dropped.promise,
    async handler(_request, response) {
      asked.resolve();
      response.on('close', dropped.resolve);
      await released.promise;
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html);
    },
  };
}

function signal() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

/** Reads a streamed response piece by piece: `until(text)` gives all that has come once it holds `text`, or has ended. */
export function streamOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let received = '';
  return {
    cancel: () => reader.cancel(),
    async until(text) {
      while (!received.includes(text)) {
        const { value, done } = await reader.read();
        if (done) break;
        received += value;
      }
      return received;
    },
  };
}
