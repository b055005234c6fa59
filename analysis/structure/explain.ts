import type { Page } from '../read/types.ts';
import { DEFAULT_STRUCTURE_METHOD, findStructure, type StructureOptions } from '../structure-methods.ts';
import { CONTENT_FEATURES } from './learned/content-features.ts';
import { HEADING_FEATURES } from './learned/heading-features.ts';
import { findContent } from './learned/method.ts';
import { loadStructureModel } from './learned/model.ts';
import type { Structure } from './types.ts';

/** A feature, and what it added to the log-odds. */
export interface Reason {
  name: string;
  value: number;
}

export interface ExplainedStructure {
  structure: Structure;
  /** The largest first: why a heading is one, or else why a unit is content or not. Only the default method has any. */
  reasons(unit: number): Reason[];
}

export function explainStructure(page: Page, options: StructureOptions = {}): ExplainedStructure {
  const structure = findStructure(page, options);
  const isLearned = (options.method ?? DEFAULT_STRUCTURE_METHOD) === DEFAULT_STRUCTURE_METHOD;
  if (!isLearned || page.units.length === 0) return { structure, reasons: () => [] };
  const model = loadStructureModel(options.model);
  const search = findContent(page, model);
  return {
    structure,
    reasons(unit) {
      const contributions =
        structure.roles[unit] === 'heading'
          ? model.headings.contributions(HEADING_FEATURES.rows(search, [unit]))
          : // The second look's main reason is always the first, which tells a person nothing.
            model.firstLook.contributions(CONTENT_FEATURES.rows(search.survey, [unit]));
      return contributions.map(({ feature, contribution }) => ({ name: feature, value: contribution }));
    },
  };
}
