import { readFileSync } from 'node:fs';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { parseYaml } from '../../files/yaml.ts';

/** Phrases by their names. A name in braces, such as {count}, is a gap to fill. */
export type Wording = Record<string, string>;

/** Gives a phrase as a study's participants are to read it. */
export type Say = (name: string, gaps?: Record<string, string | number>) => string;

export const LANGUAGES = ['en', 'de'];

const GAP = /\{(\w+)\}/g;
const loaded = new Map<string, Wording>();

const baseOf = (language = 'en'): string => language.split('-')[0];

export function isShipped(language?: string): boolean {
  return LANGUAGES.includes(baseOf(language));
}

/** The file of our own phrases in a language, or else in English. */
export function shippedFile(language?: string): string {
  return packagePath('views/study/wording', `${isShipped(language) ? baseOf(language) : 'en'}.yaml`);
}

function shipped(language?: string): Wording {
  const file = shippedFile(language);
  if (!loaded.has(file)) loaded.set(file, parseYaml(readFileSync(file, 'utf8'), file).document.toJS());
  return loaded.get(file)!;
}

/** What is wrong with a researcher's phrases, as a name and the rest of a sentence about it. */
export function* wordingFaults(wording: Record<string, unknown>): Generator<[string, string]> {
  const ours = shipped();
  for (const [name, phrase] of Object.entries(wording)) {
    if (!Object.hasOwn(ours, name)) yield [name, 'is not a phrase. `skimtree study wording` lists them'];
    else if (typeof phrase !== 'string' || !phrase.trim())
      yield [name, 'must be text. Put it in quotes if it starts with {'];
    else {
      const unknown = phrase.match(GAP)?.find((gap) => !ours[name].includes(gap));
      if (unknown) yield [name, `has the gap ${unknown}, which nothing fills. Ours is "${ours[name]}"`];
    }
  }
}

export function parseWording(source: string, fileName: string): Wording {
  const { document, placeOf } = parseYaml(source, fileName);
  const wording: unknown = document.toJS();
  if (!wording || typeof wording !== 'object' || Array.isArray(wording)) {
    throw new InputError(`${fileName} must have a line such as "agree: I agree" for each phrase that it replaces.`);
  }
  const faults = [...wordingFaults(wording as Wording)].map(([name, message]) => {
    const { range } = Object(document.get(name, true)) as { range?: number[] };
    return `${placeOf(range?.[0] ?? 0)}: ${name} ${message}.`;
  });
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return wording as Wording;
}

/** The phrases of a frozen study, whose file of wording has been read into its definition. */
export function sayerOf({ language, wording }: { language?: string; wording?: string | Wording }): Say {
  return (name, gaps = {}) => {
    const phrase = (typeof wording === 'object' && wording[name]) || shipped(language)[name];
    return phrase.replaceAll(GAP, (gap, key: string) => String(gaps[key] ?? gap));
  };
}
