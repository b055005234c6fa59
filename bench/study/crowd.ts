import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { ClientEvent, Step } from '../../static/study/protocol.d.ts';
import { designOf } from '../../study/design/stored.ts';
import { type Reply, StudyClient } from '../../study/pilot/client.ts';
import { runScript } from '../../study/pilot/script.ts';
import type { EventData } from '../../study/sessions/events.ts';
import { groupBy, mean } from '../../study/statistics/descriptive.ts';
import { readEvents, readParticipants, readResponses, readTrials } from '../../study/store/responses.ts';
import type { Study } from '../../study/store/rows.ts';
import type { KillableServer } from './killable-server.ts';

export interface Crowd {
  participants: number;
  kills: number;
  /** The mean pause before each answer. */
  pauseMs: number;
}

export interface CrowdOutcome {
  acknowledged: number;
  /** Acknowledged answers that are not in the events exactly once, or not in their trial and responses as they were given. */
  lostOrRepeated: number;
  storedAnswers: number;
  completed: number;
  kills: number;
  /** Requests that were sent again because their connection broke. */
  retries: number;
  saveMs: number[];
}

interface Tally extends Pick<CrowdOutcome, 'retries' | 'saveMs'> {
  answers: ClientEvent[];
}

/** Tries again when the connection breaks, as the browser's outbox does, and notes what was acknowledged. */
class PersistentClient extends StudyClient {
  readonly #tally: Tally;
  readonly #pauseMs: number;

  constructor(origin: string, tally: Tally, pauseMs: number) {
    super(origin);
    this.#tally = tally;
    this.#pauseMs = pauseMs;
  }

  override async send(): Promise<Step> {
    await sleep(this.#pauseMs * 2 * Math.random());
    const answers = this.outbox.filter(({ type }) => type === 'answer');
    const start = performance.now();
    const step = await super.send();
    if (answers.length > 0) this.#tally.saveMs.push(performance.now() - start);
    this.#tally.answers.push(...answers);
    return step;
  }

  protected override async request(url: URL, init: RequestInit): Promise<Reply> {
    for (;;) {
      const reply = await super.request(url, init).catch(() => undefined);
      if (reply) return reply;
      this.#tally.retries++;
      await sleep(200 + 400 * Math.random());
    }
  }
}

function countLostOrRepeated(db: Database, studies: Study[], answers: ClientEvent[]): number {
  const placeOf = ({ participant, position }: { participant: string; position: number | null }): string =>
    `${participant} ${position}`;
  const stored = studies.flatMap((study) => {
    const trials = new Map([...readTrials(db, study)].map((trial) => [placeOf(trial), trial]));
    const responses = groupBy([...readResponses(db, study)], placeOf);
    return [...readEvents(db, study)].map((event) => ({
      ...event,
      trial: trials.get(placeOf(event)),
      responses: responses.get(placeOf(event)) ?? [],
    }));
  });
  const events = groupBy(stored, ({ eventId }) => eventId);
  return answers.filter(({ id, data }) => {
    if (events.get(id)?.length !== 1) return true;
    const [{ phase, trial, responses }] = events.get(id)!;
    const { answer, rtMs, responses: given = {} } = data as EventData['answer'];
    const filled = Object.values(given).flat().filter(Boolean);
    if (filled.join() !== responses.map(({ value, text }) => value ?? text).join()) return true;
    if (phase === 'questionnaire') return false;
    return trial?.rtMs !== rtMs || answer !== (trial.givenGrade === null ? trial.answer : `grade-${trial.givenGrade}`);
  }).length;
}

/** Runs scripts through launched studies all at once, with the server killed at even steps of their progress. */
export async function runCrowd(
  server: KillableServer,
  db: Database,
  studies: Study[],
  crowd: Crowd,
): Promise<CrowdOutcome> {
  const tally: Tally = { answers: [], retries: 0, saveMs: [] };
  const total = crowd.participants * mean(studies.map((study) => designOf(db, study).plan(0, 0).length))!;
  let running = true;
  let kills = 0;
  async function killNowAndThen(): Promise<void> {
    while (running && kills < crowd.kills) {
      await sleep(1);
      if (tally.answers.length < (total * (kills + 1)) / (crowd.kills + 2)) continue;
      await server.kill();
      kills++;
      await server.start();
    }
  }
  const scripts = Array.from({ length: crowd.participants }, async (_, index) => {
    await sleep(crowd.pauseMs * 2 * Math.random());
    await runScript(
      new PersistentClient(server.url, tally, crowd.pauseMs),
      db,
      studies[index % studies.length],
      String(index),
    );
  });
  await Promise.all([Promise.all(scripts).finally(() => (running = false)), killNowAndThen()]);

  return {
    acknowledged: tally.answers.length,
    lostOrRepeated: countLostOrRepeated(db, studies, tally.answers),
    storedAnswers: studies.flatMap((study) => [...readEvents(db, study)]).filter(({ type }) => type === 'answer')
      .length,
    completed: studies.flatMap((study) => readParticipants(db, study)).filter(({ status }) => status === 'completed')
      .length,
    kills,
    retries: tally.retries,
    saveMs: tally.saveMs,
  };
}
