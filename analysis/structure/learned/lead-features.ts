import { numberingOf } from '../numbering.ts';
import { exampleSearch, type HeadingSearch } from './heading-features.ts';
import { FeatureSet } from './rows.ts';
import { BLOCK_RANKS } from './survey.ts';

const MAX_LEAD_LENGTH = 120;
const LEAST_REST = 30;

/** Paragraphs of the content that open with emphasised words, which in contracts and manuals are often headings. */
export interface LeadSearch {
  search: HeadingSearch;
  units: number[];
  /** How many of them are set off by a full stop, how many are numbered, and their mean length. */
  stopped: number;
  numbered: number;
  meanLength: number;
  /** The lines that stand out by themselves. */
  emphasisedLines: number;
}

/** The mark between a lead and the rest, on whichever side of the emphasis it was typed. */
function markAfter(text: string, leadLength: number): number {
  const around = text.slice(leadLength - 1, leadLength + 2);
  return around.includes('.') ? 3 : around.includes(':') ? 2 : /[-–—]/.test(around) ? 1 : 0;
}

export function searchForLeads(search: HeadingSearch): LeadSearch {
  const { units: all } = search.survey.page;
  const found: LeadSearch = { search, units: [], stopped: 0, numbered: 0, meanLength: 0, emphasisedLines: 0 };
  all.forEach(({ text, leadLength, headingTag, block }, i) => {
    if (leadLength < 3 || leadLength > MAX_LEAD_LENGTH || text.length < leadLength + LEAST_REST) return;
    if (
      search.contentScores[i] < 0.5 ||
      headingTag > 0 ||
      block === 'code' ||
      !/[\s.:]/.test(text.slice(leadLength - 1, leadLength + 1))
    )
      return;
    found.units.push(i);
    found.stopped += Number(markAfter(text, leadLength) === 3);
    found.numbered += Number(numberingOf(text) !== undefined);
    found.meanLength += (text.length - found.meanLength) / found.units.length;
  });
  if (found.units.length > 0)
    found.emphasisedLines = search.units.filter(
      (i) => search.emphasis[i] >= 0.7 && search.contentScores[i] > 0.5,
    ).length;
  return found;
}

export const LEAD_FEATURES = new FeatureSet<LeadSearch>(
  (row, { search, units, stopped, numbered, meanLength, emphasisedLines }, i) => {
    const { page, wordings, oldMarkup } = search.survey;
    const { text, leadLength, block, listDepth, boldShare, linkShare } = page.units[i];
    const rest = text.slice(leadLength, leadLength + 8).replace(/^[\s.:–—-]+/, '');
    const content = search.contentBefore[wordings.length];
    row.put('length of the lead', leadLength);
    row.put('length of the rest', text.length - leadLength);
    row.put('mark after the lead', markAfter(text, leadLength));
    row.flag('the rest opens with a capital', /^\p{Lu}/u.test(rest));
    row.flag('the lead is in capitals', !/\p{Ll}{2}/u.test(text.slice(0, leadLength)));
    row.flag('the lead is quoted', /^["“‘']/.test(text));
    row.flag('the lead is bold', boldShare * text.length >= leadLength / 2);
    row.put('numbering', numberingOf(text)?.depth ?? 0);
    row.put('words', wordings[i].headingScore);
    row.put('share in links', linkShare);
    row.put('kind of block', BLOCK_RANKS[block]);
    row.put('depth in lists', listDepth);
    row.put('ending before', wordings[Math.max(0, i - 1)].ending);
    row.put('leads in the page', units.length);
    row.put('their share with a full stop', stopped / units.length);
    row.put('their share with a number', numbered / units.length);
    row.put('their mean length', meanLength);
    row.put('emphasised lines for each of them', emphasisedLines / units.length);
    row.put('content for each emphasised line', content / (emphasisedLines + 1));
    row.put('content of the page', content);
    row.put('old markup', oldMarkup);
  },
  () => searchForLeads(exampleSearch()),
);
