import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mainText, toOutline } from '../../analysis/outline.ts';
import { buildChains, strongChains } from '../../analysis/papers/chains/chains.ts';
import { findMainTheme, relatednessOfSegments, structureByChains } from '../../analysis/papers/chains/main-theme.ts';
import { findNouns } from '../../analysis/papers/chains/nouns.ts';
import { findThemes } from '../../analysis/papers/chains/themes.ts';
import { wordNet } from '../../analysis/papers/chains/wordnet.ts';
import { readPage } from '../../analysis/read/read.ts';
import { structureByRules } from '../../analysis/structure/rules.ts';

const pageOf = (html) => readPage({ bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8' });
const fixture = (name) => pageOf(readFileSync(new URL(name, import.meta.url)));
const outlineOf = (page, method) => toOutline(page, method(page));
const nounsOf = (text, language = 'en') => findNouns([text], language).map((noun) => noun.text);
const chainsOf = (...texts) => buildChains(findNouns(texts, 'en'));
const weightsOf = ({ members }) => Object.fromEntries(members.map(({ noun, weight }) => [noun.text, weight]));

describe('nouns', () => {
  it('are told from other words, and brought to their lemmas', () => {
    expect(nounsOf("The children's wolves quickly ate green berries and ice cream in Zorbia.")).toEqual([
      'child',
      'wolf',
      'berry',
      'ice cream',
      'Zorbia',
    ]);
  });

  it('depend on the word before', () => {
    expect([nounsOf('They walk.'), nounsOf('It was a walk.')]).toEqual([[], ['walk']]);
  });

  it('are joined by their stems in other languages', () => {
    expect(findNouns(['Пакет и пакеты'], 'ru')).toMatchObject([{ text: 'Пакет', uses: [0, 0] }]);
    expect(nounsOf('東京の大学', 'ja')).toEqual(['東京', '大学']);
  });

  it('are found at both ends of the index, and not beyond', () => {
    const found = ['!', "'hood", 'zyrian', 'zzz', 'яя'].map((lemma) => Boolean(wordNet().lookUp(lemma)));
    expect(found).toEqual([false, true, true, false, false]);
  });
});

describe('chains', () => {
  it.each([
    ['a synonym', 'the sofa, the sofa, the couch', { sofa: 1, couch: 1 }],
    ['an antonym', 'the victory, the victory, the defeat', { victory: 1, defeat: 0.7 }],
    ['a hyponym', 'the dog, the dog, the poodle', { dog: 1, poodle: 0.4 }],
    ['a hypernym one synset away', 'the dog, the dog, the carnivore', { dog: 1, carnivore: 0.2 }],
    ['a holonym', 'the finger, the finger, the hand', { finger: 1, hand: 0.4 }],
  ])('weigh %s as the paper does', (_, text, weights) => expect(weightsOf(chainsOf(text)[0])).toEqual(weights));

  it('score size times homogeneity', () => {
    const size = 3 + 2 * 0.4;
    expect(chainsOf('dogs, dogs, dogs, poodles, poodles')[0].score).toBeCloseTo(size * (1.5 - 1.4 / size));
  });

  it('hold each noun once', () => {
    const word = fc.constantFrom(...'dog cat animal bank river money hand finger table chair Zorbia'.split(' '));
    fc.assert(
      fc.property(fc.array(word), (words) => {
        const chained = chainsOf(...words.map((noun) => `the ${noun}`)).flatMap((chain) =>
          Object.keys(weightsOf(chain)),
        );
        expect(chained.sort()).toEqual([...new Set(words)].sort());
      }),
    );
  });

  it('are strong from half a standard deviation above the mean', () => {
    expect(strongChains([9, 7, 6, 2, 1].map((score) => ({ score })))).toEqual([{ score: 9 }, { score: 7 }]);
  });

  it('relate segments by the better of the two estimates', () => {
    // Dogs, scoring 5, lie 1 to 3 by count; but they are all of the first segment's nouns and 3/4 of the second's.
    const chains = chainsOf('dog', 'dog, dog, dog, sofa');
    const byShare = (2 * 0.75) / 1.75;
    expect(relatednessOfSegments(chains, [0, 1], [10, 30])).toEqual(Array(2).fill(expect.closeTo((byShare * 5) / 10)));
  });
});

describe('the main theme', () => {
  it('flows round what is unrelated', () => {
    const page = fixture('bees.html');
    expect(findMainTheme(page).cohesive).toBe(true);
    const outline = outlineOf(page, structureByChains);
    expect(outline.title).toBe('Keeping bees');
    expect(mainText(outline)).toMatch(/^A colony of bees.*\nWinter\n.*until spring\.$/s);
    expect(mainText(outline)).not.toMatch(/mortgage|Tyres|Bee shop|cookies/);
  });

  it('is absent from a page of unrelated stories, which are all kept', () => {
    const stories = ['volcano erupted', 'orchestra played', 'senator resigned'].map(
      (event) =>
        `<div>The ${event}, and then it was all over, as it had to be, though not before they had been there.</div>`,
    );
    expect(findMainTheme(pageOf(stories.join('')))).toMatchObject({
      cohesive: false,
      segments: Array(3).fill({ kept: true }),
    });
  });

  it.each(['', '<p>One line', '<a href=/>Only a link</a>', '<h1>?</h1>'])('loses nothing of %j', (html) => {
    const page = pageOf(html);
    expect(structureByChains(page).roles).not.toContain('clutter');
    expect(findThemes(outlineOf(page, structureByChains))).toEqual([]);
  });
});

describe('themes', () => {
  it('gather the sections of one subject, wherever they lie', () => {
    const themes = findThemes(outlineOf(fixture('village.html'), structureByRules));
    expect(themes.map(({ sections }) => sections.map(({ text }) => text))).toEqual([
      ['At the quay', 'After the storm'],
      ['Saturday evening'],
    ]);
    expect(themes.map(({ words }) => words[0])).toEqual(['boat', 'choir']);
    expect(themes[0].share + themes[1].share).toBeCloseTo(1);
  });
});
