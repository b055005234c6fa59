import type { Page } from '../read/types.ts';
import { DEFAULT_STRUCTURE_METHOD, loadStructureMethod, type StructureOptions } from '../structure-methods.ts';
import { CONTENT_FEATURES } from './learned/content-features.ts';
import { HEADING_FEATURES } from './learned/heading-features.ts';
import { findContent } from './learned/method.ts';
import { loadStructureModel } from './learned/model.ts';
import type { Structure } from './types.ts';

/** Something about a unit, in plain words, and what it added to the log-odds. */
export interface Reason {
  name: string;
  value: number;
}

export interface ExplainedStructure {
  structure: Structure;
  /** The largest first: why a heading is one, or else why a unit is content or not. Only the default method has any. */
  reasons(unit: number): Reason[];
}

/** Features keep their names, since model files hold them. A person is told what each group of them is about. */
const PLAIN_WORDS: [features: RegExp, words: string][] = [
  [/^(?:worst word|words)$/, 'the words that it uses'],
  [/class name|worst name/, 'the class names in its markup'],
  [/^named an? |^in (?:main|navigation|an? )|its article/, 'the part of the page that it is in'],
  [/\bposts?\b|thread/, 'its place among posts'],
  [/^(?:heading tag|kind of block|a paragraph element|depth in lists|has an anchor|collapsed)$/, 'its HTML tag'],
  [/^share in links/, 'how much of it is links'],
  [/^length$/, 'its length'],
  [/^(?:commas|full stops|digits|symbols|capital|ending$|opens in|numbering)/, 'its letters, digits and punctuation'],
  [/its text|earlier text/, 'whether its text is repeated'],
  [/^(?:emphasis$|share in bold|size against|italic|underlined|centred|its own colour)/, 'how much it stands out'],
  [/^their |of them$|they span|its look/, 'the lines that look like it'],
  [/its (?:kind|series|item)/, 'the lines that are built like it'],
  [/title|headline/, 'its place beside the headline'],
  [/heading (?:above|passed)/, 'the headings above it'],
  [/its (?:block|section|area)/, 'the text and links in the boxes around it'],
  [/densest|^place in the page|^prose before|^content (?:before|after)$/, 'its place beside the main text'],
  [/before|after|around|next four/, 'the lines before and after it'],
  [/^is content$/, 'how likely it is to be main content'],
];

export function inPlainWords(feature: string): string {
  return PLAIN_WORDS.find(([features]) => features.test(feature))?.[1] ?? 'the kind of page';
}

export async function explainStructure(page: Page, options: StructureOptions = {}): Promise<ExplainedStructure> {
  const structure = (await loadStructureMethod(options))(page);
  const isLearned = (options.structure ?? DEFAULT_STRUCTURE_METHOD) === DEFAULT_STRUCTURE_METHOD;
  if (!isLearned || page.units.length === 0) return { structure, reasons: () => [] };
  const model = loadStructureModel(options.model);
  const search = findContent(page, model);
  return {
    structure,
    reasons(unit) {
      const contributions =
        structure.roles[unit] === 'heading' && search.candidates[unit]
          ? model.headings.contributions(HEADING_FEATURES.rows(search, [unit]))
          : // The second look's main reason is always the first, which tells a person nothing.
            model.firstLook.contributions(CONTENT_FEATURES.rows(search.survey, [unit]));
      const sums = new Map<string, number>();
      for (const { feature, contribution } of contributions) {
        const name = inPlainWords(feature);
        sums.set(name, (sums.get(name) ?? 0) + contribution);
      }
      return Array.from(sums, ([name, value]) => ({ name, value })).sort(
        (a, b) => Math.abs(b.value) - Math.abs(a.value),
      );
    },
  };
}
