import { topicId } from '../inputs/table.ts';
import { groupsOf, KINDS } from './presets.ts';
import { questionFaults, TYPED_ANSWER } from './questionnaires.ts';
import { HAND_MARKED, NO_STRUCTURE, type StudyDefinition } from './schema.ts';
import { isShipped, wordingFaults } from './wording.ts';

export type Path = (string | number)[];

export interface Mistake {
  path: Path;
  /** Goes on from the setting's name, as in "is missing". */
  message: string;
}

function* repeated(items: { name: string }[], list: Path, key = 'name'): Generator<Mistake> {
  const seen = new Set<string>();
  for (const [index, { name: value }] of items.entries()) {
    if (seen.has(value)) yield { path: [...list, index, key], message: `repeats "${value}"` };
    seen.add(value);
  }
}

function* pageRules({ pages, kind }: StudyDefinition): Generator<Mistake> {
  const at = (key: string, message: string): Mistake => ({ path: ['pages', key], message });
  const among = (...keys: (keyof typeof pages)[]): string[] => keys.filter((key) => pages[key] !== undefined);
  const lists = among('providers', 'urls', 'run', 'runs');
  const stores = among('collection', 'folder');
  const ranked = Boolean(pages.run ?? pages.runs);
  if (lists.length + (ranked ? 0 : stores.length) !== 1 || stores.length > 1) {
    yield { path: ['pages'], message: 'needs exactly one of collection, folder, providers, urls, run, runs' };
  } else if (kind === 'search' && (ranked || pages.urls)) {
    yield at(lists[0], 'cannot be searched. A search study needs a collection, a folder or providers');
  } else if (ranked && !pages.documents && stores.length === 0) {
    yield at('documents', 'is missing, and a run needs it. A collection or a folder can stand in its place');
  }
  if (pages.documents && !ranked) yield at('documents', 'is used only with a run');
  else if (pages.documents && stores.length > 0) yield at('documents', `cannot be given together with ${stores[0]}`);
  if (pages.depth && !pages.runs) yield at('depth', 'is used only with runs. For one source, set perTopic');
  if (pages.perTopic && pages.runs) yield at('perTopic', 'cannot be given with runs. Set depth');
  if (pages.perTopic && kind === 'search') yield at('perTopic', 'has no effect in a search study');
}

function* conditionRules({ kind, conditions, design, pages }: StudyDefinition, index: number): Generator<Mistake> {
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
  const rankings = (['providers', 'collection', 'run'] as const).filter((key) => condition[key]);
  if (rankings.length > 0 && kind !== 'search') yield at(rankings[0], 'is for search studies only');
  else if (rankings.length > 1) yield at(rankings[1], `cannot be given together with ${rankings[0]}`);
  else if (condition.run && pages.providers)
    yield at('run', 'needs a collection or a folder under pages, to hold its pages');
  for (const key of ['group', 'level'] as const) {
    if (design === 'mixed' && !condition[key]) yield at(key, 'is missing, and a mixed design needs it');
    if (design !== 'mixed' && condition[key]) yield at(key, 'needs "design: mixed"');
  }
}

function* kindRules(study: StudyDefinition): Generator<Mistake> {
  const { kind, design, conditions, grades, relevantFrom } = study;
  const at = (key: string, message: string): Mistake => ({ path: [key], message });
  for (const key of new Set(Object.values(KINDS).flatMap(({ settings }) => settings))) {
    const value = study[key as keyof StudyDefinition];
    if (value !== undefined && value !== 0 && !KINDS[kind].settings.includes(key))
      yield at(key, `has no effect with "kind: ${kind}"`);
  }
  if (design === 'paper' ? kind !== 'judgment' : design !== 'counterbalanced' && !KINDS[kind].blocks) {
    yield at('design', `cannot be ${design} with "kind: ${kind}"`);
  }
  if (kind === 'assessment') {
    if (conditions.length > 0) yield at('conditions', 'has no effect in an assessment, which shows whole pages alone');
    if (!grades) yield at('grades', 'is missing. List the labels from grade 0 up, as in [Not relevant, Relevant]');
    else if (relevantFrom < 1 || relevantFrom >= grades.length)
      yield at('relevantFrom', `must be a grade from 1 to ${grades.length - 1}`);
  } else if (conditions.length === 0) {
    yield at('conditions', 'is missing');
  } else if (conditions.length === 1 && (kind === 'preference' || design === 'between')) {
    yield at('conditions', 'needs at least 2 in its list');
  }
}

