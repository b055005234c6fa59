import { onTestFinished } from 'vitest';
import { createPageService } from '../../fetching/service.ts';
import { startServer } from '../helpers/http.ts';

export const ARTICLE = `<!doctype html><title>Tide mills</title><article><h1>Tide mills</h1>
  <h2 id="pond">The pond</h2><p>The rising tide fills a pond behind the mill. A gate holds the water until it is needed.</p>
  <h2 id="wheel">The wheel</h2><p>An undershot wheel turns for five hours on every tide. It drives two pairs of stones.</p></article>`;

export const reply =
  (body, headers = {}, status = 200) =>
  (_request, response) =>
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);

export const redirect = (location) => reply('', { location }, 302);

/** A site on loopback, closed with the test. A route is a page or a handler; `*` takes all paths but robots.txt. */
export async function startSite(routes) {
  const requests = [];
  const server = await startServer((request, response) => {
    requests.push(request);
    const path = request.url.split('?')[0];
    const route = routes[path] ?? (path === '/robots.txt' ? undefined : routes['*']) ?? reply('', {}, 404);
    (typeof route === 'function' ? route : reply(route))(request, response);
  });
  onTestFinished(server.close);
  return {
    url: server.url,
    host: new URL(server.url).host,
    requests,
    count: (path) => requests.filter(({ url }) => url === path).length,
  };
}

/** A page service that may reach loopback, closed with the test. */
export function startService(settings = {}, fetcher = undefined) {
  const pages = createPageService(
    { allowHosts: ['127.0.0.1'], workers: 1, pageDeadlineMs: 30_000, ...settings },
    fetcher,
  );
  onTestFinished(pages.close);
  return pages;
}
