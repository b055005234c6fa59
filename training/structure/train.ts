import { BoostedTrees } from '../../analysis/models/trees/predict.ts';
import type { BoostingOptions, TreesJson } from '../../analysis/models/trees/types.ts';
import { seededRandom, type Random } from '../../analysis/numbers.ts';
import { CONTENT_FEATURES } from '../../analysis/structure/learned/content-features.ts';
import { CONTEXT_FEATURES } from '../../analysis/structure/learned/context-features.ts';
import { HEADING_FEATURES, searchForHeadings } from '../../analysis/structure/learned/heading-features.ts';
import { HEADLINE_FEATURES, searchForHeadline } from '../../analysis/structure/learned/headline-features.ts';
import { pickHeadline } from '../../analysis/structure/learned/headline.ts';
import { Lexicon } from '../../analysis/structure/learned/lexicon.ts';
import type { StructureModelJson } from '../../analysis/structure/learned/model.ts';
import type { FeatureSet } from '../../analysis/structure/learned/rows.ts';
import { deservesSecondLook, takeFirstLook, takeSecondLook } from '../../analysis/structure/learned/scores.ts';
import { surveyPage } from '../../analysis/structure/learned/survey.ts';
import { foldOf } from '../folds.ts';
import { trainTrees } from '../learners/trees.ts';
import type { Example } from './examples.ts';
import { learnLexicon } from './learn-lexicon.ts';
import { variationsOf } from './variations.ts';

type Step = Exclude<keyof StructureModelJson, 'lexicon'>;
type Truth = 'content' | 'heading' | 'headline';

const TRUTH: Record<Step, Truth> = {
  firstLook: 'content',
  secondLook: 'content',
  headings: 'heading',
  headline: 'headline',
};

const BOOSTING: Record<Step, Partial<BoostingOptions> & Pick<BoostingOptions, 'trees' | 'learningRate'>> = {
  firstLook: { trees: 50, depth: 5, learningRate: 0.25, l2: 60, minLeafWeight: 40, featureShare: 0.5 },
  secondLook: { trees: 60, depth: 5, learningRate: 0.17, l2: 120, minLeafWeight: 70, featureShare: 0.4 },
  headings: { trees: 140, depth: 6, learningRate: 0.11, l2: 10, minLeafWeight: 4, featureShare: 0.4 },
  headline: { trees: 100, depth: 5, learningRate: 0.1, l2: 5, minLeafWeight: 2, featureShare: 0.5 },
};

const ROW_SHARE = 0.5;
/** The trees that only prepare the next step's input take fewer and longer strides, as they are not kept. */
const HASTE: Partial<Record<Step, number>> = { secondLook: 2, headline: 2 };

/** About so many units of a page are drawn to learn its content from. */
const ROWS_A_PAGE = 130;
/** This share of the pages is seen with no lexicon, for pages in other languages and with meaningless class names. */
const BLIND_SHARE = 0.15;
/** And this share with no address, as a file has none. */
const FILE_SHARE = 0.25;
const LEXICON_FOLDS = 5;
/** A page on which every line was judged counts so many times for headings. */
const COMPLETE_WEIGHT = 3;
const USUAL_SET_SIZE = 150;
/** A unit's weight grows with its length, but less than in proportion, since short lines carry a page's structure. */
const LENGTH_POWER = 0.7;

export const TRAINING_STEPS = 11;

/** Some units of one page, with their labels and weights. */
interface Sample<Known> {
  example: Example;
  known: Known;
  units: number[];
  weights: number[];
}

/**
 * Each step learns from what the steps before it make of pages whose site they have not seen, as that is what it will
 * be given in use.
 */
