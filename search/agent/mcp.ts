import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { InputError, logBug } from '../../files/input-error.ts';
import { RELEASE } from '../../files/package-path.ts';
import { PoolError } from '../../workers/pool-error.ts';
import { MAX_NAMED_COLLECTIONS } from '../limits.ts';
import type { SearchServices } from '../services.ts';
import { readArguments, searchArguments } from './arguments.ts';
import { type Caller, read, search } from './operations.ts';

/** The two operations as MCP tools, for any transport. */
export async function createMcpServer(services: SearchServices, caller: Caller): Promise<McpServer> {
  const names = (await services.collections.list()).slice(0, MAX_NAMED_COLLECTIONS).map(({ name }) => name);
  const scopes = names.length > 0 ? `the web, or a collection (${names.join(', ')})` : 'the web';
  const annotations = { readOnlyHint: true, openWorldHint: true };
  const server = new McpServer({ name: 'skimtree', version: RELEASE });

  const tool =
    (operation: typeof search) =>
    async (given: unknown, { mcpReq: { signal } }: { mcpReq: { signal: AbortSignal } }): Promise<CallToolResult> => {
      try {
        const signals = caller.signal ? AbortSignal.any([signal, caller.signal]) : signal;
        return { content: [{ type: 'text', text: await operation(services, given, { ...caller, signal: signals }) }] };
      } catch (error) {
        const cancelled = signal.aborted || caller.signal?.aborted;
        return { isError: true, content: [{ type: 'text', text: cancelled ? 'Cancelled.' : explain(error) }] };
      }
    };

  server.registerTool(
    'search',
    {
      title: 'Search',
      description: `Search ${scopes}. Gives each page's passages that answer the query, under their headings. Lines that start with > are quoted from pages.`,
      inputSchema: searchArguments,
      annotations,
    },
    tool(search),
  );
  server.registerTool(
    'read',
    {
      title: 'Read a page',
      description: `Read ${caller.readsAnyAddress ? 'a search result or any public page' : 'a search result'} as Markdown: one section, the best passages for a query, or the whole. A reply that is cut says how to go on.`,
      inputSchema: readArguments,
      annotations,
    },
    tool(read),
  );
  return server;
}

function explain(error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof PoolError) return 'Skimtree is too busy. Try again in a moment.';
  logBug(error);
  return 'Skimtree met a fault of its own. Try other words, or another page.';
}
