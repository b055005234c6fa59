import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../files/package-path.ts';

export const PROGRAM = packagePath('dist/cli/main.js');

const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
  /** What it wrote to standard error. */
  errors: string;
}

interface Conditions {
  heapMb?: number;
  seconds?: number;
  /** Status 1 is no failure. */
  mayRefuse?: boolean;
}

/** Runs a command of Skimtree's to its end. */
export function usageOf(args: string[], { heapMb, seconds: mostSeconds = 0, mayRefuse }: Conditions = {}): Usage {
  const node = ['--import', REPORT_USAGE, ...(heapMb ? [`--max-old-space-size=${heapMb}`] : [])];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, [...node, PROGRAM, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    timeout: 1000 * mostSeconds,
  });
  const seconds = (performance.now() - start) / 1000;
  const [, , errors, report] = output as string[];
  if (status !== 0 && !(mayRefuse && status === 1)) throw new Error(`${args.join(' ')} failed: ${errors}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(report) as NodeJS.ResourceUsage;
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024, errors };
}

/** The best of several rounds, each of which runs every command, so that a busy moment spoils no single one. */
export function bestSeconds(rounds: number, commands: string[][]): number[] {
  const best = commands.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    commands.forEach((args, i) => {
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
      if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
      best[i] = Math.min(best[i], (performance.now() - start) / 1000);
    });
  }
  return best;
}

/** An empty folder that is removed when the suite's process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'skimtree-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** One line of the benchmark's table. The peer is timed in the same run, so the ratio holds on a busy machine. */
export interface Row {
  work: string;
  result: string;
  peer?: string;
  ratio?: string;
}
