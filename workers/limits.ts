/** A task that runs longer is taken to be stuck, and its thread is replaced. */
export const TASK_TIME_MS = 60_000;

/** The heap of one thread. */
export const THREAD_HEAP_MB = 1024;

/** Tasks that may wait for a thread. */
export const WAITING_TASKS = 256;

/** A cancelled task gets this long to end by itself, since a new thread costs more than most tasks do. */
export const CANCEL_GRACE_MS = 500;

/** After this long without work, a server's thread that holds this much memory is replaced by a fresh one. */
export const IDLE_MS = 20_000;
export const GROWN_THREAD_MB = 160;

/** The tasks of a batch that one thread is handed at once. */
export const BATCH_HANDFUL = 8;
