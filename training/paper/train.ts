import type { Examples } from '../../analysis/models/classifiers/types.ts';
import {
  attachmentFeatureNames,
  Attachments,
  branchAt,
  placesAfter,
  TRUNK,
} from '../../analysis/papers/sections/attachments.ts';
import { headingFeatureNames, mapHeadingRows } from '../../analysis/papers/sections/features.ts';
import type { PaperModelJson, StepJson } from '../../analysis/papers/sections/model.ts';
import {
  type Configuration,
  HEADING_FEATURE_SETS,
  HIERARCHY_FEATURE_SETS,
} from '../../analysis/papers/sections/variants.ts';
import { InputError } from '../../files/input-error.ts';
import { LEARNERS } from '../learners/classifiers.ts';
import type { Example } from './examples.ts';

export function trainHeadings(pages: Example[], configuration: Configuration, seed: number): StepJson {
  const { headingFeatures: featureSet, headingLearner, costFactor } = configuration;
  const { offsets } = HEADING_FEATURE_SETS[featureSet];
  const features = headingFeatureNames(offsets);
  const rows = pages.flatMap(({ headings }) => mapHeadingRows(headings.lines, offsets, (row) => row.slice()));
  const positive = pages.flatMap(({ headings }) => headings.isHeading);
  if (!positive.includes(true)) throw new InputError('No page to learn from has a labelled heading.');
  const classifier = LEARNERS[headingLearner]({ width: features.length, rows, positive }, { costFactor, seed });
  return { featureSet, features, classifier };
}

/** The paper's figure 5: a line's labelled place is a positive example, and each other place open to it a negative. */
export function trainHierarchy(pages: Example[], configuration: Configuration, seed: number): StepJson {
  const { hierarchyFeatures: featureSet, hierarchyLearner } = configuration;
  const { relatives } = HIERARCHY_FEATURE_SETS[featureSet];
  const features = attachmentFeatureNames(relatives);
  const examples: Examples = { width: features.length, rows: [], positive: [] };
  for (const { lines, isHeading, parents } of pages.flatMap(({ tree }) => tree ?? [])) {
    const attachments = new Attachments(lines, isHeading, relatives);
    let last = TRUNK;
    parents.forEach((parent, line) => {
      const places = placesAfter(last);
      const labelled = places.find((place) => place.parent.line === parent);
      // A label that crosses another is no tree that the search could build.
      for (const place of labelled ? places : []) {
        examples.rows.push(attachments.row(line, place));
        examples.positive.push(place === labelled);
      }
      last = branchAt(labelled ?? places.at(-1)!, line);
    });
  }
  if (examples.rows.length === 0) {
    throw new InputError('No page to learn from has a labelled hierarchy: "lines" with levels or parents.');
  }
  return { featureSet, features, classifier: LEARNERS[hierarchyLearner](examples, { costFactor: 1, seed }) };
}

export function trainPaperModel(pages: Example[], configuration: Configuration, seed: number): PaperModelJson {
  const { search, beam } = configuration;
  const hierarchy = trainHierarchy(pages, configuration, seed);
  return { search, beam, headings: trainHeadings(pages, configuration, seed), hierarchy };
}
