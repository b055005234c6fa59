import { type Random, seededRandom } from '../../analysis/numbers.ts';
import type { Step } from '../../static/study/protocol.d.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import type { EventData, EventType } from '../store/rows.ts';
import type { StudyClient } from './client.ts';
import { readResults, readTrial, recognise } from './screen.ts';

// A script knows nothing of relevance. It tosses a coin for each page, the same for all scripts, and strays from that
// as often in one condition as in another: a pilot tries the machinery, and its effects are chance.
const STRAYS_ON_SUMMARIES = 0.25;
const STRAYS_ON_PAGES = 0.1;

const WORDS_ON_A_PAGE = 700;
const SETTLING_MS = 2500;
const MS_A_WORD = 45;

interface Script {
  client: StudyClient;
  definition: StudyDefinition;
  random: Random;
  /** Of the summaries that it has seen. */
  titles: Set<string>;
  /** The trial's clock. Scripts state their times and do not wait. */
  elapsedMs: number;
}

function log<Type extends EventType>(script: Script, step: Step, type: Type, data: EventData[Type]): void {
  script.client.add({ type, data, position: step.position, elapsedMs: script.elapsedMs });
}

function spend(script: Script, typicalMs: number): number {
  const ms = Math.round(typicalMs * Math.exp(script.random() + script.random() - 1));
  script.elapsedMs += ms;
  return ms;
}

function believesRelevant({ random }: Script, page: string, strays: number): boolean {
  return seededRandom(page)() < 0.5 !== random() < strays;
}

function answer(script: Script, step: Step, given: EventData['answer']['answer']): void {
  const device = { clockGap: 0, input: 'keyboard', viewportWidth: 1280, viewportHeight: 800 } as const;
  log(script, step, 'answer', { answer: given, rtMs: script.elapsedMs, hiddenMs: 0, ...device });
  if (step.html.includes('data-controls="rating"')) rate(script, step);
}

function rate(script: Script, step: Step): void {
  log(script, step, 'rating', { rating: 1 + Math.floor((script.random() + script.random()) * 2.5) });
}

async function judge(script: Script, step: Step): Promise<void> {
  const { query, title, pageUrl, words, instruction } = readTrial(step.html);
  const page = pageUrl ? recognise(await script.client.get(pageUrl), script.titles) : title;
  if (title) script.titles.add(title);
  log(script, step, 'shown', {});
  spend(script, SETTLING_MS + MS_A_WORD * (pageUrl ? WORDS_ON_A_PAGE : words));
  const relevant = believesRelevant(script, `${query} ${page}`, pageUrl ? STRAYS_ON_PAGES : STRAYS_ON_SUMMARIES);
  answer(script, step, instruction ?? (relevant ? 'relevant' : 'irrelevant'));
}

async function search(script: Script, step: Step): Promise<void> {
  const { query, taskPath } = readTrial(step.html);
  const queryId = `q${script.client.newId()}`;
  log(script, step, 'shown', {});
  spend(script, SETTLING_MS);
  log(script, step, 'query', { queryId, query, pageNumber: 1 });
  const results = readResults(await script.client.get(`${taskPath}/search?${new URLSearchParams({ q: query })}`));
  log(script, step, 'results', { queryId, query, hits: results.map(({ hit }) => hit) });
  for (const { hit, section } of results) {
    const place = { queryId, page: hit.page, rank: hit.rank };
    if (script.random() > 1.5 / hit.rank) continue;
    spend(script, 2 * SETTLING_MS);
    if (section && script.random() < 0.5) log(script, step, 'expand', { ...place, section });
    if (script.random() < 0.6) {
      log(script, step, 'click', { ...place, target: 'title' });
      await script.client.get(`${taskPath}/page?${new URLSearchParams({ id: hit.page })}`);
      log(script, step, 'dwell', { ...place, dwellMs: spend(script, MS_A_WORD * WORDS_ON_A_PAGE), hiddenMs: 0 });
    }
    if (script.random() < 0.6) log(script, step, 'mark', { ...place, relevant: true });
  }
  answer(script, step, 'finished');
}

const ACTS: Record<Exclude<Step['kind'], 'end'>, (script: Script, step: Step) => unknown> = {
  briefing(script, step) {
    const choices = script.definition.comprehension.map(({ options, answer: right }) => options.indexOf(right));
    log(script, step, 'briefed', { choices });
  },
  judge,
  task: search,
  rate,
  feedback: (script, step) => log(script, step, 'continue', {}),
};

/** Takes one scripted participant from consent to the last screen, which it returns. */
export async function runScript(client: StudyClient, definition: StudyDefinition, seed: string): Promise<Step> {
  const random = seededRandom(seed);
  const titles = new Set<string>();
  await client.consent(definition);
  for (;;) {
    const step = await client.send();
    if (step.kind === 'end') return step;
    await ACTS[step.kind]({ client, definition, random, titles, elapsedMs: 0 }, step);
  }
}
