import type { Request } from 'express';
import { InputError } from '../files/input-error.ts';

const NO = ['0', 'false', 'no', 'off'];
const YES = ['1', 'true', 'yes', 'on'];

/** A request's parameters, from its body or else its address. One that is absent reads as ''. */
export class Parameters {
  readonly #values: Record<string, unknown>;

  constructor({ query, body }: Pick<Request, 'query' | 'body'>) {
    this.#values = { ...query, ...body };
  }

  /** Each value of a repeated parameter. */
  all(name: string): string[] {
    const values = [this.#values[name] ?? []].flat();
    if (values.some((value) => typeof value === 'object')) throw new InputError(`Give "${name}" as text.`);
    return values.map((value) => Buffer.from(String(value)).toString().trim());
  }

  text(name: string): string {
    return this.all(name).at(-1) ?? '';
  }

  /** The items of a parameter that is repeated or has commas. */
  list(name: string): string[] {
    return this.all(name).flatMap((value) => value.split(/\s*,\s*/).filter(Boolean));
  }

  wholeNumber(name: string, least: number, most: number): number | undefined {
    const text = this.text(name);
    if (text === '') return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InputError(`Give "${name}" as a whole number from ${least} to ${most}.`);
  }

  flag(name: string): boolean | undefined {
    const text = this.choice(name, [...NO, ...YES]);
    return text === undefined ? undefined : YES.includes(text);
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.text(name).toLowerCase();
    // Clients in Python send an unset choice as "None".
    if (text === '' || text === 'none') return undefined;
    if (choices.includes(text as T)) return text as T;
    throw new InputError(`Give "${name}" as one of: ${choices.join(', ')}.`);
  }
}
