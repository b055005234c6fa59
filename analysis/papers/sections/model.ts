import { classifierOf } from '../../models/classifiers/predict.ts';
import type { ClassifierJson } from '../../models/classifiers/types.ts';
import { ModelFault, modelLoader } from '../../models/model-file.ts';
import { attachmentFeatureNames, Attachments } from './attachments.ts';
import { headingFeatureNames, mapHeadingRows } from './features.ts';
import { MAX_BEAM } from './limits.ts';
import { buildTree } from './search.ts';
import type { Lines } from './traits.ts';
import { type Configuration, HEADING_FEATURE_SETS, HIERARCHY_FEATURE_SETS, SEARCH_VARIANTS } from './variants.ts';

/**
 * An SVM learns nothing about how far past its margin a right answer lies, so such scores count as equal. Otherwise a
 * wide beam takes one wrong turn to collect slightly higher scores for the rest of a section.
 */
const MARGIN = 1;

/** A classifier with its feature set, and the names that the set's features had when it was trained. */
export interface StepJson {
  featureSet: string;
  features: string[];
  classifier: ClassifierJson;
}

export type SearchSettings = Pick<Configuration, 'search' | 'beam'>;

export interface PaperModelJson extends SearchSettings {
  headings: StepJson;
  hierarchy: StepJson;
}

/** Each line's score, which is above 0 for a heading. */
export type HeadingModel = (lines: Lines) => number[];
/** Each line's parent among the lines, or -1. */
export type HierarchyModel = (lines: Lines, isHeading: boolean[], settings: SearchSettings) => number[];

export interface PaperModel extends SearchSettings {
  headings: HeadingModel;
  hierarchy: HierarchyModel;
}

function rowOf<T>(table: Record<string, T>, name: string, field: string): T {
  if (Object.hasOwn(table, name)) return table[name];
  throw new ModelFault(`"${field}" must be one of ${Object.keys(table).join(', ')}`, JSON.stringify(name));
}

function widthOf({ features }: StepJson, expected: string[]): number {
  if (String(features) === String(expected)) return expected.length;
  throw new ModelFault('these are not the features of this release; train the model again', JSON.stringify(features));
}

export function headingModelOf(step: StepJson): HeadingModel {
  const { offsets } = rowOf(HEADING_FEATURE_SETS, step?.featureSet, 'headings.featureSet');
  const classifier = classifierOf(step.classifier, widthOf(step, headingFeatureNames(offsets)));
  return (lines) => mapHeadingRows(lines, offsets, classifier);
}

export function hierarchyModelOf(step: StepJson): HierarchyModel {
  const { relatives } = rowOf(HIERARCHY_FEATURE_SETS, step?.featureSet, 'hierarchy.featureSet');
  const classifier = classifierOf(step.classifier, widthOf(step, attachmentFeatureNames(relatives)));
  return (lines, isHeading, { search, beam }) => {
    const score = new Attachments(lines, isHeading, relatives).scorer((row) => Math.min(classifier(row), MARGIN));
    return buildTree({ isHeading, score, variant: SEARCH_VARIANTS[search], beam });
  };
}

function paperModelOf({ headings, hierarchy, search, beam }: PaperModelJson): PaperModel {
  rowOf(SEARCH_VARIANTS, search, 'search');
  if (!Number.isInteger(beam) || beam < 1 || beam > MAX_BEAM) {
    throw new ModelFault(`"beam" must be a whole number from 1 to ${MAX_BEAM}`, '"beam"');
  }
  return { headings: headingModelOf(headings), hierarchy: hierarchyModelOf(hierarchy), search, beam };
}

export const loadPaperModel = modelLoader('paper', paperModelOf);
