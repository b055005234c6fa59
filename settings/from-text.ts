import { z } from 'zod';

const TRUTH = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

/**
 * Flags, the environment and the settings file all give text. This turns it into the type that the schema wants,
 * and leaves what it cannot turn for the schema to refuse.
 */
export function fromText(value: unknown, schema: z.core.$ZodType): unknown {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodOptional || schema instanceof z.ZodPrefault) {
    return fromText(value, schema.unwrap());
  }
  if (schema instanceof z.ZodPipe) return fromText(value, schema.in);
  if (schema instanceof z.ZodArray) {
    const separator = (schema.meta()?.separator as RegExp | undefined) ?? /[,\s]+/;
    const items = typeof value === 'string' ? value.trim().split(separator).filter(Boolean) : value;
    return Array.isArray(items) ? items.map((item) => fromText(item, schema.element)) : items;
  }
  if (typeof value !== 'string') return value;
  const word = value.trim().toLowerCase();
  if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : value;
  if (schema instanceof z.ZodBoolean) return TRUTH.get(word) ?? value;
  if (schema instanceof z.ZodEnum) return schema.options.find((name) => String(name).toLowerCase() === word) ?? value;
  return value;
}
