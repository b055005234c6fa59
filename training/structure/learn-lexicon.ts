import {
  Lexicon,
  markupWords,
  MAX_MARKUP_WORDS,
  SCORE_STEP,
  SLOTS,
  type LexiconJson,
} from '../../analysis/structure/learned/lexicon.ts';
import { findRegions, isWrapper } from '../../analysis/structure/learned/regions.ts';
import { MAX_TEXT_WORDS, readWording } from '../../analysis/structure/learned/wording.ts';
import { siteOf } from '../folds.ts';
import type { Example } from './examples.ts';

/** A word must be seen on this many sites, so that nothing is learned about one site by name. */
const LEAST_SITES = 5;
/** A word's score is drawn toward nothing as if so many more sites had used it without meaning. */
const PRIOR_SITES = 4;
const LEAST_SCORE = 0.3;

/** Sums of labels and their weights, for each word. */
type Tally = Map<number, [sum: number, weight: number]>;

function add(tally: Tally, slot: number, label: number, weight: number): void {
  if (Number.isNaN(label) || weight === 0) return;
  const entry = tally.get(slot) ?? [0, 0];
  tally.set(slot, [entry[0] + label * weight, entry[1] + weight]);
}

const BLANK = new Lexicon([]);
const talliesOf = new WeakMap<Example, { content: Tally; heading: Tally }>();

function tallyPage(example: Example): { content: Tally; heading: Tally } {
  const known = talliesOf.get(example);
  if (known) return known;
  const { page, content, heading } = example;
  const tallies = { content: new Map(), heading: new Map() };
  const slots = new Int32Array(Math.max(MAX_TEXT_WORDS, MAX_MARKUP_WORDS));
  // Where labels mark content but never clutter, every word would look like content.
  const knowsClutter = content.includes(0);
  const headingLabel = (i: number): number => (content[i] > 0 && page.units[i].text.length < 100 ? heading[i] : NaN);
  const wordings = page.units.map(({ text }, i) => {
    const wording = readWording(text, BLANK, slots);
    for (const slot of slots.subarray(0, wording.words)) {
      if (knowsClutter) add(tallies.content, slot, content[i], 1);
      add(tallies.heading, slot, headingLabel(i), 1);
    }
    return wording;
  });
  const { regions } = findRegions(page, wordings, BLANK);
  for (const region of regions) {
    if (isWrapper(region, regions[0])) continue;
    let [sum, weight] = [0, 0];
    for (let i = region.first; i <= region.last; i++) {
      if (!knowsClutter || Number.isNaN(content[i])) continue;
      sum += content[i] * wordings[i].length;
      weight += wordings[i].length;
    }
    for (const slot of slots.subarray(0, markupWords(region.element, slots))) {
      add(tallies.content, slot, sum / weight, Math.sqrt(weight));
      if (region.units === 1) add(tallies.heading, slot, headingLabel(region.first), 1);
    }
  }
  talliesOf.set(example, tallies);
  return tallies;
}

/** Each word's log-odds against the words' mean, with one vote a site. */
function scoresOf(examples: Example[], field: 'content' | 'heading'): Int8Array {
  const bySite = new Map<string, Tally>();
  for (const example of examples) {
    const site = bySite.get(siteOf(example)) ?? new Map();
    bySite.set(siteOf(example), site);
    for (const [slot, [sum, weight]] of tallyPage(example)[field]) add(site, slot, sum / weight, 1);
  }
  const sums = new Float64Array(SLOTS);
  const sites = new Float64Array(SLOTS);
  for (const tally of bySite.values()) {
    for (const [slot, [sum, weight]] of tally) [sums[slot], sites[slot]] = [sums[slot] + sum / weight, sites[slot] + 1];
  }
  const total = (values: Float64Array): number => values.reduce((a, b) => a + b);
  const mean = (total(sums) + 1) / (total(sites) + 2);
  const logOdds = (share: number): number => Math.log(share / (1 - share));
  return Int8Array.from(sums, (sum, slot) => {
    const score = logOdds((sum + PRIOR_SITES * mean) / (sites[slot] + PRIOR_SITES)) - logOdds(mean);
    return sites[slot] < LEAST_SITES || Math.abs(score) < LEAST_SCORE ? 0 : Math.round(score / SCORE_STEP);
  });
}

export function learnLexicon(examples: Example[]): LexiconJson {
  const content = scoresOf(examples, 'content');
  const heading = scoresOf(examples, 'heading');
  const json: LexiconJson = [];
  for (let slot = 0, previous = 0; slot < SLOTS; slot++) {
    if (content[slot] === 0 && heading[slot] === 0) continue;
    json.push(slot - previous, content[slot], heading[slot]);
    previous = slot;
  }
  return json;
}
