import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { Method, PlainResponse, Request } from 'got';
import { fileTypeOf, notAPage } from '../files/file-type.ts';
import type { AddressGuard } from './address-guard.ts';
import { HEAVY_PAGE_BYTES, MAX_HELD_BYTES, MAX_HELD_BYTES_FOR_HEAVY, PDF_BYTES_FACTOR } from './limits.ts';
import { createAgents, userAgent } from './outgoing.ts';
import { PageError } from './problems.ts';
import { untilAborted } from './shared-work.ts';

export interface ReplyHead {
  url: string;
  status: number;
  headers: IncomingHttpHeaders;
  /** The X-Robots-Tag lines. Each may address another robot, so they cannot be joined as `headers` joins them. */
  robotsTags: string[];
}

export interface Reply extends ReplyHead {
  /** Decoded from its Content-Encoding, in a buffer of its own. */
  bytes: Uint8Array;
  truncated: boolean;
}

export interface HttpRequest {
  signal: AbortSignal;
  method?: string;
  headers?: Record<string, string | undefined>;
  body?: Uint8Array;
  /**
   * How many decoded bytes to read. It is asked when the head has come and, if that gave more than 0, again with
   * the first kilobyte. It may throw.
   */
  bytesWanted(head: ReplyHead, start?: Uint8Array): number;
}

const START_BYTES = 1024;
const CERTIFICATE_FAULT = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_TLS/;

/** Sends single requests past the address guard. It follows no redirect and retries nothing. */
export class HttpClient {
  readonly #guard: AddressGuard;
  readonly #proxied: boolean;
  readonly #userAgent: string;
  readonly #agents: ReturnType<typeof createAgents>;
  /** Of bodies that are being downloaded, or that wait to be analysed. */
  #heldBytes = 0;

  constructor(settings: { proxy?: string; contact?: string }, guard: AddressGuard) {
    this.#guard = guard;
    this.#proxied = settings.proxy !== undefined;
    this.#userAgent = userAgent(settings);
    this.#agents = createAgents(settings);
  }

  /** Rejects with a PageError or the signal's reason. */
  async send(url: URL, request: HttpRequest): Promise<Reply> {
    const { signal, method = 'GET', headers, body } = request;
    const lookup = this.#guard.check(url);
    const { default: got } = await import('got');
    if (this.#proxied) await untilAborted(this.#guard.checkForProxy(url), signal);
    signal.throwIfAborted();
    let stream: Request | undefined;
    let head: ReplyHead | undefined;
    try {
      stream = got.stream(withoutCredentials(url), {
        method: method as Method,
        headers: { ...headers, 'user-agent': this.#userAgent },
        body: /^(?:GET|HEAD)$/.test(method) ? undefined : Buffer.from(body ?? []),
        agent: this.#agents,
        dnsLookup: this.#proxied ? undefined : (lookup as never),
        followRedirect: false,
        throwHttpErrors: false,
        retry: { limit: 0 },
        signal,
      });
      // A fault that comes after we have stopped reading must not bring the process down.
      stream.on('error', () => {});
      const [response] = (await once(stream, 'response')) as [PlainResponse];
      const robotsTags = response.rawHeaders.filter((_, i, all) => i % 2 === 1 && /^x-robots-tag$/i.test(all[i - 1]));
      head = { url: url.href, status: response.statusCode, headers: response.headers, robotsTags };
      return { ...head, ...(await this.#readBody(stream, head, request)) };
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error as NodeJS.ErrnoException, head !== undefined);
    } finally {
      stream?.destroy();
    }
  }

  /** Counts a body against the memory for downloads for as long as work on it lasts. */
  holding<T>({ length }: Uint8Array, work: Promise<T>): Promise<T> {
    this.#heldBytes += length;
    return work.finally(() => (this.#heldBytes -= length));
  }

  close(): void {
    this.#agents.http.destroy();
    this.#agents.https.destroy();
  }

  async #readBody(stream: Request, head: ReplyHead, request: HttpRequest): Promise<Omit<Reply, keyof ReplyHead>> {
    let wanted = request.bytesWanted(head);
    if (wanted === 0) return { bytes: new Uint8Array(), truncated: false };
    const chunks: Buffer[] = [];
    const announced = Number(head.headers['content-length']) || 0;
    let [length, claimed] = [0, 0];
    try {
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        const hadStart = length >= START_BYTES;
        chunks.push(chunk);
        length += chunk.length;
        if (!hadStart && length >= START_BYTES) wanted = request.bytesWanted(head, Buffer.concat(chunks, START_BYTES));
        // Room is claimed for all that was announced, so that a body is turned away at its start and not near its end.
        const needed = Math.max(length, claimed, Math.min(announced, wanted));
        const others = this.#heldBytes - claimed;
        const room = needed > HEAVY_PAGE_BYTES ? MAX_HELD_BYTES_FOR_HEAVY : MAX_HELD_BYTES;
        if (others > 0 && others + needed > room) throw new PageError('busy');
        this.#heldBytes = others + (claimed = needed);
        if (length > wanted) break;
      }
    } finally {
      this.#heldBytes -= claimed;
    }
    // `Buffer.concat` may give a view of Node's shared slab, all of which would be copied to a thread.
    return { bytes: new Uint8Array(Buffer.concat(chunks, Math.min(length, wanted))), truncated: length > wanted };
  }
}

function withoutCredentials(url: URL): URL {
  return Object.assign(new URL(url), { username: '', password: '' });
}

function explain(error: NodeJS.ErrnoException, answered: boolean): PageError {
  if (error instanceof PageError) return error;
  if (error.cause instanceof PageError) return error.cause;
  if (CERTIFICATE_FAULT.test(error.code ?? '')) return new PageError('certificate');
  return new PageError(answered ? 'broken' : 'unreachable');
}

/** Throws for a reply whose status or headers show that its body is not the page. */
export function checkStatus({ status, headers }: ReplyHead): void {
  if (headers['cf-mitigated'] === 'challenge' || headers['x-amzn-waf-action']) throw new PageError('challenge');
  if (status === 204 || status === 205) throw new PageError('empty');
  if (isSuccess(status)) return;
  if (status === 401 || status === 402) throw new PageError('sign-in');
  if (status === 403 || status === 406) throw new PageError('challenge');
  if (status === 404 || status === 410) throw new PageError('gone');
  if (status === 429) throw new PageError('rate-limited');
  throw new PageError('site-error', `The site answered with error ${status}`);
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** How much of a page to download. Throws, which ends the download, for a file that cannot be summarised. */
export function pageBytesWanted(head: ReplyHead, start: Uint8Array | undefined, pageBytes: number): number {
  if (!isSuccess(head.status)) return 0;
  const pdfBytes = pageBytes * PDF_BYTES_FACTOR;
  if (!start) return pdfBytes;
  const type = fileTypeOf(start, head.headers['content-type']);
  if (type.kind === 'other') throw new PageError('file-type', notAPage(type.label));
  if (type.kind === 'markup') return pageBytes;
  if (Number(head.headers['content-length']) > pdfBytes) throw pdfTooLarge();
  return pdfBytes;
}

export function pdfTooLarge(): PageError {
  return new PageError('too-large', 'This PDF is too large to read');
}
