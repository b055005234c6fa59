import { basename } from 'node:path';
import type { Database } from 'better-sqlite3';
import { InputError } from '../../files/input-error.ts';
import { type Qrels, readQrels } from '../inputs/trec.ts';
import type { EventData } from '../sessions/events.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readItems, readPages, readStoredQrels, readTopics } from '../store/material.ts';
import { type Audience, readEvents } from '../store/responses.ts';
import type { Study } from '../store/rows.ts';

/** What is being reported or exported. */
export interface Subject {
  db: Database;
  study: Study;
  audience: Audience;
  /** Judgments that take the place of the study's own qrels. */
  qrels?: Qrels;
  qrelsFile?: string;
  /** Says how the scoring differs from the study's own, if it does. */
  rescored?: string;
}

/** Other ways to score a study than those it was launched with. */
export interface Rescoring {
  /** A file's path. */
  qrels?: string;
  unjudged?: Study['definition']['unjudged'];
  relevantFrom?: number;
}

/** A page's id as a column of a qrels file. A file's path may hold white space, which would part the column. */
export const qrelsId = (page: string): string => page.replace(/\s/g, encodeURIComponent);

export function qrelsOf({ db, study, qrels }: Subject): Qrels {
  if (qrels) return qrels;
  const topics = [...groupBy(readStoredQrels(db, study.name), ({ topic }) => topic)];
  return new Map(topics.map(([topic, rows]) => [topic, new Map(rows.map(({ page, grade }) => [page, grade]))]));
}

/** The frozen pages, and those that live providers listed. */
function pagesOf({ db, study }: Subject): Set<string> {
  const pages = new Set(readPages(db, study.name).map(({ id }) => id));
  if (study.definition.kind !== 'search') return pages;
  for (const { data } of readEvents(db, study, { pilot: true }, ['results'])) {
    for (const { page } of (JSON.parse(data) as EventData['results']).hits) pages.add(page);
  }
  return pages;
}

async function readLaterQrels(subject: Subject, path: string): Promise<Qrels> {
  const { db, study } = subject;
  const given = await readQrels(path);
  const pages = pagesOf(subject);
  const ids = new Map([...pages].map((page) => [qrelsId(page), page]));
  const qrels: Qrels = new Map();
  for (const { id: topic } of readTopics(db, study.name)) {
    const grades = given.get(topic);
    if (grades) qrels.set(topic, new Map([...grades].map(([page, grade]) => [ids.get(page) ?? page, grade])));
  }
  if (qrels.size === 0) throw new InputError(`${path} has none of the topics of the study ${study.name}.`);
  const judged = [...qrels.values()].flatMap((grades) => [...grades.keys()]);
  const matches =
    study.definition.kind === 'search'
      ? judged.some((page) => pages.has(page))
      : readItems(db, study.name).some(({ topic, page }) => qrels.get(topic)?.has(page));
  if (matches) return qrels;
  const [ours = 'none'] = pages;
  throw new InputError(
    `${path} judges none of the study's pages for their topics. It has ids such as ${judged[0]}, and the study such as ${ours}.`,
  );
}

/** The same study as if it had been made with these settings. Nothing that is stored changes. */
export async function rescore(subject: Subject, { qrels: path, unjudged, relevantFrom }: Rescoring): Promise<Subject> {
  const changes = [
    path && `against the qrels in ${basename(path)}`,
    relevantFrom !== undefined && `with grades from ${relevantFrom} as relevant`,
    unjudged && `with unjudged pages ${unjudged === 'irrelevant' ? 'as not relevant' : 'left out'}`,
  ].filter(Boolean);
  if (changes.length === 0) return subject;
  const { name, definition: own } = subject.study;
  if (own.kind === 'preference') throw new InputError(`${name} is a preference study, which no qrels score.`);
  const usesGrades = own.kind === 'assessment' || (own.qrels && (own.kind === 'search' || own.truth === 'qrels'));
  if (!path && !usesGrades)
    throw new InputError(`The study ${name} is not scored against qrels. Name some with --qrels.`);
  const definition: Study['definition'] = {
    ...own,
    truth: path ? 'qrels' : own.truth,
    unjudged: unjudged ?? own.unjudged,
    relevantFrom: relevantFrom ?? own.relevantFrom,
  };
  return {
    ...subject,
    study: { ...subject.study, definition },
    qrels: path ? await readLaterQrels(subject, path) : undefined,
    qrelsFile: path,
    rescored: `Scored again ${changes.join(', and ')}.`,
  };
}
