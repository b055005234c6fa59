import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../analysis/input-error.ts';
import { collectWhenIdle } from './idle-collection.ts';
import type { TaskRequest, ThreadMessage, ThreadStart } from './messages.ts';

const port = parentPort!;
const { module, idleMs } = workerData as ThreadStart;
const noteWork = collectWhenIdle(idleMs);
const tasks = (await import(pathToFileURL(module).href)) as Record<string, (input: unknown) => unknown>;

function send(message: ThreadMessage): void {
  port.postMessage(message);
  noteWork();
}

port.on('message', async ({ name, input }: TaskRequest) => {
  try {
    send({ type: 'done', output: await tasks[name](input) });
  } catch (thrown) {
    // Only a plain Error keeps its message on the way to another thread.
    const { message = String(thrown), stack } = (thrown ?? {}) as Partial<Error>;
    const error = Object.assign(new Error(message), { stack });
    send({ type: 'failed', error, isInputError: thrown instanceof InputError });
  }
});
send({ type: 'ready' });
