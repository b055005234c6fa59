import { z } from 'zod';

// Every scalar of a study file reaches this schema as the text that was typed (see parse.ts), so that the topic `051`,
// the version `1.10` and the code `1E5` stay as they are. Numbers and switches are converted here.
export const text = z.string().trim().min(1, 'must not be empty');
export const name = text.regex(
  /^[A-Za-z][\w-]{0,59}$/,
  'must start with a letter and hold only letters, digits, - and _',
);
export const path = text.describe('A path, from the folder of the study file.');

export function count(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodPreprocess<z.ZodInt> {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  const error = `must be a whole number, ${range}`;
  const convert = (value: unknown): unknown => (typeof value === 'string' && /^-?\d+$/.test(value) ? +value : value);
  return z.preprocess(convert, z.int(error).min(least, error).max(most, error));
}

const SWITCHES: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };
export const flag = z.preprocess(
  (value) => SWITCHES[String(value).toLowerCase()] ?? value,
  z.boolean('must be true or false'),
);

/** One of a few words, in any letter case. */
export function choice<const Words extends readonly [string, ...string[]]>(
  words: Words,
): z.ZodPreprocess<z.ZodEnum<z.util.ToEnum<Words[number]>>> {
  const spell = (value: string): string => value.toLowerCase().replace('judgement', 'judgment');
  return z.preprocess((value) => (typeof value === 'string' ? spell(value) : value), z.enum(words));
}
