import { type Condition, HAND_MARKED, type StudyDefinition } from './schema.ts';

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

/** The steps that a kind of study is made of. Its practice and its checks look like its main step. */
interface Preset {
  main: 'summary' | 'task' | 'page' | 'pair';
  /** What one main step is called in messages for the researcher. */
  noun: string;
  /** Whether the main steps stand in blocks, one for each condition. */
  blocks: boolean;
  /** The settings that mean something in this kind, of those that do not in every kind. */
  settings: string[];
}

export const KINDS: Record<StudyDefinition['kind'], Preset> = {
  judgment: { main: 'summary', noun: 'trial', blocks: true, settings: ['attentionChecks', 'pagesPerParticipant'] },
  search: { main: 'task', noun: 'task', blocks: true, settings: ['tasks'] },
  assessment: {
    main: 'page',
    noun: 'page',
    blocks: false,
    settings: ['grades', 'assessors', 'gold', 'pagesPerParticipant'],
  },
  preference: {
    main: 'pair',
    noun: 'pair',
    blocks: false,
    settings: ['ties', 'attentionChecks', 'pagesPerParticipant'],
  },
};

/** The conditions that one person meets. */
export interface Group {
  /** Null where everybody meets every condition. Between subjects, it is the condition's name. */
  name: string | null;
  conditions: Condition[];
}

export function groupsOf({ design, conditions }: StudyDefinition): Group[] {
  const nameOf = ({ name, group }: Condition): string | null => (design === 'between' ? name : (group ?? null));
  const names = conditions.length > 0 ? [...new Set(conditions.map(nameOf))] : [null];
  return names.map((name) => ({ name, conditions: conditions.filter((condition) => nameOf(condition) === name) }));
}

/** The live providers that a search study asks under a condition, if it searches nothing frozen there. */
export function liveProviders({ kind, pages }: StudyDefinition, condition: Condition): Condition['providers'] {
  if (kind !== 'search' || condition.collection || condition.run) return undefined;
  return condition.providers ?? pages.providers;
}

export function searchesLive(study: StudyDefinition): boolean {
  return study.conditions.some((condition) => liveProviders(study, condition));
}
