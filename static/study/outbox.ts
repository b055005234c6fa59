import { withStorage } from '../dom.ts';
import type { Batch, ClientEvent, Receipt } from './protocol.d.ts';
import { backOff } from './status.ts';

// Both are well under the server's limits. The second is also what sendBeacon takes.
const BATCH_EVENTS = 50;
const BATCH_CHARACTERS = 20_000;
/** A connection that hangs is as worrying as one that fails, and is shown well before it is given up. */
const SLOW_MS = 4000;
const TIMEOUT_MS = 15_000;

export interface OutboxListener {
  /** The key of the step on the screen, if one is. */
  showing(): string | undefined;
  /** Everything is stored. There is a step if it is not the one on the screen. */
  saved(receipt: Receipt, hadConflict: boolean): void;
  /** `refusal` is the server's reason, when trying again cannot help. */
  failed(refusal?: string): void;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return `e${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Sends events in order, again and again until the server says that it has them. */
export class Outbox {
  readonly #url: string;
  readonly #listener: OutboxListener;
  readonly #queue: EventQueue;
  #sending = false;
  #askAgain = false;

  constructor(url: string, listener: OutboxListener) {
    this.#url = url;
    this.#listener = listener;
    this.#queue = new EventQueue(url);
  }

  get holdsAnswer(): boolean {
    return this.#queue.list().some(({ type }) => ['answer', 'rating', 'mark'].includes(type));
  }

  add(event: Omit<ClientEvent, 'id' | 'at'>): void {
    this.#queue.add({ ...event, id: newId(), at: Date.now() });
    void this.send();
  }

  /** With nothing to send, it only asks for the current step. */
  async send(): Promise<void> {
    this.#askAgain = true;
    if (this.#sending) return;
    this.#sending = true;
    let receipt: Receipt | undefined;
    let hadConflict = false;
    do {
      this.#askAgain = false;
      receipt = await this.#deliverBatch();
      hadConflict ||= Boolean(receipt?.conflicts.length);
    } while (receipt && (this.#askAgain || this.#queue.list().length > 0));
    this.#sending = false;
    if (receipt) this.#listener.saved(receipt, hadConflict);
  }

  /** A spare try as the page goes away. It tells nothing of delivery, so the events stay queued. */
  beacon(): void {
    const batch = this.#nextBatch();
    if (batch.events.length > 0) navigator.sendBeacon(this.#url, JSON.stringify(batch));
  }

  #nextBatch(): Batch {
    const queued = this.#queue.list().slice(0, BATCH_EVENTS);
    let size = 0;
    const events = queued.filter((event, index) => (size += JSON.stringify(event).length) < BATCH_CHARACTERS || !index);
    return { events, showing: this.#listener.showing() };
  }

  async #deliverBatch(): Promise<Receipt | undefined> {
    for (let failures = 0; ; failures++) {
      const batch = this.#nextBatch();
      const slow = setTimeout(() => this.#listener.failed(), SLOW_MS);
      const reply = await this.#post(batch).catch(() => undefined);
      clearTimeout(slow);
      if (reply && 'conflicts' in reply) {
        this.#queue.remove(batch.events);
        return reply;
      }
      this.#listener.failed(reply?.error);
      if (reply?.error) return undefined;
      await backOff(failures);
    }
  }

  /** Rejects, or gives nothing, where another try may do better. A proxy's or a Wi-Fi portal's page is no receipt. */
  async #post(batch: Batch): Promise<Receipt | { error?: string } | undefined> {
    const response = await fetch(this.#url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(batch),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status >= 500 || response.status === 408 || response.status === 429) return undefined;
    const reply: unknown = await response.json();
    return Object(reply) as Receipt | { error?: string };
  }
}

type Queued = ClientEvent & { order: number };

/**
 * The events that the server has not acknowledged, in order. Each has its own key in localStorage, so that it outlives
 * a reload and two tabs never overwrite each other. Where storage is blocked or full, they are in memory alone,
 * and the page warns before it is left with an unsaved answer.
 */
export class EventQueue {
  readonly #prefix: string;
  readonly #memory = new Map<string, Queued>();

  constructor(session: string) {
    this.#prefix = `skimtree ${session} `;
  }

  list(): Queued[] {
    const all = new Map(this.#memory);
    withStorage('localStorage', (storage) => {
      for (const [key, value] of Object.entries<string>(storage)) {
        if (key.startsWith(this.#prefix)) all.set(key.slice(this.#prefix.length), JSON.parse(value) as Queued);
      }
    });
    return [...all.values()].sort((a, b) => a.order - b.order);
  }

  add(event: ClientEvent): void {
    const queued = { ...event, order: (this.list().at(-1)?.order ?? 0) + 1 };
    this.#memory.set(event.id, queued);
    withStorage('localStorage', (storage) => storage.setItem(this.#prefix + event.id, JSON.stringify(queued)));
  }

  remove(events: ClientEvent[]): void {
    for (const { id } of events) {
      this.#memory.delete(id);
      withStorage('localStorage', (storage) => storage.removeItem(this.#prefix + id));
    }
  }
}
