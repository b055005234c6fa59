import { setTimeout as sleep } from 'node:timers/promises';
import type { Method } from 'got';
import { z } from 'zod';
import { InputError } from '../../../files/input-error.ts';
import { send, SendError } from '../../providers/send.ts';
import type { Fault, ProviderReply } from '../../providers/types.ts';
import { CLUSTER_READ_MS, CLUSTER_WRITE_MS, MAX_CLUSTER_REPLY_BYTES, RETRY_WAITS_MS } from '../limits.ts';

export interface ClusterAddress {
  /** It may hold a user name and password. */
  url: string;
  key?: string;
}

export interface ClusterRequest {
  method?: Method;
  json?: object;
  /** Lines of JSON, for `_bulk`. */
  lines?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** A cluster did not do what was asked. `type` is its own name for the error, such as `index_not_found_exception`. */
export class ClusterError extends InputError {
  readonly fault: Fault;
  readonly type: string;
  /** The same request may succeed later. */
  readonly passing: boolean;

  constructor(origin: string, fault: Fault, type: string, passing: boolean) {
    super(`The cluster at ${origin} ${fault.reason}.`);
    this.fault = fault;
    this.type = type;
    this.passing = passing;
  }
}

const failure = z.object({ error: z.object({ type: z.string().regex(/^\w+$/) }) });

export function isPassing(status: number): boolean {
  return [429, 502, 503, 504].includes(status);
}

/** The few calls of OpenSearch's and Elasticsearch's common interface that collections need. */
export class Cluster {
  readonly address: ClusterAddress;

  constructor(address: ClusterAddress) {
    this.address = address;
  }

  async ask<T>(path: string, schema: z.ZodType<T>, request: ClusterRequest = {}): Promise<T> {
    const { method, json, lines, timeoutMs = CLUSTER_READ_MS, signal } = request;
    const { url: base, key } = this.address;
    const url = new URL(path, base.replace(/\/?$/, '/'));
    const headers = { authorization: key && `ApiKey ${key}`, ...(lines && { 'content-type': 'application/x-ndjson' }) };
    const body = lines && `${lines.join('\n')}\n`;
    let reply: ProviderReply;
    try {
      reply = await send(
        { url, headers, json },
        { method, body, timeoutMs, maxBytes: MAX_CLUSTER_REPLY_BYTES, signal },
      );
    } catch (error) {
      throw error instanceof SendError ? new ClusterError(url.origin, error.fault, '', true) : error;
    }
    const parsed = schema.safeParse(reply.body);
    if (reply.status < 300 && parsed.success) return parsed.data;
    // Its `reason` is left out, as it may repeat a query.
    const type = failure.safeParse(reply.body).data?.error.type ?? '';
    let reason = `answered with HTTP ${reply.status}${type && ` (${type})`}`;
    if (reply.status === 401) reason = 'refused the key or password';
    if (reply.status < 300) reason = 'did not answer as OpenSearch or Elasticsearch does';
    throw new ClusterError(url.origin, { kind: 'failed', reason }, type, isPassing(reply.status));
  }

  /** Asks again while the cluster is busy or out of reach. Every write that we make can be repeated safely. */
  async insist<T>(path: string, schema: z.ZodType<T>, request: ClusterRequest = {}): Promise<T> {
    const attempt = (): Promise<T> => this.ask(path, schema, { ...request, timeoutMs: CLUSTER_WRITE_MS });
    for (const waitMs of RETRY_WAITS_MS) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ClusterError && error.passing)) throw error;
      }
      await sleep(waitMs);
    }
    return attempt();
  }
}
