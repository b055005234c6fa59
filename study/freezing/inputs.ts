import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { STRUCTURE_METHODS } from '../../analysis/structure-methods.ts';
import { SUMMARY_METHODS } from '../../analysis/summary/methods.ts';
import type { ParsedStudy } from '../definition/parse.ts';
import type { Path } from '../definition/rules.ts';
import { HAND_MARKED, NO_STRUCTURE } from '../definition/schema.ts';
import { topicId } from '../inputs/fields.ts';
import { readQrels } from '../inputs/qrels.ts';
import { readTopics } from '../inputs/topics.ts';
import type { Qrels } from '../inputs/types.ts';
import type { TopicRow } from '../store/rows.ts';
import { type FindImported, readImported } from './summaries.ts';

export interface StudyInputs {
  topics: TopicRow[];
  qrels: Qrels;
  imported: Map<string, FindImported>;
}

function checkMethods({ definition, fault }: ParsedStudy): void {
  const known = {
    method: Object.keys(SUMMARY_METHODS),
    structure: [...Object.keys(STRUCTURE_METHODS), HAND_MARKED, NO_STRUCTURE],
  };
  for (const [index, condition] of definition.conditions.entries()) {
    for (const key of ['method', 'structure'] as const) {
      const name = condition[key];
      if (!name || known[key].includes(name)) continue;
      throw fault(['conditions', index, key], `is "${name}", which is unknown. Choose from: ${known[key].join(', ')}`);
    }
  }
}

function checkFiles({ definition, fault }: ParsedStudy, folder: string): void {
  const { topics, qrels, pages, conditions } = definition;
  const files: [Path, unknown][] = [
    [['topics'], topics],
    [['qrels'], qrels],
    ...(['folder', 'urls', 'run'] as const).map((key): [Path, unknown] => [['pages', key], pages[key]]),
    ...(pages.documents ?? []).map((file, index): [Path, unknown] => [['pages', 'documents', index], file]),
    ...conditions.map(({ file }, index): [Path, unknown] => [['conditions', index, 'file'], file]),
  ];
  for (const [path, file] of files) {
    if (typeof file !== 'string' || existsSync(resolve(folder, file))) continue;
    throw fault(path, `names ${resolve(folder, file)}, which does not exist`);
  }
}

async function topicsOf({ definition, fault }: ParsedStudy, folder: string): Promise<TopicRow[]> {
  const listed =
    typeof definition.topics === 'string' ? await readTopics(resolve(folder, definition.topics)) : definition.topics;
  const practice = definition.practiceTopics.map(topicId);
  const topics = listed.map(({ id, query, description, narrative, answer }, position): TopicRow => ({
    id: topicId(id),
    position,
    query,
    description: description ?? null,
    narrative: narrative ?? null,
    answer: answer ?? null,
    practice: practice.includes(topicId(id)) ? 1 : 0,
  }));
  const unknown = practice.findIndex((id) => !topics.some((topic) => topic.id === id));
  if (unknown >= 0) throw fault(['practiceTopics', unknown], `is "${practice[unknown]}", but no topic has that id`);
  if (topics.every((topic) => topic.practice)) throw fault(['practiceTopics'], 'leaves no topic for the study itself');
  return topics;
}

/** Reads and checks all that a study file names, apart from its pages, before anything is stored. */
export async function readInputs(parsed: ParsedStudy, folder: string): Promise<StudyInputs> {
  const { definition, fault } = parsed;
  checkMethods(parsed);
  checkFiles(parsed, folder);
  const topics = await topicsOf(parsed, folder);
  const qrels: Qrels = definition.qrels ? await readQrels(resolve(folder, definition.qrels)) : new Map();
  if (definition.qrels && !topics.some(({ id }) => qrels.has(id)))
    throw fault(['qrels'], "has none of the study's topics");
  const imported = new Map<string, FindImported>();
  for (const condition of definition.conditions) {
    if (condition.show === 'imported') imported.set(condition.name, await readImported(condition, folder));
  }
  return { topics, qrels, imported };
}
