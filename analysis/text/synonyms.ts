import type { QueryWord } from './query.ts';
import { termsOf } from './tokens.ts';

/**
 * What people ask for in one English word and pages state in another. Before each colon are the words of queries, which
 * also stand for each other. After it are further words that only a page uses so.
 */
const SYNONYMS = [
  // The aspects of a thing.
  'cons downsides disadvantages drawbacks: limitations',
  'pros benefits advantages:',
  'called named: etymology name',
  'founded established founder:',
  'invented inventor creator: created developed',
  'origin originate: history discovered',
  'released launched: published',
  'weight weigh heavy: kg lb lbs oz grams pounds',
  'size dimensions big: cm mm inches oz ml',
  'height tall elevation altitude:',
  'wattage watts:',
  'material fabric: cotton polyester wool nylon steel aluminum',
  'warranty guarantee:',
  'symptoms signs:',
  'treatment treat cure: therapy',
  'fix solve: solution workaround',
  'shipping delivery:',
  'salary wage: pay earn',
  'population: inhabitants residents',
  'died death:',
  'born birth:',
  // Everyday words for which a manual has its own, whatever it is about.
  'delete remove: drop uninstall',
  'erase uninstall: delete remove',
  'change modify: alter',
  'edit: modify change',
  'make: create',
  'kill: terminate cancel',
  'stop: terminate cancel',
  'quit: exit',
  'catch: handle',
  'throw: raise',
  'run: execute',
  'show: display print',
  'undo: revert',
  'allow: permit accept',
  'enable: activate',
  'join: concatenate',
  'combine: merge concatenate',
  'check: test',
  'big: large',
  'biggest: maximum largest',
  'smallest: minimum',
  'latest: recent last',
  'several: multiple',
  'folder: directory',
  'setting: configuration parameter',
  'argument: parameter',
];

let asked: { term: string; start: string; others: string[] }[] | undefined;

/** The terms that an English page may have in place of a query's word. */
export function synonymsOf({ text, terms }: QueryWord): string[] {
  asked ??= SYNONYMS.flatMap((line) =>
    line
      .split(':')[0]
      .split(' ')
      .map((word) => {
        const [term] = termsOf(word, 'en');
        const others = termsOf(line, 'en').filter((other) => other !== term);
        return { term, start: word.replace(/[es]$/, ''), others };
      }),
  );
  // "Settings" is the word "setting", but "set" only has its stem.
  const isMeant = ({ term, start }: NonNullable<typeof asked>[number]): boolean =>
    terms.length === 1 && term === terms[0] && text.toLowerCase().startsWith(start);
  return [...new Set(asked.filter(isMeant).flatMap(({ others }) => others))];
}
