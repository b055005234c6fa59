import { termsOf } from '../../../analysis/text/tokens.ts';

/**
 * People ask in everyday English, and manuals answer in their own. Each line has an everyday word and then the words
 * that a manual may have for it. It holds only words that mean the same whatever the manual is about.
 */
const SYNONYMS = `
  delete: remove drop
  remove: delete drop
  erase: delete remove
  change: alter modify
  modify: alter change
  edit: modify change
  make: create
  kill: terminate cancel
  stop: terminate cancel
  quit: exit
  catch: handle
  throw: raise
  run: execute
  show: display print
  undo: revert
  allow: permit accept
  enable: activate
  join: concatenate
  combine: merge concatenate
  check: test
  big: size large
  biggest: maximum largest
  smallest: minimum
  latest: recent last
  several: multiple
  folder: directory
  setting: configuration parameter
  argument: parameter`;

const runIn = (word: string): string => termsOf(word).join(' ');

const BY_WORD = new Map(
  SYNONYMS.trim()
    .split('\n')
    .map((line) => line.match(/\w+/g)!)
    .map(([word, ...others]) => [word, others]),
);

/** The terms that may stand for a word as it was typed. One with capitals is a name, and has none. */
export function synonymsOf(typed: string): string[] {
  return (BY_WORD.get(typed) ?? BY_WORD.get(typed.replace(/s$/, '')) ?? []).map(runIn);
}
