import { InputError } from '../files/input-error.ts';
import { PoolError } from '../workers/pool-error.ts';

/** Takes out the control characters with which a page's text could steer a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Says on standard error what went wrong with one file or page, naming it unless the reason does. */
export function warnAbout(place: unknown, reason: string): void {
  console.error(printable(`skimtree: ${reason.includes(String(place)) ? reason : `${place}: ${reason}`}`));
}

/**
 * Whether an error's message is all that a user needs. The system's own, such as a full disk, name their cause too, and
 * so does work that ran out of time or memory. A thread's crash is a bug, and keeps its stack.
 */
export function explainsItself(error: unknown): error is Error {
  if (error instanceof PoolError) return error.fault !== 'crash';
  return error instanceof InputError || (error instanceof Error && 'syscall' in error);
}
