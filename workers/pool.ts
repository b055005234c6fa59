import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import ThreadSource from 'worker-threads-pool';
import { InputError } from '../files/input-error.ts';
import { packagePath } from '../files/package-path.ts';
import { CANCEL_GRACE_MS, GROWN_THREAD_MB, TASK_TIME_MS, THREAD_HEAP_MB, WAITING_TASKS } from './limits.ts';
import { PoolError } from './pool-error.ts';
import type { TaskRequest, ThreadAnswer } from './thread.ts';

export interface PoolOptions {
  /** The absolute path of a built module. Each function that it exports is a task of one argument. */
  module: string;
  /** The most threads; they start when work needs them. */
  threads?: number;
  maxWaiting?: number;
  /** The time that one task may run, not counting its wait. `Infinity` for no limit. */
  timeoutMs?: number;
  heapMb?: number;
  /** After this long without work, threads end but for `idleThreads`, and those are replaced if they have grown. */
  idleMs?: number;
  idleThreads?: number;
  /**
   * A thread takes up to this many waiting tasks at once and answers them together, which spares a batch of short ones
   * most of its messages. If the thread fails, each is run again alone, so they must be safe to repeat.
   */
  handful?: number;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Lower goes first, and pushes higher out of a full queue. The default is 0. */
  priority?: number;
  /** Tasks that may take long leave one thread to the others. */
  heavy?: boolean;
}

type Input<Task> = Task extends (input: infer I) => unknown ? I : never;
type Output<Task> = Task extends (input: never) => infer O ? Awaited<O> : never;

interface Job extends TaskRequest {
  priority: number;
  heavy: boolean;
  /** It was in a handful that failed. */
  suspect?: true;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

interface Thread {
  worker?: Worker;
  ready: boolean;
  jobs: Job[];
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
      idleThreads = 1,
      handful = 1,
    } = options;
    this.#options = { module, threads, maxWaiting, timeoutMs, heapMb, idleMs, idleThreads, handful };
    this.#source = new ThreadSource({ max: threads });
  }

  /** Rejects with the task's own error (an InputError stays one), a PoolError, or the signal's reason. */
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Input<Tasks[Name]>,
    { signal, priority = 0, heavy = false }: RunOptions = {},
  ): Promise<Output<Tasks[Name]>> {
    let cancel: () => void;
    return new Promise<Output<Tasks[Name]>>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closed) throw closedError();
      const job: Job = { name, input, priority, heavy, resolve, reject };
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
      while (thread.ready && thread.jobs.length === 0) {
        const jobs = this.#takeNext();
        if (jobs.length === 0) break;
        this.#assign(thread, jobs);
      }
      if (!thread.ready) starting++;
    }
    while (starting++ < this.#waiting.length && this.#threads.size < this.#options.threads) this.#start();
    for (const { worker, jobs, ready } of this.#threads) {
      if (jobs.length > 0 || (!ready && this.#waiting.length > 0)) worker?.ref();
      else worker?.unref();
    }
  }

  #takeNext(): Job[] {
    const { threads, handful } = this.#options;
    const heavyRunning = [...this.#threads].filter(({ jobs }) => jobs[0]?.heavy).length;
    const mayBeHeavy = heavyRunning < Math.max(1, threads - 1);
    const place = this.#waiting.findIndex(({ heavy }) => mayBeHeavy || !heavy);
    if (place < 0) return [];
    // Half of its share at most, so that the threads finish together.
    const count = Math.min(handful, Math.ceil(this.#waiting.length / threads / 2));
    return this.#waiting.splice(place, this.#waiting[place].suspect ? 1 : count);
  }

  #assign(thread: Thread, jobs: Job[]): void {
    try {
      thread.worker!.postMessage(jobs.map(({ name, input }): TaskRequest => ({ name, input })));
    } catch (error) {
      return this.#fail(jobs, error);
    }
    thread.jobs = jobs;
    clearTimeout(thread.timer);
    if (Number.isFinite(this.#options.timeoutMs)) this.#endAfter(thread, this.#options.timeoutMs);
  }

  #start(): void {
    const thread: Thread = { ready: false, jobs: [] };
    this.#threads.add(thread);
    const options = {
      workerData: this.#options.module,
      resourceLimits: { maxOldGenerationSizeMb: this.#options.heapMb },
    };
    this.#source.acquire(packagePath('dist/workers/thread.js'), options, (_queueIsFull, worker) => {
      thread.worker = worker;
      worker.on('message', (answer: ThreadAnswer) => this.#receive(thread, answer));
      worker.on('error', (error) => void this.#end(thread, this.#explain(error)));
      worker.on('exit', (code) => void this.#end(thread, this.#explain(new Error(`exit code ${code}`))));
      if (this.#threads.has(thread)) this.#dispatch();
      else void worker.terminate();
    });
  }

  #receive(thread: Thread, { outcomes, memoryMb }: ThreadAnswer): void {
    if (!this.#threads.has(thread)) return;
    const { jobs } = thread;
    clearTimeout(thread.timer);
    thread.jobs = [];
    thread.ready = true;
    if (Number.isFinite(this.#options.idleMs)) {
      thread.timer = setTimeout(() => this.#rest(thread, memoryMb), this.#options.idleMs).unref();
    }
    outcomes.forEach((outcome, at) => {
      if ('output' in outcome) jobs[at].resolve(outcome.output);
      else jobs[at].reject(outcome.isInputError ? new InputError(outcome.error.message) : outcome.error);
    });
    this.#dispatch();
  }

  /** An idle thread allocates nothing, so it would never collect what a rush or a large page left behind. */
  #rest(thread: Thread, memoryMb: number): void {
    const { idleThreads } = this.#options;
    if (this.#threads.size <= idleThreads && memoryMb < GROWN_THREAD_MB) return;
    void this.#end(thread, closedError()).then(() => this.warm(idleThreads));
  }

  #cancel(job: Job, reason: unknown): void {
    job.reject(reason);
    const place = this.#waiting.indexOf(job);
    if (place >= 0) this.#waiting.splice(place, 1);
    for (const thread of this.#threads)
      if (thread.jobs.length === 1 && thread.jobs[0] === job) this.#endAfter(thread, CANCEL_GRACE_MS);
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
    this.#fail(thread.ready ? thread.jobs : this.#waiting.splice(0, 1), reason);
    const stopped = thread.worker?.terminate();
    this.#dispatch();
    await stopped;
  }

  #fail(jobs: Job[], reason: unknown): void {
    if (jobs.length === 1 || this.#closed) for (const job of jobs) job.reject(reason);
    else this.#waiting.unshift(...jobs.map((job) => Object.assign(job, { suspect: true })));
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
