import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { STRUCTURE_METHODS } from '../../analysis/structure-methods.ts';
import { SUMMARY_METHODS } from '../../analysis/summary/methods.ts';
import { readText } from '../../files/text.ts';
import type { ParsedStudy } from '../definition/parse.ts';
import { namedPaths, type Path } from '../definition/rules.ts';
import { HAND_MARKED, NO_STRUCTURE } from '../definition/schema.ts';
import { parseWording, type Wording } from '../definition/wording.ts';
import { topicId } from '../inputs/table.ts';
import { readTopicFile } from '../inputs/topics.ts';
import { type Qrels, readQrels, readRun, type Run } from '../inputs/trec.ts';
import type { TopicRow } from '../store/rows.ts';
import { type FindImported, readImported } from './summaries.ts';

export interface StudyInputs {
  topics: TopicRow[];
  qrels: Qrels;
  /** The known grades of an assessment's gold questions. */
  gold: Qrels;
  /** These two are by condition. */
  imported: Map<string, FindImported>;
  runs: Map<string, Run>;
  wording?: Wording;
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
  for (const [setting, path] of namedPaths(definition)) {
    // Imported summaries are made from the draft's pages, so they may come later.
    if (setting.at(-1) === 'file' || existsSync(resolve(folder, path))) continue;
    throw fault(setting, `names ${resolve(folder, path)}, which does not exist`);
  }
}

async function topicsOf({ definition, fault }: ParsedStudy, folder: string): Promise<TopicRow[]> {
  const listed =
    typeof definition.topics === 'string' ? await readTopicFile(resolve(folder, definition.topics)) : definition.topics;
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
  const bare = definition.tasks?.showQuery === false && topics.find(({ description }) => !description);
  if (bare) throw fault(['tasks', 'showQuery'], `is false, but topic ${bare.id} has no description to show instead`);
  return topics;
}

/** Reads a run or qrels, of which at least one topic must be the study's. */
export async function readForTopics<ByTopic extends Map<string, unknown>>(
  { parsed, folder, topics }: { parsed: ParsedStudy; folder: string; topics: TopicRow[] },
  [setting, path]: [Path, string],
  read: (path: string) => Promise<ByTopic>,
): Promise<ByTopic> {
  const byTopic = await read(resolve(folder, path));
  if (topics.some(({ id }) => byTopic.has(id))) return byTopic;
  throw parsed.fault(setting, "has none of the study's topics");
}

/** Reads and checks all that a study file names, apart from its pages, before anything is stored. */
export async function readInputs(parsed: ParsedStudy, folder: string): Promise<StudyInputs> {
  const { definition } = parsed;
  checkMethods(parsed);
  checkFiles(parsed, folder);
  const topics = await topicsOf(parsed, folder);
  const place = { parsed, folder, topics };
  const qrelsAt = async (setting: Path, path?: string): Promise<Qrels> =>
    path ? readForTopics(place, [setting, path], readQrels) : new Map();
  const inputs: StudyInputs = {
    topics,
    qrels: await qrelsAt(['qrels'], definition.qrels),
    gold: await qrelsAt(['gold', 'qrels'], definition.gold?.qrels),
    imported: new Map(),
    runs: new Map(),
  };
  for (const [index, condition] of definition.conditions.entries()) {
    const { name, file, run } = condition;
    if (file && existsSync(resolve(folder, file))) inputs.imported.set(name, await readImported(condition, folder));
    if (run) inputs.runs.set(name, await readForTopics(place, [['conditions', index, 'run'], run], readRun));
  }
  if (typeof definition.wording !== 'string') return { ...inputs, wording: definition.wording };
  const file = resolve(folder, definition.wording);
  return { ...inputs, wording: parseWording(await readText(file), file) };
}
