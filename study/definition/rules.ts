import { topicId } from '../inputs/fields.ts';
import { HAND_MARKED, NO_STRUCTURE, type StudyDefinition } from './schema.ts';

export type Path = (string | number)[];

export interface Mistake {
  path: Path;
  /** Goes on from the setting's name, as in "is missing". */
  message: string;
}

const PAGE_SOURCES = ['collection', 'folder', 'providers', 'urls', 'run'] as const;

function* repeated(values: string[], list: string, key: string): Generator<Mistake> {
  const seen = new Set<string>();
  for (const [index, value] of values.entries()) {
    if (seen.has(value)) yield { path: [list, index, key], message: `repeats "${value}"` };
    seen.add(value);
  }
}

function* pageRules({ pages, kind }: StudyDefinition): Generator<Mistake> {
  const given = PAGE_SOURCES.filter((source) => pages[source] !== undefined);
  if (given.length !== 1) yield { path: ['pages'], message: `needs exactly one of ${PAGE_SOURCES.join(', ')}` };
  else if (kind === 'search' && !pages.collection && !pages.folder) {
    yield { path: ['pages', given[0]], message: 'cannot be searched. A search study needs a collection or a folder' };
  }
  if (pages.run && !pages.documents) yield { path: ['pages', 'documents'], message: 'is missing, and a run needs it' };
  if (pages.documents && !pages.run) yield { path: ['pages', 'documents'], message: 'is used only with a run' };
}

function* conditionRules({ kind, conditions }: StudyDefinition, index: number): Generator<Mistake> {
  const condition = conditions[index];
  const at = (key: string, message: string): Mistake => ({ path: ['conditions', index, key], message });
  if (condition.show === 'imported' && !condition.file) yield at('file', 'is missing, and imported summaries need it');
  if (condition.show !== 'imported' && condition.file) yield at('file', 'needs "show: imported"');
  for (const key of ['method', 'structure', 'words', 'lengthOf'] as const) {
    if (condition.show !== 'summary' && condition[key]) yield at(key, `has no effect with "show: ${condition.show}"`);
  }
  if (condition.lengthOf && condition.words) yield at('lengthOf', 'cannot be given together with words');
  if (condition.lengthOf && !conditions.some(({ name, lengthOf }) => name === condition.lengthOf && !lengthOf)) {
    yield at('lengthOf', 'must name another condition, one without a lengthOf of its own');
  }
  const madeAhead = {
    show: condition.show === 'imported',
    structure: condition.structure === HAND_MARKED || condition.structure === NO_STRUCTURE,
    lengthOf: condition.lengthOf,
  };
  for (const [key, used] of Object.entries(madeAhead)) {
    if (used && kind === 'search') yield at(key, 'as given needs a judgment study, whose summaries are made ahead');
  }
}

function* searchRules(study: StudyDefinition): Generator<Mistake> {
  const judgmentOnly: [Path, unknown][] = [
    [['design'], study.design === 'paper'],
    [['attentionChecks'], study.attentionChecks],
    [['pagesPerParticipant'], study.pagesPerParticipant],
    [['pages', 'perTopic'], study.pages.perTopic],
  ];
  for (const [path, used] of judgmentOnly) if (used) yield { path, message: 'as given is for judgment studies only' };
}

function* allRules(study: StudyDefinition): Generator<Mistake> {
  yield* pageRules(study);
  const names = study.conditions.map((condition) => condition.name);
  yield* repeated(names, 'conditions', 'name');
  for (const index of study.conditions.keys()) yield* conditionRules(study, index);
  if (Array.isArray(study.topics)) {
    const ids = study.topics.map((topic) => topicId(topic.id));
    yield* repeated(ids, 'topics', 'id');
  }
  if (study.kind === 'search') yield* searchRules(study);
  if (study.truth === 'qrels' && !study.qrels)
    yield { path: ['truth'], message: 'is qrels, but no qrels file is named' };
  for (const [index, { options, answer }] of study.comprehension.entries()) {
    if (options.includes(answer)) continue;
    yield { path: ['comprehension', index, 'answer'], message: 'must be one of the options, word for word' };
  }
}

/** The mistakes that lie between settings, where a schema cannot see them. */
export function brokenRules(study: StudyDefinition): Mistake[] {
  return [...allRules(study)];
}
