import { type Document, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import { InputError } from '../../files/input-error.ts';
import { parseYaml } from '../../files/yaml.ts';
import { PAPER_CONDITIONS } from './presets.ts';
import { brokenRules, type Mistake, type Path } from './rules.ts';
import { type StudyDefinition, studyFileSchema } from './schema.ts';

export interface ParsedStudy {
  definition: StudyDefinition;
  source: string;
  /** An error at a setting's line, for what turns out to be wrong only when the setting is used. */
  fault(path: Path, message: string): InputError;
}

/** The offset of a setting or, if it is missing, of the nearest thing that should hold it. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    const start = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}

const SHAPES: Record<string, string> = {
  array: 'a list',
  object: 'a group of settings',
  record: 'a group of settings',
  string: 'text',
};

function describeIssue(issue: z.core.$ZodIssue, outer: Path): Mistake[] {
  const path = [...outer, ...issue.path] as Path;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: `is not a setting. ${suggest(key, path)}` }));
  }
  if (issue.input === undefined && path.length > 0) return [{ path, message: 'is missing' }];
  if (issue.code === 'invalid_union') {
    // Each union is of text and a list or group, and only the faults of the form that was written help.
    const written = issue.errors[typeof issue.input === 'object' ? 1 : 0];
    return written.flatMap((inner) => describeIssue(inner, path));
  }
  if (issue.code === 'invalid_value') {
    const words = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(issue.values.map(String));
    return [{ path, message: `must be ${words}, not ${JSON.stringify(issue.input)}` }];
  }
  if (issue.code === 'invalid_type' && issue.expected in SHAPES) {
    return [{ path, message: `must be ${SHAPES[issue.expected]}` }];
  }
  if (issue.code === 'too_small' && issue.origin === 'array') {
    return [{ path, message: `needs at least ${issue.minimum} in its list` }];
  }
  if (issue.code === 'too_big' && issue.origin === 'array') {
    return [{ path, message: `may have at most ${issue.maximum} in its list` }];
  }
  return [{ path, message: issue.message }];
}

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  items?: SchemaNode;
  anyOf?: SchemaNode[];
}

function suggest(key: string, parent: Path): string {
  let node = studyFileSchema.toJSONSchema() as SchemaNode | undefined;
  for (const step of parent)
    node = typeof step === 'number' ? (node?.anyOf?.[1] ?? node)?.items : node?.properties?.[step];
  const known = Object.keys(node?.properties ?? {});
  const essence = (name: string): string => name.toLowerCase().replaceAll(/[\s_-]|s$/g, '');
  const meant = known.find((name) => essence(name) === essence(key));
  return meant ? `Did you mean ${meant}?` : `Choose from: ${known.join(', ')}`;
}

function nameOf(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step + 1}]` : `.${step}`));
  return steps.join('').slice(1) || 'the file';
}

function readValues(document: Document, fileName: string): unknown {
  try {
    // A setting with nothing after its colon counts as left out.
    return document.toJS({ reviver: (key, value) => (value === '' || value === null ? undefined : value) });
  } catch (error) {
    throw new InputError(`${fileName}: ${(error as Error).message}`);
  }
}

/** Checks a study file, and reports all its mistakes at once, each with its line. */
export function parseStudy(source: string, fileName: string): ParsedStudy {
  const { document, placeOf } = parseYaml(source, fileName);
  const report = (mistakes: Mistake[]): InputError =>
    new InputError(
      mistakes
        .map((mistake) => ({ ...mistake, offset: offsetOf(document, mistake.path) }))
        .sort((a, b) => a.offset - b.offset)
        .map(({ path, message, offset }) => `${placeOf(offset)}: ${nameOf(path)} ${message.replace(/(?<![.?])$/, '.')}`)
        .join('\n'),
    );

  const result = studyFileSchema.safeParse(readValues(document, fileName), { reportInput: true });
  if (!result.success) throw report(result.error.issues.flatMap((issue) => describeIssue(issue, [])));
  const { conditions, exclude, attentionChecks, gold } = result.data;
  const failedChecks = exclude.failedChecks ?? ((gold?.each ?? attentionChecks) === 1 ? 1 : 2);
  const definition = {
    ...result.data,
    conditions: conditions === 'paper' ? PAPER_CONDITIONS : conditions,
    exclude: { failedChecks, medianMsUnder: exclude.medianMsUnder },
  };
  const mistakes = [...brokenRules(definition)];
  if (mistakes.length > 0) throw report(mistakes);
  return { definition, source, fault: (path, message) => report([{ path, message }]) };
}
