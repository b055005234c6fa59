import type { BoostedTrees } from '../../models/trees/predict.ts';
import { scratch } from '../../scratch.ts';
import { CONTENT_FEATURES } from './content-features.ts';
import { CONTEXT_FEATURES, sumUpFirstLook, type FirstLook } from './context-features.ts';
import { HEADING_FEATURES, type HeadingSearch } from './heading-features.ts';
import { SCORE_STEP } from './lexicon.ts';
import { WITHIN } from './regions.ts';
import type { Survey } from './survey.ts';

/** A unit with a lower score gets no second look. */
const PLAINLY_CLUTTER = 0.03;
/** Nor does one with a higher score than this, which a second look would hardly change. */
const PLAINLY_CONTENT = 0.96;
const MENU_NAME = -2.5 / SCORE_STEP;

export function takeFirstLook(survey: Survey, trees: BoostedTrees): FirstLook {
  const units = unitsWhere(survey, (i) => !isPlainlyClutter(survey, i));
  const rows = CONTENT_FEATURES.rows(survey, units);
  const scores = scatter(trees.predict(rows), units, scratch.floats(survey.wordings.length).fill(PLAINLY_CLUTTER / 10));
  return sumUpFirstLook(survey, { rows, units }, scores);
}

/** A menu's links and labels need no model. Nor does a dialog, which is never the page, however much more it has to say. */
function isPlainlyClutter({ page, regionOf, wordings }: Survey, i: number): boolean {
  const { within, worstName } = regionOf[i];
  const { linkShare, headingTag } = page.units[i];
  if (within & WITHIN.dialog) return true;
  const [isInMargin, isNamedMenu] = [(within & (WITHIN.nav | WITHIN.footer)) > 0, worstName < MENU_NAME];
  const isShort = wordings[i].length < 40;
  if (isInMargin && isNamedMenu) return headingTag !== 1 && (isShort || linkShare > 0.9);
  return (isInMargin || isNamedMenu) && isShort && linkShare > 0.9 && headingTag === 0;
}

export function deservesSecondLook({ scores }: FirstLook, unit: number): boolean {
  return scores[unit] >= PLAINLY_CLUTTER;
}

/** For each unit, how likely it is to be main content. */
export function takeSecondLook(look: FirstLook, trees: BoostedTrees): Float32Array {
  const units = unitsWhere(look.survey, (i) => deservesSecondLook(look, i) && look.scores[i] < PLAINLY_CONTENT);
  return scatter(trees.predict(CONTEXT_FEATURES.rows(look, units)), units, look.scores.slice());
}

/** For each unit, how likely it is to be a heading of the content. */
export function scoreHeadings(search: HeadingSearch, trees: BoostedTrees): Float32Array {
  const units = search.units.filter((i) => !isPlainEntry(search, i));
  const scores = trees.predict(HEADING_FEATURES.rows(search, units));
  return scatter(scores, units, scratch.floats(search.contentScores.length));
}

/** A link or a list's item that nothing sets apart from the text. Pages have many, and they need no model. */
function isPlainEntry({ survey, emphasis, candidates }: HeadingSearch, i: number): boolean {
  const { headingTag, block, linkShare } = survey.page.units[i];
  const isEntry = block === 'list-item' || linkShare > 0.9;
  return isEntry && headingTag === 0 && emphasis[i] < 0.5 && !candidates[i].numbering;
}

function unitsWhere({ wordings }: Survey, holds: (unit: number) => boolean): number[] {
  const units: number[] = [];
  for (let i = 0; i < wordings.length; i++) if (holds(i)) units.push(i);
  return units;
}

/** Writes the scores of some units into those of all. */
function scatter(scores: Float32Array, units: number[], all: Float32Array): Float32Array {
  for (let i = 0; i < units.length; i++) all[units[i]] = scores[i];
  return all;
}
