import type { Page } from '../../read/types.ts';
import { findConsentBanners } from '../content/consent.ts';
import { nest } from '../hierarchy.ts';
import { findRunInHeadings } from '../run-in-headings.ts';
import type { Structure } from '../types.ts';
import { decideRoles } from './decide.ts';
import { searchForHeadings, type HeadingSearch } from './heading-features.ts';
import { pickHeadline } from './headline.ts';
import { findBackMatter } from './kinds/back-matter.ts';
import { findTerms, markTerms } from './kinds/terms.ts';
import { markThread } from './kinds/threads.ts';
import { loadStructureModel, type StructureModel } from './model.ts';
import { scoreHeadings, takeFirstLook, takeSecondLook } from './scores.ts';
import { surveyPage } from './survey.ts';

/** The default method, with the model that ships or with the one in a file. */
export function findStructure(page: Page, model?: string): Structure {
  return structureByModel(page, loadStructureModel(model));
}

/** Boosted trees look twice for the main content, and then for its headline and headings. */
export function structureByModel(page: Page, model: StructureModel): Structure {
  if (page.units.length === 0) return { roles: [], parents: [] };
  const search = findContent(page, model);
  const { secondHeadline, contentScores } = search;
  const headingScores = scoreHeadings(search, model.headings);
  const consentBanners = findConsentBanners(page);
  const roles = decideRoles(search, headingScores, consentBanners);
  const thread = markThread(search, roles);
  const terms = findTerms(search.survey, roles);
  markTerms(search.survey, roles, terms);
  const parents = nest(page, roles, { headingScores, terms, thread });
  return {
    roles,
    parents,
    backMatter: findBackMatter(search.survey, roles, parents),
    terms,
    thread,
    leads: findRunInHeadings(page, roles),
    secondHeadline: secondHeadline < 0 ? undefined : secondHeadline,
    consentBanners,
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
