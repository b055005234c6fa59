import { setImmediate as nextTurn } from 'node:timers/promises';

let last: Promise<void> = Promise.resolve();

/**
 * Waits for a turn of the event loop that no other caller has. A millisecond of work is nothing, but fifty people's
 * would run back to back, and hold up every socket and timer meanwhile.
 */
export function takeTurn(): Promise<void> {
  return (last = last.then(() => nextTurn()));
}
