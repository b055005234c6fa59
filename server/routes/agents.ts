import { type Request, type RequestHandler, type Response, Router } from 'express';
import { InputError } from '../../files/input-error.ts';
import { readArguments } from '../../search/agent/arguments.ts';
import { type Caller, read, search } from '../../search/agent/operations.ts';
import { MAX_PAGES_PER_SEARCH } from '../limits.ts';
import { refuseEmbedding } from '../middleware/guards.ts';
import { limitEachClient, searchesAMinute } from '../middleware/rate-limit.ts';
import { readPreferences } from '../preferences.ts';
import { originOf, Parameters, whenLeft } from '../request.ts';
import { type SearchForm, toSearchRequest } from '../search-form.ts';
import type { Services } from '../services.ts';

function callerOf({ settings }: Services, request: Request, response: Response): Caller {
  return { origin: originOf(request, settings), readsAnyAddress: settings.readAnyAddress, signal: whenLeft(response) };
}

/** `/search?format=markdown`, which also takes the parameters of the results page, such as `engines` and `pageno`. */
export async function sendMarkdownSearch(
  services: Services,
  form: SearchForm,
  request: Request,
  response: Response,
): Promise<void> {
  const parameters = new Parameters(request);
  const { query, collection } = form;
  const given = { query, collection, limit: parameters.text('limit'), max_tokens: parameters.text('max_tokens') };
  const caller = { ...callerOf(services, request, response), request: toSearchRequest(form, readPreferences(request)) };
  const markdown = await search(services, given, caller);
  response.type('text/markdown').send(markdown);
}

/** `/read` and `/mcp`. A search through MCP counts against the same allowance as any other. */
export function agentRoutes(services: Services, limitSearches: RequestHandler): Router {
  const limitPages = limitEachClient(searchesAMinute(services.settings) * MAX_PAGES_PER_SEARCH, 'pages');

  const sendPage: RequestHandler = async (request, response) => {
    const parameters = new Parameters(request);
    const given = Object.fromEntries(Object.keys(readArguments.shape).map((name) => [name, parameters.text(name)]));
    const markdown = await read(services, given, callerOf(services, request, response));
    response.type('text/markdown').send(markdown);
  };

  const limitCalls: RequestHandler = (request, response, next) => {
    // One request would otherwise hold any number of searches. Current versions of the protocol have no batches.
    if (Array.isArray(request.body)) throw new InputError('Send one MCP message in each request.');
    return (request.body?.params?.name === 'search' ? limitSearches : limitPages)(request, response, next);
  };

  // No session is kept, so each request gets a server of its own. The SDK is loaded for the first.
  const answerMcp: RequestHandler = async (request, response) => {
    const caller = callerOf(services, request, response);
    const [{ createMcpHandler }, { toNodeHandler }, { createMcpServer }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('@modelcontextprotocol/node'),
      import('../../search/agent/mcp.ts'),
    ]);
    await toNodeHandler(createMcpHandler(() => createMcpServer(services, caller)))(request, response, request.body);
  };

  const router = Router();
  router.route('/read').get(refuseEmbedding, limitPages, sendPage).post(limitPages, sendPage);
  return router.all('/mcp', limitCalls, answerMcp);
}
