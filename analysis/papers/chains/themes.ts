import { mean } from '../../numbers.ts';
import type { Line, Outline } from '../../structure/types.ts';
import { countWords } from '../../text/words.ts';
import { clusterByAverage } from '../clusters.ts';
import { buildChains, type Chain, elementsByGroup, type Reach } from './chains.ts';
import { MAX_PASSAGES, MAX_THEMES } from './limits.ts';
import { findNouns, languageOf } from './nouns.ts';

/** Rare senses and distant hypernyms tie everything to everything, which blurs themes. */
const THEME_REACH: Reach = { senses: 1, distance: 0 };
/** The least mean cosine between the passages of two groups that are one theme. */
const MIN_SIMILARITY = 0.06;
/** A smaller group is an aside, unless it has a section of its own. */
const MIN_SHARE = 0.05;
const WORDS_SHOWN = 8;

export interface Theme {
  /** The nouns that mark it out from the rest of the page, the most telling first. */
  words: string[];
  /** Its share of the main content's words, from 0 to 1. */
  share: number;
  /** The sections that lie mostly in it. `line` is the heading's index in `Outline.lines`. */
  sections: { text: string; anchor?: string; line: number }[];
  /** The indices in `Outline.lines` of its lines. */
  lines: number[];
}

/** The cosine of each two passages, as vectors of chains. A chain weighs less the more passages it runs through. */
function similarities(chains: Chain[], passageOfLine: number[], count: number): Float64Array[] {
  const products = Array.from({ length: count }, () => new Float64Array(count));
  for (const chain of chains) {
    const counts = elementsByGroup(chain, passageOfLine);
    const rarity = Math.log(1 + count / counts.size);
    const weights = Array.from(counts, ([passage, uses]) => ({ passage, weight: rarity * (1 + Math.log(uses)) }));
    for (const a of weights) for (const b of weights) products[a.passage][b.passage] += a.weight * b.weight;
  }
  const lengths = products.map((row, passage) => Math.sqrt(row[passage]) || 1);
  return products.map((row, a) => row.map((product, b) => product / (lengths[a] * lengths[b])));
}

/** Each theme's nouns, by their uses in it times the share of their uses that those are. A chain gives its best. */
function tellingWords(chains: Chain[], themeOfLine: number[], count: number): string[][] {
  const found = Array.from({ length: count }, () => new Map<Chain, { text: string; weight: number }>());
  for (const chain of chains) {
    for (const member of chain.members) {
      const { text, uses } = member.noun;
      elementsByGroup({ ...chain, members: [member] }, themeOfLine).forEach((inside, theme) => {
        const weight = inside * Math.sqrt(inside / uses.length);
        if (inside > 1 && weight > (found[theme].get(chain)?.weight ?? 0)) found[theme].set(chain, { text, weight });
      });
    }
  }
  return found.map((words) =>
    [...words.values()]
      .sort((a, b) => b.weight - a.weight)
      .slice(0, WORDS_SHOWN)
      .map(({ text }) => text),
  );
}

/** The themes of a page's main content, the largest first: groups of passages through which the same chains run. */
export function findThemes({ lines, meta }: Outline): Theme[] {
  const texts = lines.map(({ text, block }) => (block === 'code' ? '' : text));
  const sizes = texts.map((text) => countWords(text));
  const chains = buildChains(findNouns(texts, languageOf(texts, meta)), THEME_REACH);
  if (chains.length === 0) return [];
  const passageOfLine = dividePassages(lines, sizes);
  const similarity = similarities(chains, passageOfLine, passageOfLine.at(-1)! + 1);
  // On a page about one subject all passages are alike, so a theme's must also be more alike than is usual there.
  const usual = mean(similarity.flatMap((row, passage) => [...row.subarray(0, passage)]));
  const weights = similarity.map(() => 1);
  const clusters = clusterByAverage(similarity, weights, Math.max(MIN_SIMILARITY, usual));
  const groups = [...new Set(clusters)];
  const themeOfLine = passageOfLine.map((passage) => groups.indexOf(clusters[passage]));

  const themes = tellingWords(chains, themeOfLine, groups.length).map((words): Theme => ({
    words,
    share: 0,
    sections: [],
    lines: [],
  }));
  const allWords = sizes.reduce((sum, size) => sum + size, 0);
  const sectionWords = new Map<number, Map<Theme, number>>();
  lines.forEach(({ kind, parent }, line) => {
    const theme = themes[themeOfLine[line]];
    theme.lines.push(line);
    theme.share += sizes[line] / allWords;
    if (kind === 'heading') sectionWords.set(line, new Map());
    const own = sectionWords.get(kind === 'heading' ? line : parent);
    own?.set(theme, (own.get(theme) ?? 0) + sizes[line]);
  });
  sectionWords.forEach((words, line) => {
    const [[theme]] = [...words].sort((a, b) => b[1] - a[1]);
    theme.sections.push({ text: lines[line].text, anchor: lines[line].anchor, line });
  });
  return themes
    .filter(({ words, share, sections }) => words.length > 0 && (share >= MIN_SHARE || sections.length > 0))
    .sort((a, b) => b.share - a.share)
    .slice(0, MAX_THEMES);
}

/** A shorter section has too few nouns to compare, and goes on into the next. */
const MIN_WORDS = 40;
/** A section is cut at the first line break after this many times the least size. */
const MAX_SIZE_FACTOR = 4;

/** For each line, the number of its passage: a section, several short ones, or part of a long one. */
function dividePassages(lines: readonly Line[], words: readonly number[]): number[] {
  let left = words.reduce((sum, count) => sum + count, 0);
  const least = Math.max(MIN_WORDS, left / MAX_PASSAGES);
  let passage = 0;
  let size = 0;
  return lines.map(({ kind }, line) => {
    const full = size >= (kind === 'heading' ? least : MAX_SIZE_FACTOR * least);
    if (full && left >= least / 2 && lines[line - 1].kind !== 'heading') [passage, size] = [passage + 1, 0];
    size += words[line];
    left -= words[line];
    return passage;
  });
}
