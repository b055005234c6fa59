import type { Page } from '../../read/types.ts';
import { nest } from '../hierarchy.ts';
import { findRunInHeadings } from '../run-in-headings.ts';
import type { Structure } from '../types.ts';
import { decide, PASSES, type Pass } from './decide.ts';
import { searchForHeadings, type HeadingSearch } from './heading-features.ts';
import { pickHeadline } from './headline.ts';
import { findBackMatter } from './kinds/back-matter.ts';
import { findDatelines } from './kinds/datelines.ts';
import { loadStructureModel, type StructureModel } from './model.ts';
import { scoreHeadings, takeFirstLook, takeSecondLook } from './scores.ts';
import { surveyPage } from './survey.ts';

/** The default method, with the model that ships or with the one in a file. */
export function findStructure(page: Page, model?: string): Structure {
  return structureByModel(page, loadStructureModel(model));
}

/** Boosted trees look twice for the main content, and then for its headline and headings. */
export function structureByModel(page: Page, model: StructureModel, passes: Pass[] = Object.values(PASSES)): Structure {
  if (page.units.length === 0) return { roles: [], parents: [] };
  const search = findContent(page, model);
  const verdict = decide(search, scoreHeadings(search, model.headings), passes);
  const { roles, terms, thread, secondHeadline, consentBanners, groups, contentScores, headingScores } = verdict;
  const parents = nest(page, roles, { headingScores, terms, thread });
  return {
    roles,
    parents,
    backMatter: findBackMatter(search.survey, roles, parents),
    terms,
    thread,
    leads: findRunInHeadings(page, roles),
    datelines: findDatelines(search.survey, roles, thread),
    secondHeadline: secondHeadline < 0 ? undefined : secondHeadline,
    consentBanners,
    groups,
    contentScores,
    headingScores,
  };
}

/** The content and the headline: all that the search for headings goes by. */
export function findContent(page: Page, model: StructureModel): HeadingSearch {
  const survey = surveyPage(page, model.lexicon);
  const search = searchForHeadings(survey, takeSecondLook(takeFirstLook(survey, model.firstLook), model.secondLook));
  return Object.assign(search, pickHeadline(search, model.headline));
}
