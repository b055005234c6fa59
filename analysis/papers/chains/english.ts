import { MAX_REMEMBERED_WORDS } from './limits.ts';
import { type Entry, wordNet } from './wordnet.ts';

/** An inflected ending, and what stands for it in the lemma. */
type Endings = [RegExp, string][];

const PLURALS: Endings = [
  [/ies$/, 'y'],
  [/(?<=[^s])s$/, ''],
  [/(?<=[sxzho])es$/, ''],
  [/ves$/, 'f'],
  [/ves$/, 'fe'],
  [/ses$/, 'sis'],
  [/[ei]ces$/, 'ex'],
  [/ices$/, 'ix'],
  [/men$/, 'man'],
  [/children$/, 'child'],
  [/^(f|t|g)ee(t|th|se)$/, '$1oo$2'],
  [/^([ml])ice$/, '$1ouse'],
  [/ae$/, 'a'],
  [/(?<=criteri|phenomen)a$/, 'on'],
];
const OTHER_INFLECTIONS: Endings = [
  [/(?:ed|ing|er|est)$/, 'e'],
  [/(?:ed|ing|er|est)$/, ''],
  [/(.)\1(?:ed|ing|er|est)$/, '$1'],
  [/i(?:ed|er|est)$/, 'y'],
];

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));
const BEFORE_NOUN = setOf('a an the of my your his its our their each every any no another in for with on from by');
const BEFORE_VERB = setOf('to will would can could may might must shall should not i you we they he she it who please');
/** Function words and irregular verb forms, which WordNet lacks or takes for nouns, and nouns too empty to count. */
export const EMPTY_WORDS = setOf(`
  something anything everything nothing someone anyone everyone somebody anybody everybody nobody others else yes
  may might must shall will can cannot without within upon among amongst amid toward towards since unless whether
  although whereas whose whom via per etc onto despite versus beside whenever wherever whatever whichever whoever
  itself oneself myself ours yours theirs http https www com
  arose ate awoke bade beaten became began begun bent bitten blew blown bore borne bought broke broken brought built
  came caught chose chosen clung crept dealt drank drawn drew driven drove dug eaten fallen fed fell felt fled flew
  flown forgave forgot forgotten fought froze gave given goes gone got gotten grew grown heard held hid hidden hung
  kept knew known laid led lent lost made meant met overcame paid ran rang ridden risen rode said sang sank sat saw
  says seen sent shaken shone shook shown slept slid sold sought spent spoke spoken sprang stole stolen stood struck
  stuck sung sunk swam swept swore sworn swung taken taught threw thrown told took tore torn understood undertaken
  underwent undertook went wept withdrew woke won wore worn written wrote
  one two three four five six seven eight nine ten first second third thing things way ways lot lots kind example
`);

/** A written word as WordNet sees it. */
export interface Reading {
  /** Its lemma as a noun, and that lemma's entry. A word that WordNet lacks has no entry. */
  lemma: string;
  entry: Entry | undefined;
  /** How often it is each part of speech. */
  noun: number;
  verb: number;
  modifier: number;
}

function lemmasOf(word: string, endings: Endings): { lemma: string; entry: Entry }[] {
  return endings.flatMap(([ending, replacement]) => {
    const lemma = word.replace(ending, replacement);
    const entry = lemma !== word && lemma.length > 1 ? wordNet().lookUp(lemma) : undefined;
    return entry ? { lemma, entry } : [];
  });
}

function read(word: string): Reading {
  const own = wordNet().lookUp(word);
  const forms = [...(own ? [{ lemma: word, entry: own }] : []), ...lemmasOf(word, PLURALS)];
  const likeliest = forms.reduce((best, form) => (form.entry.noun > best.entry.noun ? form : best), forms[0]);
  const compared = /(?:er|est)$/.test(word);
  let verb = Math.max(0, ...forms.map(({ entry }) => entry.verb));
  let modifier = own?.modifier ?? 0;
  for (const { entry } of lemmasOf(word, OTHER_INFLECTIONS)) {
    if (compared) modifier = Math.max(modifier, own ? 0 : entry.modifier);
    // A lemma's uses are shared among its forms, of which this is one.
    else verb = Math.max(verb, entry.verb / 4);
  }
  return { lemma: likeliest?.lemma ?? word, entry: likeliest?.entry, noun: likeliest?.entry.noun ?? 0, verb, modifier };
}

const readings = new Map<string, Reading>();

/** `word` is in lower case; a compound has `_` between its words. */
export function readingOf(word: string): Reading {
  let reading = readings.get(word);
  if (reading) return reading;
  if (readings.size >= MAX_REMEMBERED_WORDS) readings.clear();
  readings.set(word, (reading = read(word)));
  return reading;
}

/** Stands in for a tagger: the word's commonest part of speech, unless the word before it says otherwise. */
export function isNoun({ noun, verb, modifier }: Reading, before: string): boolean {
  // What WordNet lacks altogether is mostly names and terms of art.
  if (noun === 0) return verb + modifier === 0;
  if (noun < modifier) return false;
  if (BEFORE_NOUN.has(before)) return true;
  return noun >= verb * (BEFORE_VERB.has(before) ? 10 : 1);
}
