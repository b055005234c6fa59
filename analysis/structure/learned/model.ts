import { modelLoader } from '../../models/model-file.ts';
import { BoostedTrees } from '../../models/trees/predict.ts';
import type { TreesJson } from '../../models/trees/types.ts';
import { CONTENT_FEATURES } from './content-features.ts';
import { CONTEXT_FEATURES } from './context-features.ts';
import { HEADING_FEATURES } from './heading-features.ts';
import { HEADLINE_FEATURES } from './headline-features.ts';
import { Lexicon, type LexiconJson } from './lexicon.ts';

export interface StructureModelJson {
  lexicon: LexiconJson;
  firstLook: TreesJson;
  secondLook: TreesJson;
  headings: TreesJson;
  headline: TreesJson;
}

export interface StructureModel {
  lexicon: Lexicon;
  firstLook: BoostedTrees;
  secondLook: BoostedTrees;
  headings: BoostedTrees;
  headline: BoostedTrees;
}

export function prepareStructureModel(json: StructureModelJson): StructureModel {
  return {
    lexicon: new Lexicon(json.lexicon),
    firstLook: new BoostedTrees(json.firstLook, CONTENT_FEATURES.names),
    secondLook: new BoostedTrees(json.secondLook, CONTEXT_FEATURES.names),
    headings: new BoostedTrees(json.headings, HEADING_FEATURES.names),
    headline: new BoostedTrees(json.headline, HEADLINE_FEATURES.names),
  };
}

export const loadStructureModel = modelLoader('structure', prepareStructureModel);
