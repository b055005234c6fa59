import type { Agents, Method, PlainResponse, Request, RequestError } from 'got';
import type { Fault, ProviderReply, ProviderRequest } from './types.ts';

export interface SendOptions {
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
  agent?: Agents;
  method?: Method;
  /** A body that is not one JSON value. */
  body?: string;
}

/** No whole reply came. It stands in for got's errors, which carry the URL and so the query and the key. */
export class SendError extends Error {
  override readonly name: string = 'SendError';
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.reason);
    this.fault = fault;
  }
}

/** Sends one request to a server that the operator named. A redirect is not followed, as it would take the key along. */
export async function send({ url, headers, json }: ProviderRequest, options: SendOptions): Promise<ProviderReply> {
  const { default: got } = await import('got');
  const { timeoutMs, maxBytes, signal, agent = {}, body = json && JSON.stringify(json) } = options;
  const { method = body === undefined ? 'GET' : 'POST' } = options;
  signal?.throwIfAborted();
  let response: PlainResponse | undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  let stream: Request | undefined;
  try {
    stream = got.stream(url, {
      method,
      body: body ?? (method === 'GET' ? undefined : ''),
      headers: { accept: 'application/json', 'content-type': body && 'application/json', ...headers },
      agent,
      signal,
      timeout: { request: timeoutMs },
      followRedirect: false,
      throwHttpErrors: false,
    });
    stream.once('response', (head: PlainResponse) => (response = head));
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > maxBytes) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw new SendError(faultOfError(error as RequestError));
  } finally {
    // got goes on listening to the signal, and would raise a later abort with nobody there to catch it.
    stream?.destroy();
  }
  if (size > maxBytes) throw new SendError({ kind: 'failed', reason: 'sent a reply that is too large' });
  return { status: response!.statusCode, headers: response!.headers, body: jsonOrText(Buffer.concat(chunks)) };
}

function faultOfError({ code, timings }: RequestError): Fault {
  if (/CERT|TLS|SSL|SIGNATURE|EPROTO/.test(code))
    return { kind: 'failed', reason: `has no secure connection (${code})` };
  // A network that swallows packets shows as a timeout before any connection.
  if (!timings?.connect) return { kind: 'unreachable', reason: 'could not be reached' };
  if (code === 'ETIMEDOUT') return { kind: 'timeout', reason: 'did not answer in time' };
  return { kind: 'failed', reason: 'broke off its reply' };
}

function jsonOrText(bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
