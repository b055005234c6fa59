import { LENGTH_TOLERANCE } from '../../analysis/summary/match-length.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { liveProviders } from './presets.ts';
import { type Condition, NO_STRUCTURE, type StudyDefinition } from './schema.ts';

/** How a condition stands in one respect, or nothing where that does not apply to it. */
type Aspect = (condition: Condition, study: StudyDefinition) => string | false;

const ASPECTS: Record<string, Aspect> = {
  Text({ show, method = 'default', file }) {
    if (show === 'summary') return `a summary by the ${method} method`;
    return show === 'imported' ? `summaries from ${file}` : "the search's snippet";
  },
  Headings: ({ show, structure = 'default' }) =>
    show === 'summary' && (structure === NO_STRUCTURE ? 'none' : `from the ${structure} structure`),
  'Words allowed': ({ show, words }, { kind }) =>
    kind === 'search' && show === 'summary' && String(words ?? 'the default'),
  Ranking(condition, study) {
    const { run, collection = study.pages.collection ?? study.pages.folder } = condition;
    const providers = liveProviders(study, condition);
    if (providers)
      return `live from ${[providers].flat().join(' and ')}, whose pages open more slowly than frozen ones`;
    return run ? `the run ${run} whatever is typed, with snippets by the snippet method` : `a search of ${collection}`;
  },
  Wait: ({ show }, { kind }) =>
    kind === 'search' &&
    (show === 'summary' ? 'results appear once their summaries are ready' : 'results appear at once'),
  Layout: ({ show }, { kind }) =>
    kind === 'search' &&
    (show === 'summary' ? 'taller results, with summaries that a phone shows folded' : 'snippets alone'),
  // A study that was frozen before the setting existed.
  'Query words': ({ show }, { marks }) => !marks && (show === 'snippet' ? 'bold' : 'highlighted'),
};

/** All that people can see to differ between the conditions, meant or not. `made` has the summaries made ahead. */
export function differencesOf(study: StudyDefinition, made: { name: string; meanWords: number | null }[]): string[] {
  const differences = Object.entries(ASPECTS).flatMap(([aspect, describe]) => {
    const applying = study.conditions.filter((condition) => describe(condition, study));
    const ways = [...groupBy(applying, (condition) => String(describe(condition, study)))];
    const parts = ways.map(([way, conditions]) => `${way} (${conditions.map(({ name }) => name).join(', ')})`);
    return ways.length > 1 ? `${aspect}: ${parts.join('; ')}.` : [];
  });
  const lengths = made.flatMap(({ name, meanWords: words }) => (words ? { words, name } : []));
  const numbers = lengths.map(({ words }) => words);
  if (Math.max(...numbers) <= (1 + LENGTH_TOLERANCE) * Math.min(...numbers) || numbers.length === 0) return differences;
  const means = lengths.map(({ words, name }) => `${words.toFixed(0)} words (${name})`);
  return [...differences, `Mean length: ${means.join('; ')}.`];
}
