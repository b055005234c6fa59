import type { ErrorRequestHandler, Request, RequestHandler } from 'express';
import { StorageError } from '../../files/faults.ts';
import { logBug, InputError, HttpError } from '../../files/input-error.ts';
import { renderView } from '../../presentation/views.ts';
import { UnknownCollectionError } from '../../search/collections/names.ts';
import { PoolError } from '../../workers/pool-error.ts';

const HEADINGS: Record<number, string> = {
  401: 'A password is needed',
  403: 'That is not allowed',
  404: 'There is nothing here',
  413: 'That is too large',
  421: 'This server has another name',
  429: 'Too many requests',
  500: 'Something went wrong',
  502: 'The page could not be read',
  503: 'The server cannot do that now',
};

const formatOf = (request: Request): unknown => request.body?.format ?? request.query.format;
const wantsMarkdown = (request: Request): boolean => formatOf(request) === 'markdown' || request.path === '/read';

/** Whether a program is asking, which gets a message in place of a page. */
export function wantsJson(request: Request): boolean {
  return (
    wantsMarkdown(request) ||
    formatOf(request) === 'json' ||
    request.accepts('html', 'json') === 'json' ||
    Boolean(request.is('json'))
  );
}

/** What to tell the client of an error. One that is not the client's or the storage's is logged. */
function explainError(error: unknown): { status: number; message: string } {
  if (error instanceof HttpError) return { status: error.status, message: error.message };
  if (error instanceof UnknownCollectionError) return { status: 404, message: error.message };
  if (error instanceof PoolError)
    return { status: 503, message: 'The server is too busy for this search. Try again in a moment.' };
  if (error instanceof StorageError) return { status: 503, message: error.message };
  if (error instanceof InputError) return { status: 400, message: error.message };
  // Express and its body parsers mark the client's faults with a status.
  const { status = 500 } = Object(error) as { status?: number };
  if (status === 413) return { status, message: 'The request is larger than this server takes.' };
  if (status >= 400 && status < 500) return { status, message: 'The address or the body of the request is malformed.' };
  logBug(error);
  return { status: 500, message: 'The server met a fault of its own. Its log says where.' };
}

export const notFound: RequestHandler = () => {
  throw new HttpError(404, 'No page has this address.');
};

export const showError: ErrorRequestHandler = (error, request, response, _next) => {
  // Work that was cancelled because the person left is no fault.
  if (response.destroyed) return;
  const { status, message } = explainError(error);
  if (response.headersSent) return void response.destroy();
  response.status(status);
  if (wantsMarkdown(request)) return void response.type('text').send(message);
  if (wantsJson(request)) return void response.json({ error: message });
  const { theme, searchable } = response.locals;
  response
    .type('html')
    .send(renderView('error', { title: HEADINGS[status] ?? 'That did not work', message, theme, searchable }));
};
