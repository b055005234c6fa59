import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { Pool } from '../../workers/pool.ts';
import { UPGRADE_WAIT_MS } from './limits.ts';
import { SqliteStore } from './sqlite/store.ts';

export interface Upgrade {
  done: Promise<void>;
  /** It is done, or has taken so long that searches go ahead without it. */
  waitedFor: Promise<void>;
}

/** Upgrades the files that an earlier release stored, one after the other, on a thread of their own. */
export class Upgrades {
  /** By a file's name and inode, since an old one may be copied over a new one. Each is tried once. */
  readonly #begun = new Map<string, Upgrade>();
  readonly #pool = new Pool<typeof import('./indexing/tasks.ts')>({
    module: packagePath('dist/search/collections/indexing/tasks.js'),
    threads: 1,
    timeoutMs: Infinity,
    idleMs: 1000,
    idleThreads: 0,
  });
  #closed = false;

  /** It never rejects. A file that cannot be upgraded, as on a read-only disk, is searched as it is. */
  ensure({ collection, file }: { collection: string; file: string }): Upgrade {
    const key = `${file} ${statSync(file, { throwIfNoEntry: false })?.ino}`;
    if (!this.#begun.has(key)) {
      const done = isOutdated(file) ? this.#upgrade(collection, file) : Promise.resolve();
      const waitedFor = Promise.race([done, sleep(UPGRADE_WAIT_MS, undefined, { ref: false })]);
      this.#begun.set(key, { done, waitedFor });
    }
    return this.#begun.get(key)!;
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#pool.close();
  }

  async #upgrade(collection: string, file: string): Promise<void> {
    console.error(`skimtree: Upgrading the collection "${collection}", which an earlier release stored.`);
    try {
      const pages = await this.#pool.run('upgradeFile', { collection, file });
      console.error(`skimtree: Upgraded "${collection}": ${pages} ${pages === 1 ? 'page' : 'pages'}.`);
    } catch (error) {
      if (!this.#closed)
        console.error(
          `skimtree: "${collection}" is searched as it is, without its upgrade. ${(error as Error).message}`,
        );
    }
  }
}

function isOutdated(file: string): boolean {
  try {
    return SqliteStore.ask(file, (store) => store.isOutdated());
  } catch (error) {
    // The search that follows names the fault.
    if (error instanceof InputError) return false;
    throw error;
  }
}
