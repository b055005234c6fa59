/** A fault in what a user gave us. Its message names the cause and is shown as it is, without a stack. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The row of a table of methods that a user named. */
export function chooseFrom<T>(table: Readonly<Record<string, T>>, name: string, what: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  throw new InputError(`There is no ${what} "${name}". Choose from: ${Object.keys(table).join(', ')}.`);
}

/** A refusal with its own status. Any other `InputError` is answered with 400. */
export class HttpError extends InputError {
  override readonly name: string = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Logs where a bug is. The error's message is left out, as it may quote a query, an address or a key. */
export function logBug(error: unknown): void {
  const frames = error instanceof Error ? (error.stack ?? '').replace(error.message, '').match(/^ +at .*/gm) : [];
  const { name = 'error', code = '' } = Object(error) as NodeJS.ErrnoException;
  console.error([`skimtree: unexpected ${name} ${code}`.trim(), ...(frames ?? [])].join('\n'));
}
