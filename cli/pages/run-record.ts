import Sqlite from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import { explainFault } from '../../files/faults.ts';
import { InputError } from '../../files/input-error.ts';
import { sha256 } from '../../files/signing.ts';

interface Answered {
  recipe: string;
  name: string;
  question: string;
}

const fingerprintOf = (line: string | Buffer): Buffer => Buffer.from(sha256(line).slice(0, 24), 'hex');

/**
 * A hidden file beside an output file, which says for each line what it answers. The lines do not tell: two queries
 * give lines of the same shape. It is also the output's lock, which the system lifts if the process dies.
 */
export class RunRecord {
  readonly #database: Sqlite.Database;
  readonly #output: string;
  readonly #recipe: string;
  /** For each job's name, the questions that the output already answers. Undefined stands for one that is not known. */
  readonly #earlier = new Map<string, (string | undefined)[]>();
  /** How often each line has come in the output, as two jobs may have the same answer. */
  readonly #repeats = new Map<string, number>();

  constructor(file: string, output: string, recipe: string) {
    this.#output = output;
    this.#recipe = recipe;
    try {
      this.#database = new Sqlite(file, { timeout: 0 });
      this.#database.exec(`
        PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF;
        BEGIN EXCLUSIVE;
        CREATE TABLE IF NOT EXISTS answers (line BLOB, recipe TEXT, name TEXT, question TEXT);
        CREATE INDEX IF NOT EXISTS by_line ON answers (line);
        COMMIT`);
    } catch (error) {
      throw explainFault(error, (error as NodeJS.ErrnoException).code === 'SQLITE_BUSY' ? output : file);
    }
  }

  /** Notes a line that the output has. One of which there is no record is taken to answer the job that it names. */
  noteEarlier(line: Buffer, nameInLine: string): void {
    const hash = fingerprintOf(line);
    const rows = sql<Answered>(this.#database, 'SELECT * FROM answers WHERE line = ? ORDER BY rowid').all(hash);
    const repeats = this.#repeats.get(hash.toString('hex')) ?? 0;
    if (rows.length > 1) this.#repeats.set(hash.toString('hex'), repeats + 1);
    const { recipe = this.#recipe, name = nameInLine, question } = rows[repeats] ?? ({} as Partial<Answered>);
    if (recipe !== this.#recipe) throw this.#refusal(`It was written by "${recipe}", and this is "${this.#recipe}"`);
    this.#earlier.set(name, [...(this.#earlier.get(name) ?? []), question]);
  }

  /** Whether the output answers this job. Each of its lines counts for one job. */
  takeAnswer(name: string, question: string): boolean {
    const questions = this.#earlier.get(name) ?? [];
    if (questions.length === 0) return false;
    const at = questions.findIndex((asked) => !asked || !question || asked === question);
    if (at < 0) throw this.#refusal(`It answers the job ${name} for another query or length`);
    questions.splice(at, 1);
    return true;
  }

  /** Call it before the line is written, so that no line is ever without its record. */
  add(line: string, name: string, question: string): void {
    sql(this.#database, 'INSERT INTO answers VALUES (?, ?, ?, ?)').run(
      fingerprintOf(line),
      this.#recipe,
      name,
      question,
    );
  }

  clear(): void {
    this.#database.exec('DELETE FROM answers');
  }

  close(): void {
    this.#database.close();
  }

  #refusal(cause: string): InputError {
    return new InputError(`${this.#output} cannot be resumed. ${cause}. Name another file.`);
  }
}
