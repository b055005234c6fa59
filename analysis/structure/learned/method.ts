import type { Page } from '../../page/types.ts';
import { nest } from '../hierarchy.ts';
import type { Structure } from '../types.ts';
import { decideRoles } from './decide.ts';
import { searchForHeadings, type HeadingSearch } from './heading-features.ts';
import type { StructureModel } from './model.ts';
import { findLeads, pickHeadline, scoreHeadings, takeFirstLook, takeSecondLook } from './scores.ts';
import { surveyPage } from './survey.ts';

/** The default method: boosted trees look twice for the main content, and then for its headline and headings. */
export function structureByModel(page: Page, model: StructureModel): Structure {
  if (page.units.length === 0) return { roles: [], parents: [] };
  const search = findContent(page, model);
  const headingScores = scoreHeadings(search, model.headings);
  const roles = decideRoles(search, headingScores);
  const leads = findLeads(search, model.leads).filter((unit) => roles[unit] === 'text');
  return { roles, parents: nest(page, roles), leads, contentScores: search.contentScores, headingScores };
}

/** The content and the headline: all that the search for headings goes by. */
export function findContent(page: Page, model: StructureModel): HeadingSearch {
  const survey = surveyPage(page, model.lexicon);
  const search = searchForHeadings(survey, takeSecondLook(takeFirstLook(survey, model.firstLook), model.secondLook));
  search.headline = pickHeadline(search, model.headline);
  return search;
}
