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

/** Some words, and the mean label of each. */
interface Means {
  slots: Int32Array;
  means: Float64Array;
}

/** Sums up weighted labels for each word. */
class Tally {
  readonly #sums = new Float64Array(SLOTS);
  readonly #weights = new Float64Array(SLOTS);
  #seen: number[] = [];

  add(slot: number, label: number, weight: number): void {
    if (Number.isNaN(label) || weight === 0) return;
    if (this.#weights[slot] === 0) this.#seen.push(slot);
    this.#sums[slot] += label * weight;
    this.#weights[slot] += weight;
  }

  /** Leaves the tally empty. */
  takeMeans(): Means {
    const slots = Int32Array.from(this.#seen);
    const means = new Float64Array(slots.length);
    slots.forEach((slot, i) => {
      means[i] = this.#sums[slot] / this.#weights[slot];
      this.#sums[slot] = this.#weights[slot] = 0;
    });
    this.#seen = [];
    return { slots, means };
  }
}

const BLANK = new Lexicon([]);
const tallies = { content: new Tally(), heading: new Tally() };
type Field = keyof typeof tallies;
const meansOf = new WeakMap<Example, Record<Field, Means>>();

function tallyPage(example: Example): Record<Field, Means> {
  const known = meansOf.get(example);
  if (known) return known;
  const { page, content, heading } = example;
  const slots = new Int32Array(Math.max(MAX_TEXT_WORDS, MAX_MARKUP_WORDS));
  // Where labels mark content but never clutter, every word would look like content.
  const knowsClutter = content.includes(0);
  const headingLabel = (i: number): number => (content[i] > 0 && page.units[i].text.length < 100 ? heading[i] : NaN);
  const wordings = page.units.map(({ text }, i) => {
    const wording = readWording(text, BLANK, slots);
    for (const slot of slots.subarray(0, wording.words)) {
      if (knowsClutter) tallies.content.add(slot, content[i], 1);
      tallies.heading.add(slot, headingLabel(i), 1);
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
      tallies.content.add(slot, sum / weight, Math.sqrt(weight));
      if (region.units === 1) tallies.heading.add(slot, headingLabel(region.first), 1);
    }
  }
  const means = { content: tallies.content.takeMeans(), heading: tallies.heading.takeMeans() };
  meansOf.set(example, means);
  return means;
}

/** Each word's log-odds against the words' mean, with one vote a site. */
function scoresOf(bySite: Iterable<Example[]>, field: Field): Int8Array {
  const sums = new Float64Array(SLOTS);
  const sites = new Float64Array(SLOTS);
  const tally = tallies[field];
  for (const examples of bySite) {
    for (const { slots, means } of examples.map((example) => tallyPage(example)[field]))
      slots.forEach((slot, i) => tally.add(slot, means[i], 1));
    const { slots, means } = tally.takeMeans();
    slots.forEach((slot, i) => {
      sums[slot] += means[i];
      sites[slot]++;
    });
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
  const bySite = new Map<string, Example[]>();
  for (const example of examples) {
    const site = siteOf(example);
    if (!bySite.get(site)?.push(example)) bySite.set(site, [example]);
  }
  const content = scoresOf(bySite.values(), 'content');
  const heading = scoresOf(bySite.values(), 'heading');
  const json: LexiconJson = [];
  for (let slot = 0, previous = 0; slot < SLOTS; slot++) {
    if (content[slot] === 0 && heading[slot] === 0) continue;
    json.push(slot - previous, content[slot], heading[slot]);
    previous = slot;
  }
  return json;
}
