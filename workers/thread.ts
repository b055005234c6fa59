import { pathToFileURL } from 'node:url';
import { getHeapStatistics } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../files/input-error.ts';

export interface TaskRequest {
  name: string;
  input: unknown;
}

type TaskOutcome = { output: unknown } | { error: Error; isInputError: boolean };

/** The answer to a list of requests. A thread says that it is ready by answering an empty list. */
export interface ThreadAnswer {
  outcomes: TaskOutcome[];
  /** What the thread holds now, its garbage included. */
  memoryMb: number;
}

const port = parentPort!;
const tasks = (await import(pathToFileURL(workerData as string).href)) as Record<string, (input: unknown) => unknown>;

async function perform({ name, input }: TaskRequest): Promise<TaskOutcome> {
  try {
    return { output: await tasks[name](input) };
  } catch (thrown) {
    // Only a plain Error keeps its message on the way to another thread.
    const { message = String(thrown), stack } = (thrown ?? {}) as Partial<Error>;
    return { error: Object.assign(new Error(message), { stack }), isInputError: thrown instanceof InputError };
  }
}

async function answer(requests: TaskRequest[]): Promise<void> {
  const outcomes: TaskOutcome[] = [];
  for (const request of requests) outcomes.push(await perform(request));
  const heap = getHeapStatistics();
  port.postMessage({
    outcomes,
    memoryMb: (heap.total_heap_size + heap.external_memory) / 2 ** 20,
  } satisfies ThreadAnswer);
}

port.on('message', answer);
await answer([]);
