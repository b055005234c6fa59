import { LETTERS } from '../text/characters.ts';

const PRONOUN = new RegExp(
  '^["“‘(]?(?:(?:But|And|However|So|Also|Yet|Then),? (?:it|this|they|these)|It|Its|This|These|Those|They|He|She|Such|' +
    "That(?= (?:is|was|means|makes|would|way)|['’]s)|The latter|The former|Otherwise|" +
    'Dies|Diese[rsmn]?|Er|Cela|Ceci|Ce(?:lui|lle|ux|lles)-ci|Cette|Ces|Elles?|Ils|Est[oae]|Est[oa]s|Eso|Ello|Ist[o]|Isso|' +
    `Quest[oaie]|Ciò|Dit|Deze|Detta|Dette|Это|Этот|Эта|Эти|Он[аио]?)(?![${LETTERS}-])` +
    '|^(?:它|这|這|これ|それ|この|その|이것|그것|이는)',
);

/** "It" that stands for nothing, and "This" that points at the page itself or at the present. */
const SELF_CONTAINED = new RegExp(
  "^.?(?:\\w+,? )?(?:[Ii]t(?:['’]s| is| was| can be| may be| should be| has been| would be| must be)(?: not| also| \\w+ly| very| always| often)? " +
    '(?:\\w+|an? \\w+ \\w+|worth \\w+) (?:to|that|whether|if|how|why)\\b(?<!(?:used|designed|able|intended|due|similar) to)|' +
    '[Ii]t (?:seems|appears|turns out|takes)\\b|' +
    '[Tt]his (?:article|page|post|guide|study|paper|trial|section|chapter|document|tutorial|report|review|site|website|' +
    'year|month|week|morning|season|policy|module)\\b)',
);

const BARE_ANSWER = /^(?:Yes|No|Absolutely|Ja|Nein|Oui|Non|Sí|Да|Нет)[,.!]/;

/** Whether a sentence opens with a word that stands for something in the sentence before. */
export function refersBack(sentence: string): boolean {
  return PRONOUN.test(sentence) ? !SELF_CONTAINED.test(sentence) : BARE_ANSWER.test(sentence);
}
