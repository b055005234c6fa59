import type { Database, Statement } from 'better-sqlite3';

const prepared = new WeakMap<Database, Map<string, Statement>>();

/** A statement that is compiled once for each connection. Not for `iterate`, which keeps its statement busy. */
export function sql<Row = unknown>(db: Database, source: string): Statement<unknown[], Row> {
  let statements = prepared.get(db);
  if (!statements) prepared.set(db, (statements = new Map()));
  let statement = statements.get(source);
  if (!statement) statements.set(source, (statement = db.prepare(source)));
  return statement as Statement<unknown[], Row>;
}

/** Inserts a row whose keys are the table's columns. */
export function insert(db: Database, table: string, row: object, onConflict: 'ABORT' | 'REPLACE' = 'ABORT'): number {
  const columns = Object.keys(row);
  const values = columns.map((column) => `@${column}`);
  const source = `INSERT OR ${onConflict} INTO ${table} (${columns.join()}) VALUES (${values.join()})`;
  return Number(sql(db, source).run(row).lastInsertRowid);
}
