import type { BoostedTrees } from '../../learning/trees/predict.ts';
import { CONTENT_FEATURES } from './content-features.ts';
import { CONTEXT_FEATURES, sumUpFirstLook, type FirstLook } from './context-features.ts';
import type { Survey } from './survey.ts';

/** Most of a page's units are plainly menus, and get no second look. */
const PLAINLY_CLUTTER = 0.02;

export function takeFirstLook(survey: Survey, trees: BoostedTrees): FirstLook {
  const rows = CONTENT_FEATURES.rows(
    survey,
    survey.wordings.map((_, i) => i),
  );
  return sumUpFirstLook(survey, rows, trees.predict(rows));
}

export function deservesSecondLook({ scores }: FirstLook, unit: number): boolean {
  return scores[unit] >= PLAINLY_CLUTTER;
}

/** For each unit, how likely it is to be main content. */
export function takeSecondLook(look: FirstLook, trees: BoostedTrees): Float32Array {
  const units = look.survey.wordings.map((_, i) => i).filter((i) => deservesSecondLook(look, i));
  return scatter(trees.predict(CONTEXT_FEATURES.rows(look, units)), units, look.scores.slice());
}

/** Writes the scores of some units into those of all. */
export function scatter(scores: Float32Array, units: number[], all: Float32Array): Float32Array {
  units.forEach((unit, i) => (all[unit] = scores[i]));
  return all;
}