export function trainStructureModel(all: Example[], seed: number, onStep: () => void = () => {}): StructureModelJson {
  const random = seededRandom(seed);
  const real = all.filter(({ page }) => page.units.length > 0);
  const examples = [...real, ...variationsOf(real, random)];
  const setSizes = new Map<string, number>();
  for (const { set } of real) setSizes.set(set, (setSizes.get(set) ?? 0) + 1);
  // A page of a small set counts for more, so that a large set's conventions do not rule.
  const smallness = ({ set }: Example): number => USUAL_SET_SIZE / setSizes.get(set)!;
  const fit = <Known>(
    step: keyof typeof BOOSTING,
    features: FeatureSet<Known>,
    samples: Sample<Known>[],
    haste = 1,
  ): TreesJson => {
    const { trees, learningRate, ...shape } = BOOSTING[step];
    const pace = { trees: Math.ceil(trees / haste), learningRate: learningRate * haste, rowShare: ROW_SHARE };
    const fitted = fitTrees(features, samples, TRUTH[step], { ...shape, ...pace, seed });
    onStep();
    return fitted;
  };
  /** Trees from all samples, and for each sample trees from the other half of the sites. */
  const crossFit = <Known>(
    step: keyof typeof BOOSTING,
    features: FeatureSet<Known>,
    samples: Sample<Known>[],
  ): [TreesJson, BoostedTrees[]] => {
    const whole = fit(step, features, samples);
    const halves = samples.map(({ example }) => foldOf(example, { folds: 2, seed: seed + 1 }));
    const others = [0, 1].map((half) => {
      const rest = samples.filter((_, i) => halves[i] !== half);
      return new BoostedTrees(
        rest.some(({ units }) => units.length > 0) ? fit(step, features, rest, HASTE[step]) : whole,
      );
    });
    return [whole, halves.map((half) => others[half])];
  };

  const lexiconFolds = examples.map((example) => foldOf(example, { folds: LEXICON_FOLDS, seed: seed + 2 }));
  const lexicons = Array.from(
    { length: LEXICON_FOLDS },
    (_, fold) => new Lexicon(learnLexicon(real.filter((_, i) => lexiconFolds[i] !== fold))),
  );
  const blank = new Lexicon([]);
  const surveys = examples.map(({ page }, i) =>
    surveyPage(
      random() < FILE_SHARE ? { ...page, url: undefined } : page,
      random() < BLIND_SHARE ? blank : lexicons[lexiconFolds[i]],
    ),
  );
  onStep();

  const rowsFor = (example: Example): number => ROWS_A_PAGE * Math.min(3, Math.max(1, 2 * smallness(example)));
  const firstSamples = examples.map((example, i) => ({
    example,
    known: surveys[i],
    ...drawUnits(example, rowsFor(example), random, () => true),
  }));
  const [firstLook, unseenFirst] = crossFit('firstLook', CONTENT_FEATURES, firstSamples);

  const looks = surveys.map((survey, i) => takeFirstLook(survey, unseenFirst[i]));
  const secondSamples = examples.map((example, i) => ({
    example,
    known: looks[i],
    ...drawUnits(example, rowsFor(example), random, (unit) => deservesSecondLook(looks[i], unit)),
  }));
  const [secondLook, unseenSecond] = crossFit('secondLook', CONTEXT_FEATURES, secondSamples);

  const searches = examples.map(({ complete }, i) => ({
    ...searchForHeadings(surveys[i], takeSecondLook(looks[i], unseenSecond[i])),
    strict: complete,
  }));
  const headlineSamples = examples.map((example, i) => {
    const known = searchForHeadline(searches[i]);
    const units = known.units.filter((unit) => !Number.isNaN(example.headline[unit]));
    return { example, known, units, weights: units.map(() => (example.complete ? COMPLETE_WEIGHT : 1)) };
  });
  const [headline, unseenHeadline] = crossFit('headline', HEADLINE_FEATURES, headlineSamples);

  const headingSamples = examples.map((example, i) => {
    const known = { ...searches[i], ...pickHeadline(searches[i], unseenHeadline[i]) };
    const units = known.units.filter((unit) => !Number.isNaN(example.heading[unit]));
    const weight =
      (example.complete ? COMPLETE_WEIGHT : Math.min(1, smallness(example))) *
      Math.min(1, Math.sqrt(30 / units.length));
    return { example, known, units, weights: units.map(() => weight) };
  });
  return {
    lexicon: learnLexicon(real),
    firstLook,
    secondLook,
    headings: fit('headings', HEADING_FEATURES, headingSamples),
    headline,
  };
}

/** Every page counts the same, and within it a long unit counts more, as it does in the measure and to a reader. */
function drawUnits(
  { page, content, heading }: Example,
  rows: number,
  random: Random,
  isWanted: (unit: number) => boolean,
): Pick<Sample<unknown>, 'units' | 'weights'> {
  const sizes = page.units.map(({ text }, i) =>
    Number.isNaN(content[i]) ? 0 : (text.length + (heading[i] === 1 ? 40 : 5)) ** LENGTH_POWER,
  );
  const total =
    sizes.reduce((sum, size, i) => sum + size * (content[i] > 0 ? 1 : 0.3), 50) * (content.includes(0) ? 1 : 4);
  const units: number[] = [];
  const weights: number[] = [];
  sizes.forEach((size, unit) => {
    const weight = (rows * size) / total;
    if (!isWanted(unit) || random() >= weight) return;
    units.push(unit);
    weights.push(Math.max(1, weight));
  });
  return { units, weights };
}

function fitTrees<Known>(
  features: FeatureSet<Known>,
  samples: Sample<Known>[],
  truth: Truth,
  options: Partial<BoostingOptions>,
): TreesJson {
  const labels = samples.flatMap(({ example, units }) => units.map((unit) => example[truth][unit]));
  const rows = new Float32Array(labels.length * features.names.length);
  let at = 0;
  for (const { known, units } of samples) {
    rows.set(features.rows(known, units), at);
    at += units.length * features.names.length;
  }
  // Labels may well have no heading, or no headline. Such trees then say no to everything.
  if (labels.length === 0 && truth !== 'content')
    return { loss: 'logistic', features: [], importances: [], bias: -10, trees: [] };
  return trainTrees(
    { features: features.names, rows, labels, weights: samples.flatMap(({ weights }) => weights) },
    options,
  );
}
