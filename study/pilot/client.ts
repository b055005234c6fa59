import { randomUUID } from 'node:crypto';
import { InputError } from '../../files/input-error.ts';
import type { ClientEvent, Receipt, Step } from '../../static/study/protocol.d.ts';
import type { StudyDefinition } from '../definition/schema.ts';

export interface Reply {
  status: number;
  /** After redirects. */
  url: string;
  text: string;
}

const FULL = 403;

/** A participant's side of the study's routes, for scripts. */
export class StudyClient {
  readonly #origin: string;
  #session = '';
  protected outbox: ClientEvent[] = [];

  constructor(origin: string) {
    this.#origin = origin;
  }

  newId(): string {
    return `e${randomUUID()}`;
  }

  async get(path: string): Promise<string> {
    return (await this.#expect(path)).text;
  }

  /** Gives the session's token, or nothing if the study is full. */
  async consent({ name, consent, prolific }: StudyDefinition): Promise<string | undefined> {
    const recruit = prolific
      ? `?${new URLSearchParams({ [prolific.parameters.participant]: `script-${randomUUID()}` })}`
      : '';
    const link = `/study/${name}${recruit}`;
    const form = await this.#expect(link, {}, FULL);
    if (form.status === FULL) return undefined;
    const token = /name="token" value="([\w-]+)"/.exec(form.text)![1];
    const body = new URLSearchParams({ token, consent: 'yes', version: consent.version });
    const reply = await this.#expect(link, { method: 'POST', body }, FULL);
    this.#session = new URL(reply.url).pathname;
    return reply.status === FULL ? undefined : token;
  }

  add(event: Omit<ClientEvent, 'id' | 'at'>): void {
    this.outbox.push({ ...event, id: this.newId(), at: Date.now() });
  }

  /** Hands in the outbox, and gives the next step. */
  async send(): Promise<Step> {
    const headers = { 'Content-Type': 'application/json' };
    const body = JSON.stringify({ events: this.outbox });
    const { text } = await this.#expect(`${this.#session}/events`, { method: 'POST', headers, body });
    this.outbox = [];
    return (JSON.parse(text) as Receipt).step!;
  }

  protected async request(url: URL, init: RequestInit): Promise<Reply> {
    const response = await fetch(url, init);
    return { status: response.status, url: response.url, text: await response.text() };
  }

  async #expect(path: string, init: RequestInit = {}, tolerated?: number): Promise<Reply> {
    // Errors then come as JSON too.
    const headers = { Accept: 'application/json', ...init.headers };
    const reply = await this.request(new URL(path, this.#origin), { ...init, headers });
    if (reply.status === 200 || reply.status === tolerated) return reply;
    throw new InputError(`A scripted participant was refused with status ${reply.status}: ${reply.text.slice(0, 300)}`);
  }
}
