import type { BoostedTrees } from '../../learning/trees/predict.ts';
import type { Page } from '../../page/types.ts';
import { nest } from '../hierarchy.ts';
import type { Structure } from '../types.ts';
import { decideRoles, T } from './decide.ts';
import { HEADING_FEATURES, searchForHeadings, type HeadingSearch } from './heading-features.ts';
import { HEADLINE_FEATURES, searchForHeadline } from './headline-features.ts';
import { LEAD_FEATURES, searchForLeads } from './lead-features.ts';
import type { StructureModel } from './model.ts';
import { scatter, takeFirstLook, takeSecondLook } from './scores.ts';
import { surveyPage } from './survey.ts';

/** The default method: boosted trees look twice for the main content, and then for its headline and headings. */
export function structureByModel(page: Page, model: StructureModel): Structure {
  if (page.units.length === 0) return { roles: [], parents: [] };
  const search = findContent(page, model);
  const scores = model.headings.predict(HEADING_FEATURES.rows(search, search.units));
  const headingScores = scatter(scores, search.units, new Float32Array(page.units.length));
  const roles = decideRoles(search, headingScores, findHeadline(search, model.headline));
  const leads = findLeads(search, model.leads).filter((unit) => roles[unit] === 'text');
  return { roles, parents: nest(page, roles), leads, contentScores: search.contentScores, headingScores };
}

export function findContent(page: Page, model: StructureModel): HeadingSearch {
  const survey = surveyPage(page, model.lexicon);
  return searchForHeadings(survey, takeSecondLook(takeFirstLook(survey, model.firstLook), model.secondLook));
}

function findHeadline(search: HeadingSearch, trees: BoostedTrees): number {
  const known = searchForHeadline(search);
  const scores = trees.predict(HEADLINE_FEATURES.rows(known, known.units));
  const best = Math.max(...scores);
  return best >= T.headline ? known.units[scores.indexOf(best)] : -1;
}

function findLeads(search: HeadingSearch, trees: BoostedTrees): number[] {
  const known = searchForLeads(search);
  const scores = trees.predict(LEAD_FEATURES.rows(known, known.units));
  // An author who uses run-in headings uses them throughout, so each is judged together with the others.
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  return known.units.filter((_, i) => (scores[i] + mean) / 2 >= T.lead);
}
