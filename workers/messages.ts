/** What a thread is started with. */
export interface ThreadStart {
  /** The absolute path of the module whose exports are the tasks. */
  module: string;
  idleMs: number;
}

export interface TaskRequest {
  name: string;
  input: unknown;
}

/** A thread says `ready` once, then answers each request in turn. */
export type ThreadMessage =
  | { type: 'ready' }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; error: Error; isInputError: boolean };
