import { lettersOf } from '../../analysis/labels/labels.ts';
import { readPage } from '../../analysis/read/read.ts';
import type { Page } from '../../analysis/read/types.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Sited } from '../folds.ts';
import {
  goldOf,
  labelledStructure,
  readLabelledSets,
  readLabelledSource,
  warnOfUnmatchedLabels,
  type Gold,
  type LabelledPage,
} from '../labels/labelled-pages.ts';
import { headingName } from '../measures.ts';
import { alignContent } from './align.ts';

/** A page with the truth about each of its units, from 0 to 1. NaN is where the labels do not say. */
export interface Example extends Sited {
  set: string;
  pageType?: string;
  page: Page;
  gold: Gold;
  content: Float32Array;
  heading: Float32Array;
  headline: Float32Array;
  /** Every line was judged, rather than a text or a list of headings being written down. */
  complete: boolean;
}

/** Reads labelled sets and their pages, ready for the default structure method to learn from. */
export async function readStructureExamples(sets: string[]): Promise<Example[]> {
  const examples = await withProgress('Reading pages', await readLabelledSets(sets), toExample);
  distrustMarkupLabels(examples);
  return examples;
}

export async function withProgress<Item, Result>(
  label: string,
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const progress = showProgress(label);
  const results: Result[] = [];
  for (const item of items) {
    progress.update(results.length, items.length);
    results.push(await work(item));
  }
  progress.finish();
  return results;
}

export async function toExample(labelled: LabelledPage): Promise<Example> {
  const { id, url, collection, set, pageType } = labelled;
  const page = readPage(await readLabelledSource(labelled));
  const gold = goldOf(labelled, page.units);
  warnOfUnmatchedLabels(labelled, page.units);
  const truth = labelled.labels ? truthFromRoles(labelled, page) : truthFromTexts(gold, page);
  return {
    id,
    url,
    collection,
    set,
    pageType,
    page,
    gold,
    ...truth,
    headline: headlineTruth(gold, page, truth.content),
    complete: gold.lines !== undefined,
  };
}

type Truth = Pick<Example, 'content' | 'heading'>;

function truthFromRoles(labelled: LabelledPage, { units }: Page): Truth {
  const { roles } = labelledStructure(labelled, units);
  return {
    content: Float32Array.from(roles, (role) => Number(role !== 'clutter')),
    heading: Float32Array.from(roles, (role) => Number(role === 'heading' || role === 'headline')),
  };
}

function truthFromTexts({ mainText, lines, headings = [] }: Gold, { units }: Page): Truth {
  const text = mainText ?? lines?.map((line) => line.text).join('\n');
  const content =
    text === undefined
      ? new Float32Array(units.length).fill(NaN)
      : alignContent(
          units.map((unit) => unit.text),
          text,
        );
  const heading = new Float32Array(units.length).fill(headings.length > 0 ? 0 : NaN);

  const wanted = new Map<string, number>();
  for (const line of headings) wanted.set(headingName(line.text), (wanted.get(headingName(line.text)) ?? 0) + 1);
  // Of equal texts, the heading is the one in the content, and not the entry in a menu or a table of contents.
  const likelihood = (i: number): number =>
    2 * (content[i] || 0) + Number(units[i].headingTag > 0) - units[i].linkShare + i / 1e6;
  for (const i of [...units.keys()].sort((a, b) => likelihood(b) - likelihood(a))) {
    const key = headingName(units[i].text);
    if (!key || !wanted.get(key)) continue;
    wanted.set(key, wanted.get(key)! - 1);
    heading[i] = content[i] = 1;
  }

  if (text === undefined) markSections(content, heading, units);
  // Some sets count the headline as content and others do not. It is found in a step of its own.
  const headline = units.findIndex((unit) => unit.headingTag === 1);
  if (headline >= 0 && !content[headline]) content[headline] = heading[headline] = NaN;
  return { content, heading };
}

/** The headline's text, where the labels name it or put a heading first. '' says that the page has none. */
function headlineText({ title, lines, headings = [], mainText }: Gold): string | undefined {
  if (title) return title;
  if (lines)
    return headings.filter((line) => line.level === 1).length === 1 && headings[0].level === 1 ? headings[0].text : '';
  return headings.length > 0 && mainText?.startsWith(headings[0].text) ? headings[0].text : undefined;
}

function headlineTruth(gold: Gold, { units }: Page, content: Float32Array): Float32Array {
  const text = headlineText(gold);
  const key = lettersOf(text ?? '');
  const opening = content.findIndex((share) => share > 0.5);
  const cost = (i: number): number =>
    Math.abs(i - opening) + (units[i].headingTag === 1 ? 0 : units[i].headingTag > 0 ? 50 : 100);
  const [headline] = key
    ? [...units.keys()].filter((i) => lettersOf(units[i].text) === key).sort((a, b) => cost(a) - cost(b))
    : [];
  // A title that no line comes near is only in the page's metadata, and no line should be taken for it.
  const isAbsent =
    headline === undefined &&
    key !== '' &&
    !units.some((unit) => unit.headingTag === 1 || lettersOf(unit.text).includes(key.slice(0, 12)));
  return Float32Array.from(units, (_, i) =>
    headline === undefined && text !== '' && !isAbsent ? NaN : Number(i === headline),
  );
}

/** With headings alone for labels, we still know that the running text between them is content. */
function markSections(content: Float32Array, heading: Float32Array, units: Page['units']): void {
  for (let i = heading.indexOf(1); i >= 0 && i <= heading.lastIndexOf(1) + 1 && i < units.length; i++) {
    if (units[i].text.length > 80 && units[i].linkShare < 0.5) content[i] = 1;
  }
}

/**
 * Labels that were taken from the markup say which heading tags are in the content, and nothing about lines that are
 * only styled as headings. Such a set is known by how few of its headings lack a tag.
 */
export function distrustMarkupLabels(examples: Example[]): void {
  for (const set of new Set(examples.map((example) => example.set))) {
    const members = examples.filter((example) => example.set === set && !example.complete);
    const tags = members.flatMap(({ page, heading }) =>
      page.units.filter((_, i) => heading[i] === 1).map((unit) => unit.headingTag),
    );
    if (tags.filter((tag) => tag === 0).length > 0.05 * tags.length) continue;
    for (const { page, heading, content } of members) {
      page.units.forEach((unit, i) => {
        if (unit.headingTag === 0 && content[i] > 0 && mayBeStyledHeading(unit)) heading[i] = NaN;
      });
    }
  }
}

function mayBeStyledHeading({ text, block, boldShare, look }: Page['units'][number]): boolean {
  return boldShare > 0.5 || look.fontSize > 18 || (block !== 'list-item' && text.length < 100 && !text.endsWith('.'));
}
