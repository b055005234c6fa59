import type { Line } from '../../structure/types.ts';
import { MAX_PASSAGES } from './limits.ts';

/** A shorter section has too few nouns to compare, and goes on into the next. */
const LEAST_WORDS = 40;
/** A section is cut at the first line break after this many times the least size. */
const LONGEST = 4;

/** For each line, the number of its passage: a section, several short ones, or part of a long one. */
export function dividePassages(lines: readonly Line[], words: readonly number[]): number[] {
  let left = words.reduce((sum, count) => sum + count, 0);
  const least = Math.max(LEAST_WORDS, left / MAX_PASSAGES);
  let passage = 0;
  let size = 0;
  return lines.map(({ kind }, line) => {
    const full = size >= (kind === 'heading' ? least : LONGEST * least);
    if (full && left >= least / 2 && lines[line - 1].kind !== 'heading') [passage, size] = [passage + 1, 0];
    size += words[line];
    left -= words[line];
    return passage;
  });
}

/**
 * Joins the two most alike groups of passages again and again, by average link, while they are at least `least`
 * alike. `similarity` is a square matrix, and is used up.
 */
export function groupPassages(similarity: Float64Array[], least: number): number[][] {
  const groups = similarity.map((_, passage) => [passage]);
  const live = [...groups.keys()];
  for (;;) {
    let [best, kept, gone] = [least, -1, -1];
    for (let i = 0; i < live.length; i++) {
      const row = similarity[live[i]];
      for (let j = i + 1; j < live.length; j++)
        if (row[live[j]] >= best) [best, kept, gone] = [row[live[j]], live[i], live[j]];
    }
    if (kept < 0) return live.map((group) => groups[group]);
    const share = groups[kept].length / (groups[kept].length + groups[gone].length);
    for (const other of live) {
      const joined = share * similarity[kept][other] + (1 - share) * similarity[gone][other];
      similarity[kept][other] = similarity[other][kept] = joined;
    }
    groups[kept].push(...groups[gone]);
    live.splice(live.indexOf(gone), 1);
  }
}
