import { z } from 'zod';
import { InputError } from '../../files/input-error.ts';
import { MAX_REPLY_RESULTS, MAX_REPLY_TOKENS, MIN_REPLY_TOKENS } from '../limits.ts';
import { TIME_RANGES } from '../types.ts';

export const DEFAULT_RESULTS = 10;
export const DEFAULT_SEARCH_TOKENS = 2000;
export const DEFAULT_READ_TOKENS = 4000;

/** Models and addresses often give an argument that they do not mean to use as null or as ''. */
function optional<T extends z.ZodType>(schema: T, about: string): z.ZodOptional<z.ZodType<z.output<T> | undefined>> {
  const unset = (value: unknown): unknown => (value === null || value === '' ? undefined : value);
  return z.preprocess(unset, schema.optional()).optional().describe(about);
}

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `give a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

const words = z.string({ error: 'give it as text' }).trim();
const tokens = wholeNumber(MIN_REPLY_TOKENS, MAX_REPLY_TOKENS);

/** The names are the same in MCP, over HTTP and in the library. A model reads the descriptions. */
export const searchArguments = z.object({
  query: words.min(1, 'give something to search for').describe('Keywords or a question.'),
  collection: optional(words, 'A collection to search in place of the web, or * for all collections.'),
  limit: optional(wholeNumber(1, MAX_REPLY_RESULTS), `The most results. Default ${DEFAULT_RESULTS}.`),
  max_tokens: optional(tokens, `The budget for the whole reply. Default ${DEFAULT_SEARCH_TOKENS}.`),
  language: optional(
    // Clients get the pattern in a JSON Schema, which has no flag to ignore case.
    words.regex(/^[a-zA-Z]{2,3}(-[a-zA-Z\d]{2,8}){0,3}$/, 'give a code such as de or pt-BR'),
    'Only pages in this language, such as de or pt-BR.',
  ),
  time_range: optional(z.enum(TIME_RANGES, `choose from ${TIME_RANGES.join(', ')}`), 'Only recent pages.'),
});

export const readArguments = z.object({
  url: words.min(1, 'give the address of a page').describe('An address that search gave.'),
  section: optional(words, 'A heading, a #anchor, or an @range from an earlier reply.'),
  query: optional(words, 'Gives only the passages that best answer this.'),
  max_tokens: optional(tokens, `The budget for the reply. Default ${DEFAULT_READ_TOKENS}.`),
});

export type SearchArguments = z.output<typeof searchArguments>;
export type ReadArguments = z.output<typeof readArguments>;

export function parseArguments<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given ?? {});
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `"${path.join('.') || 'arguments'}": ${message}.`);
  throw new InputError([...new Set(faults)].join(' '));
}
