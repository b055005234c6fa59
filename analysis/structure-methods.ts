import { chooseFrom, InputError } from '../files/input-error.ts';
import type { Page } from './read/types.ts';
import type { Structure, StructureMethod } from './structure/types.ts';

export interface StructureOptions {
  /** The name of a structure method. */
  structure?: string;
  /** The path of a model file to use in place of the one that ships. */
  model?: string;
}

interface MethodRow {
  /** Each method's code is loaded when it is first used, so that none waits for the others. */
  load(): Promise<(page: Page, model?: string) => Structure>;
  takesModel?: true;
  /** It reads boxes, which only a rendered page has. */
  needsRendering?: true;
}

export const DEFAULT_STRUCTURE_METHOD = 'learned';

export const STRUCTURE_METHODS: Readonly<Record<string, MethodRow>> = {
  learned: { load: async () => (await import('./structure/learned/method.ts')).findStructure, takesModel: true },
  rules: { load: async () => (await import('./structure/rules.ts')).structureByRules },
  paper: { load: async () => (await import('./papers/sections/method.ts')).structureByPaper, takesModel: true },
  chains: { load: async () => (await import('./papers/chains/main-theme.ts')).structureByChains },
  perception: {
    load: async () => (await import('./papers/perception/news.ts')).structureByPerception,
    needsRendering: true,
  },
};

/** Kept, as each `import()` resolves its path anew. */
const loaded = new Map<MethodRow, ReturnType<MethodRow['load']>>();

/** The function that finds a page's main content, headline, headings and hierarchy by a method. */
export async function loadStructureMethod({ structure, model }: StructureOptions): Promise<StructureMethod> {
  const row = chooseStructureMethod({ structure });
  if (!loaded.has(row)) loaded.set(row, row.load());
  const method = await loaded.get(row)!;
  return (page) => method(page, model);
}

/** A method's row. Throws for an unknown name, and for a model that the method would pass over without a word. */
export function chooseStructureMethod({ structure = DEFAULT_STRUCTURE_METHOD, model }: StructureOptions): MethodRow {
  const row = chooseFrom(STRUCTURE_METHODS, structure, 'structure method');
  if (model && !row.takesModel) {
    throw new InputError(`The structure method "${structure}" takes no model. Leave the model out.`);
  }
  return row;
}
