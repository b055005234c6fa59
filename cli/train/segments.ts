import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { trainSeamModel } from '../../training/segments/train.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';
import { PageAccess } from '../pages/page-access.ts';
import { collectExamples, listSegmentedPages } from '../segment/labelled-pages.ts';
import { addRenderingOptions } from '../segment/options.ts';
import { createSegmentPool } from '../segment/pool.ts';

export function define(command: Command): void {
  addRenderingOptions(addTrainOptions(command)).action(
    async (sets: string[], { seed, scripts }: TrainOptions & { scripts: boolean }) => {
      const workers = availableParallelism();
      const access = new PageAccess(command);
      const pool = createSegmentPool(workers);
      try {
        const pages = await listSegmentedPages(sets, access, { scripts });
        await saveModel(command, trainSeamModel(await collectExamples(pages, pool, workers), seed));
      } finally {
        await Promise.all([pool.close(), access.close()]);
      }
    },
  );
}
