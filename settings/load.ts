import { z } from 'zod';
import { InputError } from '../files/input-error.ts';
import { type Settings, settingsSchema, type SettingValues } from './schema.ts';
import { providerKey } from './search.ts';

export interface GivenSetting {
  /** In any spelling: `allowHosts`, `allow-hosts` or `ALLOW_HOSTS`. */
  name: string;
  value: unknown;
  /** Where it was given, for messages. */
  place: string;
}

const PREFIX = 'SKIMTREE_';
const FILE_VARIABLE = `${PREFIX}SETTINGS`;

// Flags are singular where settings are plural, and people write either.
const spellingOf = (name: string): string => name.toLowerCase().replace(/[-_ ]|s$/g, '');
const SCHEMAS: Record<string, z.ZodType | undefined> = settingsSchema.shape;
const NAMES = new Map(Object.keys(SCHEMAS).map((name) => [spellingOf(name), name]));

/** The setting that a name stands for, in whichever spelling. */
function settingNamed(name: string): string | undefined {
  const provider = /^(\w+)key$/.exec(spellingOf(name))?.[1];
  return provider ? `${provider}Key` : NAMES.get(spellingOf(name));
}

/** Settings from a program's own values, with the defaults for the rest. */
export function parseSettings(values: SettingValues = {}): Settings {
  return settle(Object.entries(values).map(([name, value]) => ({ name, value, place: 'Settings' })));
}

/** A flag wins over the environment, and the environment over the file. */
export async function loadSettings(flags: GivenSetting[], file?: string, env = process.env): Promise<Settings> {
  const path = file ?? env[FILE_VARIABLE];
  const inFile = path ? await (await import('./file.ts')).readSettingsFile(path) : [];
  return settle([...inFile, ...fromEnvironment(env), ...flags]);
}

function fromEnvironment(env: NodeJS.ProcessEnv): GivenSetting[] {
  const given: GivenSetting[] = [];
  for (const [variable, value] of Object.entries(env)) {
    if (!variable.startsWith(PREFIX) || variable === FILE_VARIABLE) continue;
    const name = variable.slice(PREFIX.length);
    if (settingNamed(name)) given.push({ name, value, place: variable });
    // Not an error, because container platforms add variables that start with a service's name.
    else console.error(`skimtree: ${variable} is not a setting, and is ignored.`);
  }
  return given;
}

function settle(given: GivenSetting[]): Settings {
  const values: Record<string, unknown> = {};
  const places = new Map<PropertyKey, string>();
  for (const { name: spelling, value, place } of given) {
    const name = settingNamed(spelling);
    if (!name) throw new InputError(`${place}: there is no setting "${spelling}". docs/settings.md lists them.`);
    // A variable that was meant to hold the password must not leave the server open.
    if (name === 'password' && value === '')
      throw new InputError(`${place}: the password is empty. Give one, or leave the setting out.`);
    if (value === '' || value === undefined) continue;
    values[name] = fromText(value, SCHEMAS[name] ?? providerKey);
    places.set(name, place);
  }
  const parsed = settingsSchema.catchall(providerKey).safeParse(values, { error: plainMessage });
  if (parsed.success) return parsed.data;
  // A value is never repeated, as it may be a key.
  const faults = parsed.error.issues.map(({ path: [name], message }) => {
    const place = places.get(name);
    // A flag such as `--port` names its setting already.
    return /^--(?!set\b)/.test(place ?? '') ? `${place}: ${message}` : `${place}: ${String(name)}: ${message}`;
  });
  throw new InputError(faults.join('\n'));
}

const TYPE_NAMES: Record<string, string> = {
  number: 'a number, in digits alone',
  int: 'a whole number',
  boolean: 'true or false',
  string: 'one value',
  array: 'a list',
};

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = issue.origin === 'string' ? ' characters' : '';
  if (issue.code === 'invalid_type') return `give ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  if (issue.code === 'too_small') return `give ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${unit}`;
  if (issue.code === 'too_big') return `give ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}${unit}`;
  if (issue.code === 'invalid_value') return `choose from ${issue.values.join(', ')}`;
  return undefined;
}

const TRUTH = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

/**
 * Flags, the environment and the settings file all give text. This turns it into the type that the schema wants,
 * and leaves what it cannot turn for the schema to refuse.
 */
function fromText(value: unknown, schema: z.core.$ZodType): unknown {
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
