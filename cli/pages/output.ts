import { once } from 'node:events';
import { appendFileSync, closeSync, createReadStream, existsSync, openSync, statSync, truncateSync } from 'node:fs';
import { InputError } from '../../files/input-error.ts';

export interface Output {
  /** Whether an earlier run has answered this job. Ask once a job, since ids may repeat. */
  isDone(id: unknown): boolean;
  write(text: string): void | Promise<void>;
  close(): void;
}

const NEWLINE = 10;
const LINE_START = '{"id":';

export const standardOutput: Output = {
  isDone: () => false,
  async write(text) {
    if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  },
  close() {},
};

/** A file of JSON Lines, each with `field` or `error`. What it holds is never overwritten. */
export async function openOutput(file: string, field: string, resume: boolean): Promise<Output> {
  const hasLines = existsSync(file) && statSync(file).isFile() && statSync(file).size > 0;
  if (hasLines && !resume) throw new InputError(`${file} exists. Add --resume to go on with it, or name another file.`);
  const done = hasLines ? await readAnswered(file, field) : new Map<string, number>();
  const descriptor = openSync(file, 'a');
  return {
    isDone(id) {
      const key = JSON.stringify(id);
      const count = done.get(key) ?? 0;
      if (count > 0) done.set(key, count - 1);
      return count > 0;
    },
    write(text) {
      try {
        appendFileSync(descriptor, text);
      } catch (error) {
        throw new InputError(`${file} cannot be written (${(error as Error).message}). Make room, then add --resume.`);
      }
    },
    close: () => closeSync(descriptor),
  };
}

/** Counts the ids in an earlier run's file, and cuts off the half line that an interruption may have left. */
async function readAnswered(file: string, field: string): Promise<Map<string, number>> {
  const done = new Map<string, number>();
  const notOurs = (): InputError => new InputError(`${file} is not this command's output, so it cannot be resumed.`);
  let unfinished: Buffer[] = [];
  let wholeBytes = 0;
  for await (let chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      const line = Buffer.concat([...unfinished, chunk.subarray(0, end + 1)]);
      const key = keyOf(line.toString(), field);
      if (key === undefined) throw notOurs();
      done.set(key, (done.get(key) ?? 0) + 1);
      wholeBytes += line.length;
      unfinished = [];
      chunk = chunk.subarray(end + 1);
    }
    unfinished.push(chunk);
  }
  if (!LINE_START.startsWith(Buffer.concat(unfinished).toString('utf8', 0, LINE_START.length))) throw notOurs();
  truncateSync(file, wholeBytes);
  return done;
}

function keyOf(line: string, field: string): string | undefined {
  try {
    const answer = JSON.parse(line) as { id: unknown };
    return field in answer || 'error' in answer ? JSON.stringify(answer.id) : undefined;
  } catch {
    return undefined;
  }
}
