import { structureByChains } from '../cohesion/main-theme.ts';
import { chooseFrom } from '../input-error.ts';
import type { Page } from '../page/types.ts';
import { structureByPerception } from '../perception/news.ts';
import { structureByModel } from './learned/method.ts';
import { loadStructureModel } from './learned/model.ts';
import { structureByRules } from './rules.ts';
import type { Structure } from './types.ts';

export interface StructureOptions {
  method?: string;
  /** The path of a model file to use in place of the one that ships. */
  model?: string;
}

export const DEFAULT_STRUCTURE_METHOD = 'learned';

export const STRUCTURE_METHODS: Record<string, (page: Page, options: StructureOptions) => Structure> = {
  learned: (page, { model }) => structureByModel(page, loadStructureModel(model)),
  rules: structureByRules,
  chains: structureByChains,
  perception: structureByPerception,
};

/** Finds a page's main content, headline, headings and hierarchy. */
export function findStructure(page: Page, options: StructureOptions = {}): Structure {
  return chooseFrom(STRUCTURE_METHODS, options.method ?? DEFAULT_STRUCTURE_METHOD, 'structure method')(page, options);
}
