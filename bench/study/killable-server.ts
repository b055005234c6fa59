import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { PROGRAM } from '../measure.ts';

/** `skimtree serve --study-only` in a process of its own, which comes back on the same port. */
export class KillableServer {
  url = '';
  readonly #data: string;
  #process?: ChildProcess;

  constructor(data: string) {
    this.#data = data;
  }

  async start(): Promise<void> {
    const port = URL.parse(this.url)?.port ?? '0';
    const args = [PROGRAM, 'serve', '--study-only', '--data', this.#data, '--port', port];
    const child = (this.#process = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] }));
    this.url = await new Promise((resolve, reject) => {
      child.stdout.once('data', (line) => resolve(/http:[^\s,]+/.exec(String(line))![0]));
      child.once('exit', () => reject(new Error('The server stopped before it was ready.')));
    });
  }

  async kill(): Promise<void> {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
  }
}
