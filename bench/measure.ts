import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../analysis/package-path.ts';

export const PROGRAM = packagePath('dist/cli/main.js');

const REPORT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log('\\n' + JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** Runs a command of Skimtree's to its end. */
export function usageOf(args: string[]): Usage {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_USAGE, PROGRAM, ...args], {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stdout.trim().split('\n').at(-1)!) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024 };
}

/** An empty folder that is removed when the suite's process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'skimtree-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
