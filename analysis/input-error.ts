/** A fault in what a user gave us. Its message names the cause and is shown as it is, without a stack. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The row of a table of methods that a user named. */
export function chooseFrom<T>(table: Readonly<Record<string, T>>, name: string, what: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  throw new InputError(`There is no ${what} "${name}". Choose from: ${Object.keys(table).join(', ')}.`);
}
