import { Router } from 'express';
import { allowsCopy } from '../../analysis/obstacles/robots-directives.ts';
import { HttpError } from '../../files/input-error.ts';
import { placeOf } from '../../presentation/labels.ts';
import { renderView } from '../../presentation/views.ts';
import { besideSnippet } from '../../search/summaries.ts';
import { MAX_PAGES_PER_SEARCH } from '../limits.ts';
import { limitEachClient, searchesAMinute } from '../middleware/rate-limit.ts';
import { sendReader } from '../pages/reader.ts';
import { renderAnswer, renderFacts } from '../pages/summary-slot.ts';
import { LENGTHS, readPreferences } from '../preferences.ts';
import { Parameters, whenLeft } from '../request.ts';
import type { Services } from '../services.ts';

/** The reader view's summary is a way into the page, so it is shorter than a result's. */
const READER_SUMMARY_WORDS = 100;

/** Views of one result, at signed addresses: its summary on request, and the reader view. */
export function listedPageRoutes({ settings, listed, summaries, pages }: Services): Router {
  const limit = limitEachClient(searchesAMinute(settings) * MAX_PAGES_PER_SEARCH, 'pages');
  const router = Router();

  router.get('/summary', limit, async (request, response) => {
    const parameters = new Parameters(request);
    const page = listed.read(parameters);
    const query = parameters.text('q');
    const { length, theme, newTab } = readPreferences(request);
    const { words, lines } = LENGTHS[length];
    const startAt = parameters.text('section') || undefined;
    const beside = besideSnippet(parameters.text('snippet'));
    const answer = await summaries.forPage(page, { query, words, startAt, ...beside, signal: whenLeft(response) });
    const askLink = listed.link('/summary', page, query, startAt);
    const facts = renderFacts({}, answer);
    // The results page's script names the slot that it will fill.
    const rank = parameters.wholeNumber('slot', 1, Number.MAX_SAFE_INTEGER);
    if (rank) {
      const html = renderAnswer(page, answer, { lines, newTab, askLink });
      return void response.send(renderView('results/slot', { rank, url: page.url, html, facts }));
    }
    response.send(
      renderView('summary-page', {
        theme,
        url: page.url,
        title: (!answer.problem && answer.summary.title) || placeOf(page).site,
        facts,
        html: renderAnswer(page, answer, { newTab, askLink }),
        readerLink: listed.link('/reader', page, query),
      }),
    );
  });

  router.get('/reader', limit, async (request, response) => {
    const parameters = new Parameters(request);
    const page = listed.read(parameters);
    const query = parameters.text('q');
    const { theme } = readPreferences(request);
    const refuse = (status: number, message: string, retry = false, originalUrl?: string): void => {
      const retryLink = retry && listed.link('/reader', page, query);
      response.status(status).send(
        renderView('reader/refusal', {
          theme,
          message,
          retryLink,
          url: originalUrl ?? page.url,
          ...placeOf({ ...page, originalUrl }),
        }),
      );
    };
    const signal = whenLeft(response);
    // Asked for together, the two share one fetch even if the page may not be cached.
    const [read, summarised] = await Promise.all([
      listed.targetOf(page).then((target) => pages.outline(target, { signal })),
      summaries.forPage(page, { query, words: READER_SUMMARY_WORDS, signal }),
    ]);
    if (read.problem)
      return refuse(read.problem.kind === 'no-snippet' ? 403 : 502, read.problem.message, read.problem.retry);
    if (!allowsCopy(read.page.robots))
      return refuse(403, 'The site asks that no copy of this page be shown', false, read.page.url);
    const summary = summarised.problem ? undefined : summarised.summary;
    await sendReader(response, {
      listed: page,
      outline: read.outline,
      facts: read.page,
      summary,
      query,
      theme,
      inspectLink: listed.link('/inspect', page, query),
    });
  });

  return router;
}

/**
 * A stored page runs no script, sends no form and loads nothing from another host. It keeps this server's origin only
 * so that its style sheets and images pass the password, and it may load nothing but its collections' files.
 */
function sandboxPolicy(host: string): string {
  // A policy cannot name an IPv6 address.
  const files = /^[\w.:-]+$/.test(host) ? `${host}/collections/` : "'self'";
  return [
    'sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox',
    "default-src 'none'",
    `style-src ${files} 'unsafe-inline'`,
    `img-src ${files} data:`,
    `font-src ${files} data:`,
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
  ].join('; ');
}

export function collectionRoutes({ collections }: Services): Router {
  return Router().get('/collections/:collection/*path', async (request, response) => {
    const { collection, path } = request.params;
    const file = await collections.file({ collection, path: path.join('/') });
    if (!file) throw new HttpError(404, 'This page is not in the collection.');
    if ('originalUrl' in file) return response.redirect(file.originalUrl);
    response.set('Content-Security-Policy', sandboxPolicy(request.host));
    // Express's own `set` would add a charset, and override the one that the page declares.
    response.setHeader('Content-Type', file.contentType);
    response.send(Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength));
  });
}
