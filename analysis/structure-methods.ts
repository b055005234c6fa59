import { createRequire } from 'node:module';
import { chooseFrom } from '../files/input-error.ts';
import { packagePath } from '../files/package-path.ts';
import { structureByPerception } from './papers/perception/news.ts';
import type { Page } from './read/types.ts';
import { structureByModel } from './structure/learned/method.ts';
import { loadStructureModel } from './structure/learned/model.ts';
import { structureByRules } from './structure/rules.ts';
import type { Structure } from './structure/types.ts';

export interface StructureOptions {
  method?: string;
  /** The path of a model file to use in place of the one that ships. */
  model?: string;
}

export const DEFAULT_STRUCTURE_METHOD = 'learned';

type Method = (page: Page, options: StructureOptions) => Structure;

const require = createRequire(import.meta.url);

/** A method whose code is loaded when it is first used, so that the default does not wait for it. */
function onDemand(module: string, name: string): Method {
  return (page, options) =>
    (require(packagePath('dist/analysis', module)) as Record<string, Method>)[name](page, options);
}

export const STRUCTURE_METHODS: Record<string, Method> = {
  learned: (page, { model }) => structureByModel(page, loadStructureModel(model)),
  rules: structureByRules,
  paper: onDemand('papers/sections/method.js', 'structureByPaper'),
  chains: onDemand('papers/chains/main-theme.js', 'structureByChains'),
  perception: structureByPerception,
};

/** Finds a page's main content, headline, headings and hierarchy. */
export function findStructure(page: Page, options: StructureOptions = {}): Structure {
  return chooseFrom(STRUCTURE_METHODS, options.method ?? DEFAULT_STRUCTURE_METHOD, 'structure method')(page, options);
}
