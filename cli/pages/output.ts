import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, realpathSync, statSync, truncateSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../files/input-error.ts';
import { readBytes } from '../../files/text.ts';
import { type FailedJob, type Job, pathOf } from './jobs.ts';
import type { RunRecord } from './run-record.ts';

export interface Output {
  /** Whether an earlier run has answered this job. Ask once a job, since jobs may repeat. */
  isDone(job: Job | FailedJob): boolean;
  write(text: string, job: Job | FailedJob): void | Promise<void>;
  close(): void;
}

export interface Run {
  /** The key that each of its answers has. */
  field: string;
  /** The command and the options that shape its answers. */
  recipe: string;
  resume: boolean;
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

/** A file of JSON Lines. What it holds is never overwritten, and only one run at a time writes to it. */
export async function openOutput(file: string, run: Run): Promise<Output> {
  const descriptor = openSync(file, 'a');
  let record: RunRecord | undefined;
  const close = (): void => {
    record?.close();
    closeSync(descriptor);
  };
  try {
    // A pipe or a device cannot be resumed, and needs no record.
    if (statSync(file).isFile()) record = await takeUp(file, run);
  } catch (error) {
    close();
    throw error;
  }
  return {
    isDone: (job) => record?.takeAnswer(nameOf(job.id), questionOf(job)) ?? false,
    write(text, job) {
      try {
        record?.add(text, nameOf(job.id), questionOf(job));
        appendFileSync(descriptor, text);
      } catch (error) {
        throw new InputError(`${file} cannot be written (${(error as Error).message}). Make room, then add --resume.`);
      }
    },
    close,
  };
}

/** Claims a file for this run. It notes what an earlier run answered, and cuts off the half line that it may have left. */
async function takeUp(file: string, { field, recipe, resume }: Run): Promise<RunRecord> {
  const real = realpathSync(file);
  const { RunRecord } = await import('./run-record.ts');
  const record = new RunRecord(join(dirname(real), `.${basename(real)}.run`), file, recipe);
  const notOurs = (): InputError => new InputError(`${file} is not this command's output, so it cannot be resumed.`);
  try {
    if (statSync(file).size > 0 && !resume)
      throw new InputError(`${file} exists. Add --resume to go on with it, or name another file.`);
    let unfinished: Buffer[] = [];
    let wholeBytes = 0;
    for await (let chunk of readBytes(file, { packed: false })) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
        const line = Buffer.concat([...unfinished, chunk.subarray(0, end + 1)]);
        const answer = answerOf(line.toString(), field);
        if (!answer) throw notOurs();
        record.noteEarlier(line, nameOf(answer.id));
        wholeBytes += line.length;
        unfinished = [];
        chunk = chunk.subarray(end + 1);
      }
      unfinished.push(chunk);
    }
    if (!LINE_START.startsWith(Buffer.concat(unfinished).toString('utf8', 0, LINE_START.length))) throw notOurs();
    truncateSync(file, wholeBytes);
    if (wholeBytes === 0) record.clear();
    return record;
  } catch (error) {
    record.close();
    throw error;
  }
}

function answerOf(line: string, field: string): { id: unknown } | undefined {
  try {
    const answer = JSON.parse(line) as { id: unknown };
    return field in answer || 'error' in answer ? answer : undefined;
  } catch {
    return undefined;
  }
}

/** An id, with a path spelled the one way: `./in/a.html` and `in/a.html` are the same page. */
function nameOf(id: unknown): string {
  try {
    return JSON.stringify(realpathSync.native(pathOf(id as string)));
  } catch {
    return JSON.stringify(id);
  }
}

/** What a job asks beyond its command's options. */
function questionOf(job: Job | FailedJob): string {
  return 'error' in job ? '' : JSON.stringify([job.query, job.words]);
}
