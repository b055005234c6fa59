import type { ClientEvent } from './protocol.d.ts';

type Queued = ClientEvent & { order: number };

/**
 * The events that the server has not acknowledged, in order. Each has its own key in localStorage, so that it outlives
 * a reload and two tabs never overwrite each other. Where storage is blocked or full, they are in memory alone.
 */
export class EventQueue {
  readonly #prefix: string;
  readonly #memory = new Map<string, Queued>();

  constructor(session: string) {
    this.#prefix = `skimtree ${session} `;
  }

  list(): Queued[] {
    const all = new Map(this.#memory);
    this.#withStorage((storage) => {
      for (const [key, value] of Object.entries<string>(storage)) {
        if (key.startsWith(this.#prefix)) all.set(key.slice(this.#prefix.length), JSON.parse(value) as Queued);
      }
    });
    return [...all.values()].sort((a, b) => a.order - b.order);
  }

  add(event: ClientEvent): void {
    const queued = { ...event, order: (this.list().at(-1)?.order ?? 0) + 1 };
    this.#memory.set(event.id, queued);
    this.#withStorage((storage) => storage.setItem(this.#prefix + event.id, JSON.stringify(queued)));
  }

  remove(events: ClientEvent[]): void {
    for (const { id } of events) {
      this.#memory.delete(id);
      this.#withStorage((storage) => storage.removeItem(this.#prefix + id));
    }
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // The copy in memory serves, and the page warns before it is left with an unsaved answer.
    }
  }
}
