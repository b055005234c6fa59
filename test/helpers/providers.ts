import { startServer } from './http.ts';

/** A small article with two sections, in which `topic` occurs often. */
export function article(topic) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>All about ${topic}</title><main>
    <h1>All about ${topic}</h1>
    <p>People have written about ${topic} for centuries, and this page gathers the little that is certain.</p>
    <h2 id="history">History</h2>
    <p>The first record of ${topic} comes from a harbour town. Merchants carried the idea along the coast.</p>
    <h2 id="uses">Uses</h2>
    <p>Today ${topic} serves mostly in teaching. A few workshops still depend on it for their daily trade.</p>
  </main></html>`;
}

/**
 * A SearXNG provider on loopback that lists `pages` for every query, and a site that serves them.
 * Each page is `{ title?, snippet?, html?, handler?, url? }`: `handler(request, response)` answers in place of `html`,
 * and `url` lists a page of another server. `reply` adds to the provider's JSON, as in `{ suggestions: ['x'] }`.
 */
export async function startProviderAndSites(pages, reply = {}) {
  const searches = [];
  const fetched = [];
  const site = await startServer((request, response) => {
    const page = pages[Number(/^\/page-(\d+)$/.exec(request.url)?.[1]) - 1];
    if (!page) return response.writeHead(404).end();
    fetched.push(request.url);
    if (page.handler) return page.handler(request, response);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page.html ?? article('tide mills'));
  });
  const results = pages.map((page, index) => ({
    url: page.url ?? `${site.url}/page-${index + 1}`,
    title: page.title ?? `Page ${index + 1}`,
    content: page.snippet ?? `The snippet of page ${index + 1}.`,
  }));
  const provider = await startServer((request, response) => {
    searches.push(Object.fromEntries(new URL(request.url, site.url).searchParams));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results, ...reply }));
  });
  return {
    /** For `parseSettings`, and for the command line. */
    settings: { providers: [`searxng=${provider.url}`], allowHosts: ['127.0.0.1'] },
    args: ['--provider', `searxng=${provider.url}`, '--allow-host', '127.0.0.1'],
    urls: results.map((result) => result.url),
    /** The parameters of each search that the provider got, and the path of each page that the site served. */
    searches,
    fetched,
    close: () => Promise.all([site.close(), provider.close()]),
  };
}
