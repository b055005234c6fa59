import { sigmoid } from '../../models/trees/predict.ts';
import type { Page } from '../../read/types.ts';
import { contentByRules } from '../../structure/content/rules.ts';
import { findHeadline } from '../../structure/headline.ts';
import type { Role, Structure } from '../../structure/types.ts';
import { loadPaperModel, type PaperModel } from './model.ts';
import { describeLines } from './traits.ts';

/** The indices at which a list of verdicts is true. */
export function indicesOf(verdicts: boolean[]): number[] {
  return [...verdicts.keys()].filter((index) => verdicts[index]);
}

/** The paper's two steps, on the main content that the rules find. */
export function applyPaperModel(page: Page, model: PaperModel): Structure {
  const isContent = contentByRules(page);
  let lines = describeLines(page, isContent);
  let units = indicesOf(isContent);
  const headingScores = page.units.map(() => 0);
  model.headings(lines).forEach((score, line) => (headingScores[units[line]] = sigmoid(2 * score)));
  const isHeading = headingScores.map((score) => score > 0.5);

  // To the models the headline is a heading like any other, and it often lies outside the main content.
  const headline = findHeadline(page, isContent, isHeading);
  if (headline >= 0) isHeading[headline] = true;
  if (headline >= 0 && !isContent[headline]) {
    isContent[headline] = true;
    [lines, units] = [describeLines(page, isContent), indicesOf(isContent)];
  }

  const parents = page.units.map(() => -1);
  const lineIsHeading = units.map((unit) => isHeading[unit]);
  model.hierarchy(lines, lineIsHeading, model).forEach((parent, line) => {
    if (parent >= 0 && units[parent] !== headline && units[line] !== headline) parents[units[line]] = units[parent];
  });
  const roleOf = (unit: number): Role => (unit === headline ? 'headline' : isHeading[unit] ? 'heading' : 'text');
  return { roles: isContent.map((kept, unit) => (kept ? roleOf(unit) : 'clutter')), parents, headingScores };
}

/** Pembe and Güngör's method, with the shipped model of their best configuration or with a user's. */
export function structureByPaper(page: Page, model?: string): Structure {
  return applyPaperModel(page, loadPaperModel(model));
}
