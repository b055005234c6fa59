import { ModelFault, modelLoader } from '../../models/model-file.ts';
import { BoostedTrees } from '../../models/trees/predict.ts';
import type { TreesJson } from '../../models/trees/types.ts';
import { FEATURES } from './feature-names.ts';
import type { RarityLevels } from './rarity.ts';

export interface StoredSummaryModel {
  /** They give the share of a passage that is evidence for the query. */
  trees: TreesJson;
  rarity: RarityLevels;
}

export interface SummaryModel {
  trees: BoostedTrees;
  rarity: RarityLevels;
}

export function readySummaryModel({ trees, rarity }: StoredSummaryModel): SummaryModel {
  if (!Array.isArray(rarity) || rarity.some((level) => typeof level !== 'string')) {
    throw new ModelFault('"rarity" must be a list of texts', '"rarity"');
  }
  return { trees: new BoostedTrees(trees, FEATURES), rarity };
}

export const loadSummaryModel: (path?: string) => SummaryModel = modelLoader('summary', readySummaryModel);
