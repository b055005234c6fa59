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

/** A thread answers each list of requests with a list of these. It says that it is ready with an empty one. */
export type TaskOutcome = { output: unknown } | { error: Error; isInputError: boolean };