/** Only a full cross of groups and levels tells their effects apart. */
function* mixedRules(study: StudyDefinition): Generator<Mistake> {
  if (!study.conditions.every(({ group, level }) => group && level)) return;
  const groups = groupsOf(study).map(({ conditions }) => conditions.map(({ level }) => level).sort());
  const levels = [...new Set(groups.flat())].sort();
  if (groups.length < 2 || levels.length < 2 || groups.some((own) => own.join() !== levels.join())) {
    yield {
      path: ['conditions'],
      message: 'needs two or more groups and levels, and one condition for each level in each group',
    };
  }
}

function* questionnaireRules(study: StudyDefinition, index: number): Generator<Mistake> {
  const form = study.questionnaires![index];
  const here = ['questionnaires', index];
  if ([form.preset, form.questions, form.link].filter(Boolean).length !== 1) {
    yield { path: here, message: 'needs exactly one of preset, questions, link' };
  }
  if (form.when === 'after-condition' && (!KINDS[study.kind].blocks || study.design === 'paper')) {
    yield {
      path: [...here, 'when'],
      message: 'cannot be after-condition, as this study has no block for each condition',
    };
  }
  if (form.name === TYPED_ANSWER.questionnaire)
    yield { path: [...here, 'name'], message: "is kept for a task's typed answer" };
  yield* repeated(form.questions ?? [], [...here, 'questions']);
  for (const [number, question] of (form.questions ?? []).entries()) {
    for (const [key, message] of questionFaults(question)) yield { path: [...here, 'questions', number, key], message };
  }
}

/** The mistakes that lie between settings, where a schema cannot see them. */
export function* brokenRules(study: StudyDefinition): Generator<Mistake> {
  const { conditions, topics, wording, questionnaires = [] } = study;
  yield* pageRules(study);
  yield* kindRules(study);
  yield* repeated(conditions, ['conditions']);
  for (const index of conditions.keys()) yield* conditionRules(study, index);
  if (study.design === 'mixed') yield* mixedRules(study);
  const ids = Array.isArray(topics) ? topics.map(({ id }) => ({ name: topicId(id) })) : [];
  yield* repeated(ids, ['topics'], 'id');
  yield* repeated(questionnaires, ['questionnaires']);
  for (const index of questionnaires.keys()) yield* questionnaireRules(study, index);
  if (typeof wording === 'object') {
    for (const [key, message] of wordingFaults(wording)) yield { path: ['wording', key], message };
  }
  if (!wording && !isShipped(study.language)) {
    yield {
      path: ['language'],
      message: 'is not one that comes with Skimtree (en, de), so it needs a file under wording',
    };
  }
  if (study.unjudged && !study.qrels) yield { path: ['unjudged'], message: 'is set, but no qrels file is named' };
  if (study.truth === 'qrels' && !study.qrels)
    yield { path: ['truth'], message: 'is qrels, but no qrels file is named' };
  for (const [index, { options, answer }] of study.comprehension.entries()) {
    if (options.includes(answer)) continue;
    yield { path: ['comprehension', index, 'answer'], message: 'must be one of the options, word for word' };
  }
}

/** Every file and folder that a study file names, with the setting that names it. */
export function namedPaths({ topics, qrels, gold, wording, pages, conditions }: StudyDefinition): [Path, string][] {
  const settings: [Path, unknown][] = [
    [['topics'], topics],
    [['qrels'], qrels],
    [['gold', 'qrels'], gold?.qrels],
    [['wording'], wording],
    ...Object.entries({ folder: pages.folder, urls: pages.urls, run: pages.run }).map(
      ([key, path]): [Path, unknown] => [['pages', key], path],
    ),
    ...(['runs', 'documents'] as const).flatMap((key) =>
      (pages[key] ?? []).map((path, index): [Path, unknown] => [['pages', key, index], path]),
    ),
    ...conditions.flatMap((condition, index) =>
      (['file', 'run'] as const).map((key): [Path, unknown] => [['conditions', index, key], condition[key]]),
    ),
  ];
  return settings.filter((setting): setting is [Path, string] => typeof setting[1] === 'string');
}
