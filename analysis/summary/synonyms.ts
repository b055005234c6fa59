import { termsOf } from '../text/tokens.ts';

/**
 * The aspects of a thing that people ask about in one word and pages state in another. Before each colon are the words
 * of queries, which also stand for each other. After it are further words that only a page uses so.
 */
const ASPECTS = [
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
  'delete remove uninstall:',
  'fix solve: solution workaround',
  'shipping delivery:',
  'salary wage: pay earn',
  'population: inhabitants residents',
  'died death:',
  'born birth:',
];

let synonyms: Map<string, string[]> | undefined;

/** The terms that a page may have in place of a query's term. */
export function synonymsOf(term: string, language: string): readonly string[] {
  if (language !== 'en') return [];
  synonyms ??= new Map(
    ASPECTS.flatMap((aspect) =>
      termsOf(aspect.split(':')[0], 'en').map((asked) => [asked, termsOf(aspect, 'en')] as const),
    ),
  );
  return synonyms.get(term) ?? [];
}
