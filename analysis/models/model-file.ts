import { readFileSync, statSync } from 'node:fs';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { MAX_MODEL_BYTES } from './limits.ts';

const FORMAT = 'skimtree-model';
const VERSION = 1;

export interface ModelFile<Stored = unknown> {
  /** The task of `skimtree train` that made it. */
  kind: string;
  command: string;
  /** The sets that it learned from, and who is to be credited for them. */
  data: string[];
  credits: string[];
  model: Stored;
}

type StoredFile<Stored = unknown> = ModelFile<Stored> & { format: unknown; version: unknown };

/** A fault in a model's content. The loader adds the file, and the line on which the text `near` stands. */
export class ModelFault extends InputError {
  readonly near: string;

  constructor(cause: string, near: string = '"model"') {
    super(cause);
    this.near = near;
  }
}

function unwrap<Stored>(file: StoredFile<Stored>, kind: string): Stored {
  if (file?.format !== FORMAT) throw new ModelFault('this is not a model that `skimtree train` made', '"format"');
  if (file.version !== VERSION) {
    throw new ModelFault(`the format's version is ${file.version}, and this release reads ${VERSION}`, '"version"');
  }
  if (file.kind !== kind) {
    throw new ModelFault(`this is a "${file.kind}" model, and the method in use needs a "${kind}" model`, '"kind"');
  }
  if (typeof file.model !== 'object' || !file.model) throw new ModelFault('"model" is missing');
  return file.model;
}

function readModelText(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new InputError(`${path}: there is no such model file.`);
  if (found.size > MAX_MODEL_BYTES)
    throw new InputError(`${path}: a model may have ${MAX_MODEL_BYTES >> 20} MB at most.`);
  return new TextDecoder().decode(readFileSync(path));
}

function readModel<Stored, Ready>(path: string, kind: string, prepare: (stored: Stored) => Ready): Ready {
  const text = readModelText(path);
  try {
    return prepare(unwrap(JSON.parse(text), kind));
  } catch (error) {
    if (error instanceof SyntaxError) throw new InputError(`${path} is not valid JSON: ${error.message}.`);
    if (!(error instanceof ModelFault)) throw error;
    const line = text.slice(0, Math.max(0, text.indexOf(error.near))).split('\n').length;
    throw new InputError(`${path}, line ${line}: ${error.message}.`);
  }
}

/**
 * A function that gives a user's model, or without a path the shipped `models/KIND.json`. Each file is read when first
 * asked for, and once. `prepare` checks what is stored, throwing `ModelFault`, and makes it ready for use.
 */
export function modelLoader<Stored, Ready>(kind: string, prepare: (stored: Stored) => Ready): (path?: string) => Ready {
  const loaded = new Map<string | undefined, Ready>();
  return (path) => {
    if (!loaded.has(path)) loaded.set(path, readModel(path ?? packagePath('models', `${kind}.json`), kind, prepare));
    return loaded.get(path)!;
  };
}

/** JSON with a line for each field and each list of plain values, so that a fault's line says where to look. */
function inLines(value: unknown): string {
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return value.some((item) => typeof item === 'object')
      ? `[\n${value.map(inLines).join(',\n')}\n]`
      : JSON.stringify(value);
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{\n${fields.map(([name, field]) => `${JSON.stringify(name)}: ${inLines(field)}`).join(',\n')}\n}`;
}

/** The kind of the model in a file, or undefined if the file holds none. */
export function kindOfModel(path: string): string | undefined {
  try {
    const file = JSON.parse(readModelText(path)) as StoredFile;
    return file.format === FORMAT ? file.kind : undefined;
  } catch {
    return undefined;
  }
}

export function modelText(file: ModelFile): string {
  return `${inLines({ format: FORMAT, version: VERSION, ...file })}\n`;
}
