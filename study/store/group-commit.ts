import type { Database } from 'better-sqlite3';

/** Runs a write in a transaction, and gives its result only once that is on the disk. */
export type Commit = <T>(write: () => T) => Promise<T>;

interface Waiting {
  write: () => unknown;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** Writes that arrive together share one commit, and so one wait for the disk. One that fails is undone alone. */
export function groupCommit(db: Database): Commit {
  let waiting: Waiting[] = [];
  const alone = db.transaction((write: () => unknown) => write());
  const together = db.transaction((group: Waiting[]) =>
    group.map(({ write, resolve, reject }) => {
      try {
        const result = alone(write);
        return () => resolve(result as never);
      } catch (error) {
        // After some faults, such as a full disk, SQLite has already undone the others too.
        if (!db.inTransaction) throw error;
        return () => reject(error);
      }
    }),
  );

  function flush(): void {
    const group = waiting;
    waiting = [];
    try {
      for (const settle of together.immediate(group)) settle();
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
  }

  return (write) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ write, resolve, reject }) === 1) setImmediate(flush);
    });
}
