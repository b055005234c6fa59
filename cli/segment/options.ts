import { type Command, InvalidArgumentError } from 'commander';
import {
  checkParameter,
  flagOf,
  PARAMETERS,
  type ParameterName,
  type Parameters,
} from '../../analysis/papers/segmentation/parameters.ts';
import {
  DEFAULT_VOTING_METHODS,
  parametersInUse,
  type SegmentOptions,
} from '../../analysis/papers/segmentation/segment.ts';
import { InputError } from '../../files/input-error.ts';
import { collect } from '../option-values.ts';
import { addSettingOptions } from '../setting-options.ts';

export interface MethodFlags extends Partial<Parameters> {
  fit?: boolean;
  flatten: boolean;
  voting: string[];
  voter?: string[];
  model?: string;
  scripts: boolean;
}

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

export function namesIn(list: string): string[] {
  return list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((name) => name.toLowerCase());
}

export function parseParameter(name: ParameterName, text: string): number {
  try {
    return checkParameter(name, text.trim() ? Number(text) : NaN);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

export function addRenderingOptions(command: Command): Command {
  return addSettingOptions(command.option('--no-scripts', "do not run the pages' scripts"), ['allowHosts', 'chromium']);
}

/** The options of `MethodFlags`, which `segment` and `evaluate segments` share. */
export function addMethodOptions(command: Command): Command {
  addRenderingOptions(command)
    .optionsGroup('Methods:')
    .option('--fit', 'fit segments to DOM nodes (default: only for cormier)')
    .option('--no-fit', 'do not fit them')
    .option('--no-flatten', 'keep nested and overlapping segments')
    .option('--model <file>', 'learned: use a model from "skimtree train segments"')
    .option(
      '--voting <methods>',
      'min-vote: the methods that vote, or "none"',
      (list) => namesIn(list).filter((name) => name !== 'none'),
      DEFAULT_VOTING_METHODS,
    )
    .option(
      '--voter <file[#name]>',
      "min-vote: another program's Webis JSON, with {id} for the page's id; may be repeated",
      collect,
    );
  for (const name of PARAMETER_NAMES) {
    const { method, about, standard } = PARAMETERS[name];
    command.option(`--${flagOf(name)} <n>`, `${method}: ${about} (default: ${standard})`, (text) =>
      parseParameter(name, text),
    );
  }
  return command;
}

export function segmentOptionsOf(method: string, flags: MethodFlags): SegmentOptions {
  const given = PARAMETER_NAMES.filter((name) => flags[name] !== undefined);
  const parameters = Object.fromEntries(given.map((name) => [name, flags[name]]));
  return { method, parameters, fit: flags.fit, flat: flags.flatten, votingMethods: flags.voting, model: flags.model };
}

/** A parameter that no method reads would be ignored in silence. */
export function checkParametersApply(names: ParameterName[], uses: SegmentOptions[]): void {
  const inUse = uses.flatMap(parametersInUse);
  const idle = names.find((name) => !inUse.includes(name));
  if (!idle) return;
  const { method } = PARAMETERS[idle];
  throw new InputError(
    `${flagOf(idle)} has no effect here. It needs ${method === 'fitting' ? '--fit' : `--method ${method}`}.`,
  );
}
