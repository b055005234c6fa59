/** The paper's table 3: the lines that a unit is compared with, by their distance from it. 0 is its own features. */
export const HEADING_FEATURE_SETS: Record<string, { label: string; offsets: number[] }> = {
  phi1: { label: 'Φ1', offsets: [0, 1] },
  phi2: { label: 'Φ2', offsets: [0, 1, -1] },
  phi3: { label: 'Φ3', offsets: [0, 1, 2] },
  phi4: { label: 'Φ4', offsets: [0, 1, 2, -1] },
  phi5: { label: 'Φ5', offsets: [0, 1, 2, -1, -2] },
  unit: { label: 'F(i)', offsets: [0] },
  next: { label: 'F(i,i+1)', offsets: [1] },
  'second-next': { label: 'F(i,i+2)', offsets: [2] },
  previous: { label: 'F(i,i-1)', offsets: [-1] },
  'second-previous': { label: 'F(i,i-2)', offsets: [-2] },
};

/** The lines around a place in a partial tree: the paper's u10, u01, u20 and u02. */
export type Relative = 'parent' | 'sibling' | 'grandparent' | 'secondSibling';

/** The paper's table 5. */
export const HIERARCHY_FEATURE_SETS: Record<string, { label: string; relatives: Relative[] }> = {
  gamma1: { label: 'Γ1', relatives: ['parent'] },
  gamma2: { label: 'Γ2', relatives: ['parent', 'sibling'] },
  gamma3: { label: 'Γ3', relatives: ['parent', 'sibling', 'grandparent'] },
  gamma4: { label: 'Γ4', relatives: ['parent', 'sibling', 'grandparent', 'secondSibling'] },
};

export interface SearchVariant {
  /** A partial tree's worth after one more attachment, which has a score from the model and a rank from 1. */
  worth: (before: number, score: number, rank: number) => number;
  /** Connects the headings alone first, and then the other lines. */
  headingsFirst?: boolean;
}

export const SEARCH_VARIANTS: Record<string, SearchVariant> = {
  m0: { worth: (_, score) => score },
  // The logarithm of a product of sigmoids with A = -2 and B = 0.
  m1: { worth: (before, score) => before + Math.min(0, 2 * score) - Math.log1p(Math.exp(-2 * Math.abs(score))) },
  m2: { worth: (_, score) => score, headingsFirst: true },
  m3: { worth: (before, _, rank) => before + Number(rank === 1) },
  m4: { worth: (before, _, rank) => before - rank },
};

/** One way through the pipeline. Each name is a key of a table above, or of `LEARNERS`. */
export interface Configuration {
  headingFeatures: string;
  headingLearner: string;
  costFactor: number;
  hierarchyFeatures: string;
  hierarchyLearner: string;
  search: string;
  beam: number;
}

/** The one with the best figures in the paper's tables 4 and 8. */
export const BEST_CONFIGURATION: Configuration = {
  headingFeatures: 'phi5',
  headingLearner: 'svm-polynomial',
  costFactor: 2,
  hierarchyFeatures: 'gamma4',
  hierarchyLearner: 'svm-polynomial',
  search: 'm4',
  beam: 100,
};
