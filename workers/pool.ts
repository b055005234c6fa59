import { availableParallelism } from 'node:os';
import type { Transferable, Worker } from 'node:worker_threads';
import ThreadSource from 'worker-threads-pool';
import { InputError } from '../analysis/input-error.ts';
import { packagePath } from '../analysis/package-path.ts';
import { CANCEL_GRACE_MS, TASK_TIME_MS, THREAD_HEAP_MB, WAITING_TASKS } from './limits.ts';
import type { TaskRequest, ThreadMessage, ThreadStart } from './messages.ts';
import { PoolError } from './pool-error.ts';

export interface PoolOptions {
  /** The absolute path of a built module. Each function that it exports is a task of one argument. */
  module: string;
  /** The most threads; they start when work needs them. */
  threads?: number;
  maxWaiting?: number;
  /** The time that one task may run, not counting its wait. `Infinity` for no limit. */
  timeoutMs?: number;
  heapMb?: number;
  /** After this long without work, threads end but for the last, which collects its garbage. By default they stay. */
  idleMs?: number;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Lower goes first, and pushes higher out of a full queue. The default is 0. */
  priority?: number;
  /** Tasks that may take long leave one thread to the others. */
  heavy?: boolean;
  /** Buffers in the input to hand over instead of copying. */
  transfer?: Transferable[];
}

type Input<Task> = Task extends (input: infer I) => unknown ? I : never;
type Output<Task> = Task extends (input: never) => infer O ? Awaited<O> : never;

interface Job extends TaskRequest {
  priority: number;
  heavy: boolean;
  transfer?: Transferable[];
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker?: Worker;
  ready: boolean;
  job?: Job;
  timer?: NodeJS.Timeout;
}

/**
 * Long-lived threads that run the functions of one module, as in `new Pool<typeof import('./tasks.ts')>(…)`.
 * worker-threads-pool starts and counts the threads; the queue, the limits and replacement are added here.
 * Idle threads do not keep the process alive.
 */
export class Pool<Tasks> {
  readonly #options: Required<PoolOptions>;
  readonly #source: ThreadSource;
  readonly #threads = new Set<Thread>();
  /** In the order in which they will run. */
  readonly #waiting: Job[] = [];
  #closed = false;

  constructor(options: PoolOptions) {
    const {
      module,
      threads = availableParallelism(),
      maxWaiting = WAITING_TASKS,
      timeoutMs = TASK_TIME_MS,
      heapMb = THREAD_HEAP_MB,
      idleMs = Infinity,
    } = options;
    this.#options = { module, threads, maxWaiting, timeoutMs, heapMb, idleMs };
    this.#source = new ThreadSource({ max: threads });
  }

