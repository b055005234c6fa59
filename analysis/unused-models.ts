import { InputError } from '../files/input-error.ts';

const METHODS_WITHOUT_MODEL = new Set(['rules', 'chains', 'perception']);

interface MethodsAndModels {
  structure?: string;
  model?: string;
  method?: string;
  summaryModel?: string;
}

/** Throws for a model that its method would pass over without a word. */
export function refuseUnusedModels({ structure = '', model, method = 'tree', summaryModel }: MethodsAndModels): void {
  if (model && METHODS_WITHOUT_MODEL.has(structure)) {
    throw new InputError(`The structure method "${structure}" takes no model. Leave the model out.`);
  }
  if (summaryModel && method !== 'tree') {
    throw new InputError(`The summary method "${method}" takes no model. A summary model is for the method "tree".`);
  }
}
