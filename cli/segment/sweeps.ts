import { InvalidArgumentError } from 'commander';
import { flagOf, type ParameterName } from '../../analysis/papers/segmentation/parameters.ts';
import { parametersInUse, type SegmentOptions } from '../../analysis/papers/segmentation/segment.ts';
import type { Run } from '../../training/segments/experiment.ts';
import { PARAMETER_NAMES, parseParameter } from './options.ts';

export type Sweeps = Partial<Record<ParameterName, number[]>>;

/** Reads `pdoc=1..11` or `min-side=45,90`. */
export function parseSweep(text: string, earlier: Sweeps = {}): Sweeps {
  const [flag, list] = text.split('=', 2).map((part) => part.trim());
  const name = PARAMETER_NAMES.find((candidate) => flagOf(candidate) === flag.toLowerCase());
  if (!name || !list) {
    throw new InvalidArgumentError(
      `Give NAME=A,B,C or NAME=FROM..TO, with a name from: ${PARAMETER_NAMES.map(flagOf).join(', ')}.`,
    );
  }
  const values = list.split(',').flatMap((part) => {
    const [from, to = from] = part.split('..').map((end) => parseParameter(name, end));
    if (to < from || !Number.isInteger(to - from)) throw new InvalidArgumentError('A range goes up in steps of 1.');
    return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  });
  return { ...earlier, [name]: [...new Set([...(earlier[name] ?? []), ...values])] };
}

/** A method at every combination of the swept parameters that it reads. */
export function runsOf(method: string, options: SegmentOptions, sweeps: Sweeps): Run[] {
  let runs: Run[] = [{ method, label: method, options }];
  for (const name of parametersInUse(options)) {
    const values = sweeps[name];
    if (!values) continue;
    runs = runs.flatMap((run) =>
      values.map((value) => ({
        method,
        label: `${run.label} ${flagOf(name)}=${value}`,
        options: { ...run.options, parameters: { ...run.options.parameters, [name]: value } },
      })),
    );
  }
  return runs;
}
