import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import { seamModel } from '../../analysis/papers/segmentation/learned/model.ts';
import { flagOf, type ParameterName } from '../../analysis/papers/segmentation/parameters.ts';
import {
  parametersInUse,
  SEGMENTATION_METHODS,
  type SegmentOptions,
} from '../../analysis/papers/segmentation/segment.ts';
import { InputError } from '../../files/input-error.ts';
import { type ExperimentOptions, type Run, runExperiment } from '../../training/segments/experiment.ts';
import { createSegmentPool, listSegmentedPages } from '../../training/segments/labelled-pages.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning-options.ts';
import { warnAbout } from '../messages.ts';
import { wholeNumber } from '../option-values.ts';
import { PageAccess } from '../pages/page-access.ts';
import {
  addMethodOptions,
  checkParametersApply,
  type MethodFlags,
  namesIn,
  PARAMETER_NAMES,
  parseParameter,
  segmentOptionsOf,
} from '../segment/options.ts';

type ExperimentFlags = EvaluateOptions & MethodFlags & ExperimentOptions & { method?: string[]; sweep?: Sweeps };

/** More would take days on a set of any size, and is more likely a slip. */
const MAX_RUNS = 500;

export function defineSegments(command: Command): void {
  addEvaluateOptions(command)
    .option('--method <names>', 'the methods to compare (default: all)', (list, all: string[] = []) => [
      ...all,
      ...namesIn(list),
    ])
    .option('--sweep <name=values>', 'try a parameter at several values, as in pdoc=1..11; may be repeated', parseSweep)
    .option('--no-train', 'measure the learned model that ships, instead of cross-validating')
    .option('--workers <number>', 'pages worked on at once', wholeNumber(1, 256), availableParallelism());
  addMethodOptions(command).action(async (sets: string[], flags: ExperimentFlags) => {
    const runs = plannedRuns(flags);
    const access = new PageAccess(command);
    const pool = createSegmentPool(flags.workers);
    try {
      const pages = await listSegmentedPages(sets, (page) =>
        access.render(page, { scripts: flags.scripts, screenshot: true }),
      );
      await writeTables([await runExperiment(pages, runs, flags, pool, warnAbout)], flags);
    } finally {
      await Promise.all([pool.close(), access.close()]);
    }
  });
}

function plannedRuns(flags: ExperimentFlags): Run[] {
  const methods = [...new Set(flags.method?.length ? flags.method : Object.keys(SEGMENTATION_METHODS))];
  const uses = methods.map((method) => segmentOptionsOf(method, flags));
  checkParametersApply(
    PARAMETER_NAMES.filter((name) => name in flags || flags.sweep?.[name]),
    uses,
  );
  if (flags.model) seamModel(flags.model);
  // The paper shows min-vote at every n.
  const voters = flags.voting.length + (flags.voter?.length ?? 0);
  const votes = flags.votes ? undefined : Array.from({ length: voters }, (_, i) => i + 1);
  if (!voters && methods.includes('min-vote')) throw new InputError('Min-vote has no voters.');
  const runs = methods.flatMap((method, i) => runsOf(method, uses[i], { votes, ...flags.sweep }));
  if (runs.length > MAX_RUNS)
    throw new InputError(`The sweeps make ${runs.length} settings, and at most ${MAX_RUNS} are run.`);
  return runs;
}

export type Sweeps = Partial<Record<ParameterName, number[]>>;

/** Reads `pdoc=1..11` or `min-side=45,90`. */
function parseSweep(text: string, earlier: Sweeps = {}): Sweeps {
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
