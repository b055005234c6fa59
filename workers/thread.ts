import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../files/input-error.ts';
import { collectGarbage, whenIdle } from './idle.ts';
import type { TaskOutcome, TaskRequest, ThreadStart } from './messages.ts';

const port = parentPort!;
const { module, idleMs } = workerData as ThreadStart;
const noteWork = whenIdle(idleMs, collectGarbage);
const tasks = (await import(pathToFileURL(module).href)) as Record<string, (input: unknown) => unknown>;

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
  port.postMessage(outcomes);
  noteWork();
}

port.on('message', answer);
await answer([]);
