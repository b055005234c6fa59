import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { collectExamples, listSegmentedPages, createSegmentPool } from '../../training/segments/labelled-pages.ts';
import { trainSeamModel } from '../../training/segments/train.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';
import { PageAccess } from '../pages/page-access.ts';
import { addRenderingOptions } from '../segment/options.ts';

export function define(command: Command): void {
  addRenderingOptions(addTrainOptions(command)).action(
    async (sets: string[], { seed, scripts }: TrainOptions & { scripts: boolean }) => {
      const workers = availableParallelism();
      const access = new PageAccess(command);
      const pool = createSegmentPool(workers);
      try {
        const pages = await listSegmentedPages(sets, (page) => access.render(page, { scripts }));
        await saveModel(command, trainSeamModel(await collectExamples(pages, pool, workers), seed));
      } finally {
        await Promise.all([pool.close(), access.close()]);
      }
    },
  );
}
