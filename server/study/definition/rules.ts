import { type Condition, HAND_MARKED, type StudyDefinition } from './schema.ts';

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

function* conditionRules(condition: Condition, index: number, kind: StudyDefinition['kind']): Generator<Mistake> {
  const at = (key: string, message: string): Mistake => ({ path: ['conditions', index, key], message });
  if (condition.show === 'imported' && !condition.file) yield at('file', 'is missing, and imported summaries need it');
  if (condition.show !== 'imported' && condition.file) yield at('file', 'needs "show: imported"');
  for (const key of ['method', 'structure', 'words'] as const) {
    if (condition.show !== 'summary' && condition[key]) yield at(key, `has no effect with "show: ${condition.show}"`);
  }
  if (kind === 'search' && (condition.show === 'imported' || condition.structure === HAND_MARKED)) {
    const key = condition.show === 'imported' ? 'show' : 'structure';
    yield at(key, 'needs a judgment study: a search study summarises for whatever people type');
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
  for (const [index, condition] of study.conditions.entries()) yield* conditionRules(condition, index, study.kind);
  if (Array.isArray(study.topics)) {
    const ids = study.topics.map((topic) => topic.id);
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
