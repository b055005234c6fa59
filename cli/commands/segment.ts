import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { seamModel } from '../../analysis/papers/segmentation/learned/model.ts';
import { MAX_SEGMENTING_MS } from '../../analysis/papers/segmentation/limits.ts';
import {
  DEFAULT_SEGMENTATION_METHOD,
  methodsInUse,
  needsScreenshot,
  SEGMENTATION_METHODS,
} from '../../analysis/papers/segmentation/segment.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { isWebisFolder } from '../../analysis/read/snapshot/webis-layout.ts';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { Pool } from '../../workers/pool.ts';
import { printable } from '../messages.ts';
import type { Job } from '../pages/jobs.ts';
import { PageAccess } from '../pages/page-access.ts';
import { addJobOptions, isSinglePage, type JobOptions, runJobs, writesJson } from '../pages/run-jobs.ts';
import {
  addMethodOptions,
  checkParametersApply,
  type MethodFlags,
  PARAMETER_NAMES,
  segmentOptionsOf,
} from '../segment/options.ts';

interface Flags extends JobOptions, MethodFlags {
  method: string;
  webis?: boolean;
  draw?: string;
  screenshot?: string;
}

function picturePath(...endings: string[]): (path: string) => string {
  return (path) => {
    if (!endings.some((ending) => path.toLowerCase().endsWith(ending))) {
      throw new InvalidArgumentError(`Give a name that ends in ${endings.join(' or ')}.`);
    }
    if (!existsSync(dirname(path.split('{id}')[0] + '_'))) throw new InvalidArgumentError('Its folder does not exist.');
    return path;
  };
}

export function define(command: Command): void {
  addJobOptions(command)
    .option('--method <name>', Object.keys(SEGMENTATION_METHODS).join(', '), DEFAULT_SEGMENTATION_METHOD)
    .addOption(new Option('--webis', 'write one line of Webis JSON a page').implies({ json: true }))
    .option('--draw <file>', 'draw the segments over the screenshot, as .png or .svg', picturePath('.png', '.svg'))
    .option('--screenshot <file>', 'save the plain screenshot, as .png', picturePath('.png'));
  addMethodOptions(command).action((_sources, flags: Flags) => run(command, flags));
}

async function run(command: Command, flags: Flags): Promise<void> {
  const single = isSinglePage(command);
  const { method, draw, screenshot, scripts, voter: voters = [] } = flags;
  const options = { ...segmentOptionsOf(method, flags), method };
  checkParametersApply(
    PARAMETER_NAMES.filter((name) => name in flags),
    [options],
  );
  if (voters.length && method !== 'min-vote') throw new InputError('--voter needs --method min-vote.');
  if (methodsInUse(options).includes('learned')) seamModel(flags.model);
  else if (flags.model) throw new InputError('--model needs --method learned.');

  if (!single && [draw, screenshot].some((path) => path && !path.includes('{id}'))) {
    throw new InputError("Several pages need a picture each: put {id} in the picture's name.");
  }
  const view = flags.webis ? 'webis' : writesJson(flags) ? 'json' : 'text';
  const pictured = Boolean(draw || screenshot || voters.length) || needsScreenshot(options);
  const access = new PageAccess(command);
  const pool = new Pool<typeof import('../segment/tasks.ts')>({
    module: packagePath('dist/cli/segment/tasks.js'),
    threads: single ? 1 : flags.workers,
    timeoutMs: MAX_SEGMENTING_MS,
    maxWaiting: Infinity,
  });
  pool.warm();

  async function snapshotOf(job: Job): Promise<Snapshot> {
    if (isWebisFolder(job.source))
      return (await import('../../analysis/read/snapshot/webis-folder.ts')).readWebisFolder(job.source);
    const snapshot = await access.render(await access.load(job), { scripts, screenshot: pictured });
    if (!snapshot) throw new InputError('Only HTML can be segmented, and this is another kind of file.');
    return snapshot;
  }

  try {
    await runJobs(command, flags.webis ? 'segmentations' : 'nodes', async (job) => {
      const { id } = job;
      const text = await pool.run('segment', {
        id,
        snapshot: await snapshotOf(job),
        options,
        view,
        voters,
        draw,
        screenshot,
      });
      return single || view !== 'text' ? text : `==> ${printable(String(id))} <==\n${text}\n`;
    });
  } finally {
    await Promise.all([pool.close(), access.close()]);
  }
}
