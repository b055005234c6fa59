import type { Command } from 'commander';
import { evaluateRendering } from '../../training/structure/rendering.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning/options.ts';
import { PageAccess } from '../pages/page-access.ts';
import { addRenderingOptions } from '../segment/options.ts';

interface Options extends EvaluateOptions {
  scripts: boolean;
  train: boolean;
}

export function define(command: Command): void {
  addEvaluateOptions(command).option('--no-train', 'use the model that ships, instead of cross-validating');
  addRenderingOptions(command).action(async (sets: string[], options: Options) => {
    const access = new PageAccess(command);
    try {
      await access.renderer();
      const table = await evaluateRendering(sets, options, (page) => access.render(page, { scripts: options.scripts }));
      await writeTables([table], options);
    } finally {
      await access.close();
    }
  });
}
