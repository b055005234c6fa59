import { type Condition, HAND_MARKED } from './schema.ts';

/** The mean length of the paper's hierarchical summaries. */
const WORDS = 280;

/** The five conditions of Pembe and Güngör (2015), section 6.3. */
export const PAPER_CONDITIONS: Condition[] = [
  { name: 'unstructured1', show: 'summary', method: 'flat-cluttered', words: WORDS },
  { name: 'unstructured2', show: 'summary', method: 'flat', structure: 'paper', words: WORDS },
  { name: 'structured1', show: 'summary', method: 'paper', structure: 'paper', words: WORDS },
  { name: 'structured2', show: 'summary', method: 'paper', structure: HAND_MARKED, words: WORDS },
  { name: 'engine', show: 'snippet' },
];