  /** Rejects with the task's own error (an InputError stays one), a PoolError, or the signal's reason. */
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Input<Tasks[Name]>,
    { signal, priority = 0, heavy = false, transfer }: RunOptions = {},
  ): Promise<Output<Tasks[Name]>> {
    let cancel: () => void;
    return new Promise<Output<Tasks[Name]>>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw closedError();
      const job: Job = { name, input, priority, heavy, transfer, resolve, reject };
      cancel = () => this.#cancel(job, signal?.reason);
      signal?.addEventListener('abort', cancel);
      this.#waiting.splice(this.#waiting.findLastIndex((other) => other.priority <= priority) + 1, 0, job);
      this.#dispatch();
      if (this.#waiting.length > this.#options.maxWaiting) {
        this.#waiting.pop()!.reject(new PoolError('busy', 'Too much work is waiting.'));
      }
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  /** Starts threads ahead of need, so that the first tasks do not wait for their imports. */
  warm(count = 1): void {
    while (this.#threads.size < Math.min(count, this.#options.threads) && !this.#closed) this.#start();
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const job of this.#waiting.splice(0)) job.reject(closedError());
    await Promise.all([...this.#threads].map((thread) => this.#end(thread, closedError())));
  }

  #dispatch(): void {
    let starting = 0;
    for (const thread of this.#threads) {
      while (thread.ready && !thread.job) {
        const job = this.#takeNext();
        if (!job) break;
        this.#assign(thread, job);
      }
      if (!thread.ready) starting++;
    }
    while (starting++ < this.#waiting.length && this.#threads.size < this.#options.threads) this.#start();
    for (const { worker, job, ready } of this.#threads) {
      if (job || (!ready && this.#waiting.length > 0)) worker?.ref();
      else worker?.unref();
    }
  }

  #takeNext(): Job | undefined {
    const heavyRunning = [...this.#threads].filter(({ job }) => job?.heavy).length;
    const mayBeHeavy = heavyRunning < Math.max(1, this.#options.threads - 1);
    const place = this.#waiting.findIndex(({ heavy }) => mayBeHeavy || !heavy);
    return place < 0 ? undefined : this.#waiting.splice(place, 1)[0];
  }

  #assign(thread: Thread, job: Job): void {
    try {
      thread.worker!.postMessage({ name: job.name, input: job.input } satisfies TaskRequest, job.transfer);
    } catch (error) {
      return job.reject(error);
    }
    thread.job = job;
    clearTimeout(thread.timer);
    if (Number.isFinite(this.#options.timeoutMs)) this.#endAfter(thread, this.#options.timeoutMs);
  }

  #start(): void {
    const thread: Thread = { ready: false };
    this.#threads.add(thread);
    const options = {
      workerData: { module: this.#options.module, idleMs: this.#options.idleMs } satisfies ThreadStart,
      resourceLimits: { maxOldGenerationSizeMb: this.#options.heapMb },
    };
    this.#source.acquire(packagePath('dist/workers/thread.js'), options, (_queueIsFull, worker) => {
      thread.worker = worker;
      worker.on('message', (message: ThreadMessage) => this.#receive(thread, message));
      worker.on('error', (error) => void this.#end(thread, this.#explain(error)));
      worker.on('exit', (code) => void this.#end(thread, this.#explain(new Error(`exit code ${code}`))));
      if (this.#threads.has(thread)) this.#dispatch();
      else void worker.terminate();
    });
  }

  #receive(thread: Thread, message: ThreadMessage): void {
    if (!this.#threads.has(thread)) return;
    const { job } = thread;
    clearTimeout(thread.timer);
    thread.job = undefined;
    thread.ready = true;
    if (Number.isFinite(this.#options.idleMs)) {
      thread.timer = setTimeout(
        () => this.#threads.size > 1 && this.#end(thread, closedError()),
        this.#options.idleMs,
      ).unref();
    }
    if (message.type === 'done') job?.resolve(message.output);
    if (message.type === 'failed') {
      job?.reject(message.isInputError ? new InputError(message.error.message) : message.error);
    }
    this.#dispatch();
  }

  #cancel(job: Job, reason: unknown): void {
    job.reject(reason);
    const place = this.#waiting.indexOf(job);
    if (place >= 0) this.#waiting.splice(place, 1);
    for (const thread of this.#threads) if (thread.job === job) this.#endAfter(thread, CANCEL_GRACE_MS);
  }

  #endAfter(thread: Thread, ms: number): void {
    clearTimeout(thread.timer);
    thread.timer = setTimeout(
      () => void this.#end(thread, new PoolError('time', `The work took more than ${ms / 1000} s.`)),
      ms,
    );
  }

  async #end(thread: Thread, reason: PoolError): Promise<void> {
    if (!this.#threads.delete(thread)) return;
    clearTimeout(thread.timer);
    // A thread that cannot start takes a waiting job with it; otherwise it would be started again for ever.
    (thread.ready ? thread.job : this.#waiting.shift())?.reject(reason);
    const stopped = thread.worker?.terminate();
    this.#dispatch();
    await stopped;
  }

  #explain(cause: NodeJS.ErrnoException): PoolError {
    return cause.code === 'ERR_WORKER_OUT_OF_MEMORY'
      ? new PoolError('memory', `The work needed more than ${this.#options.heapMb} MB of memory.`)
      : new PoolError('crash', `A thread stopped: ${cause.message}`, { cause });
  }
}

function closedError(): PoolError {
  return new PoolError('closed', 'The threads have been shut down.');
}
