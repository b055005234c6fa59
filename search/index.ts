import { parseSettings } from '../settings/load.ts';
import { configuredOrigin } from '../settings/origins.ts';
import type { Settings, SettingValues } from '../settings/schema.ts';
import type { ReadArguments, SearchArguments } from './agent/arguments.ts';
import { type Caller, read, search } from './agent/operations.ts';
import { createSearchServices } from './services.ts';

export { InputError } from '../files/input-error.ts';
export type { ReadArguments, SearchArguments };

export interface Skimtree {
  /** The results, with the passages that answer, as Markdown within `max_tokens`. */
  search(query: SearchArguments, options?: { signal?: AbortSignal }): Promise<string>;
  /** A page, one section or the best passages for a query, as Markdown within `max_tokens`. */
  read(page: ReadArguments, options?: { signal?: AbortSignal }): Promise<string>;
  /** Ends the threads and connections. */
  close(): Promise<void>;
}

/** The library `skimtree/search`, which searches and reads without a server. It takes the server's settings. */
export function openSkimtree(given: SettingValues = {}): Skimtree {
  const settings: Settings = parseSettings(given);
  const services = createSearchServices(settings);
  const caller: Caller = { origin: configuredOrigin(settings), readsAnyAddress: true };
  return {
    search: (query, { signal } = {}) => search(services, query, { ...caller, signal }),
    read: (page, { signal } = {}) => read(services, page, { ...caller, signal }),
    close: () => services.close(),
  };
}
