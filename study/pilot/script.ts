import type { Database } from 'better-sqlite3';
import { load } from 'cheerio/slim';
import { type Random, seededRandom, shuffled } from '../../analysis/numbers.ts';
import { countWords } from '../../analysis/text/words.ts';
import type { Step } from '../../static/study/protocol.d.ts';
import { pointsOf, type Question } from '../definition/questionnaires.ts';
import type { EventData, EventType } from '../sessions/events.ts';
import { type Choice, formOf, type StepForm } from '../sessions/forms.ts';
import { findParticipant } from '../sessions/participants.ts';
import { findTrial, type Trial } from '../sessions/trials.ts';
import { findTopic } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import type { StudyClient } from './client.ts';

// A script answers through the real routes, and looks up in the database what a person would read off the screen.
// It knows nothing of relevance: it tosses a coin for each page, the same for all scripts, and strays from that as
// often in one condition as in another. So a pilot tries the machinery, and its effects are chance.
const STRAYS_ON_SUMMARIES = 0.25;
const STRAYS_ON_PAGES = 0.1;
const GIVES_UP = 0.3;

const WORDS_ON_A_PAGE = 700;
const SETTLING_MS = 2500;
const MS_A_WORD = 45;

/** A script at one step. */
interface Script {
  db: Database;
  study: Study;
  client: StudyClient;
  random: Random;
  step: Step;
  trial: Trial;
  form: StepForm;
  /** The step's clock. Scripts state their times and do not wait. */
  elapsedMs: number;
}

function log<Type extends EventType>(script: Script, type: Type, data: EventData[Type]): void {
  script.client.add({ type, data, position: script.step.position, elapsedMs: script.elapsedMs });
}

function spend(script: Script, typicalMs: number): number {
  const ms = Math.round(typicalMs * Math.exp(script.random() + script.random() - 1));
  script.elapsedMs += ms;
  return ms;
}

function pick<T>(options: T[], random: Random): T {
  return shuffled(options, random)[0];
}

function fillIn(question: Question, random: Random): string {
  const { type, options, max, min = Math.min(0, max ?? 0) } = question;
  if (type === 'text') return 'A script typed this.';
  if (type === 'scale') return String(pick(pointsOf(question), random));
  return String(
    options ? 1 + Math.floor(random() * options.length) : Math.round(min + random() * ((max ?? min + 100) - min)),
  );
}

function answer(script: Script, given: string, typed?: string): void {
  const { fields, rating } = script.form;
  const filled = fields.map((question) => [question.name, [typed ?? fillIn(question, script.random)]]);
  const responses = fields.length > 0 ? Object.fromEntries(filled) : undefined;
  const device = { clockGap: 0, input: 'keyboard', viewportWidth: 1280, viewportHeight: 800 } as const;
  log(script, 'answer', { answer: given, responses, rtMs: script.elapsedMs, hiddenMs: 0, ...device });
  if (rating) rate(script);
}

function rate(script: Script): void {
  log(script, 'rating', { rating: 1 + Math.floor((script.random() + script.random()) * 2.5) });
}

function decide({ trial, form, random }: Script): Choice {
  const choices = form.choices.filter(({ look }) => !look);
  if (trial.phase === 'check') {
    const wanted = trial.expected ? ['relevant', 'left'] : ['irrelevant', 'right'];
    return choices.find((choice) => wanted.includes(choice.answer))!;
  }
  if (form.stimulus === 'pair') return pick(choices, random);
  const belief = pick(choices, seededRandom(`${trial.topic} ${trial.page}`));
  const strays = random() < (form.stimulus === 'page' ? STRAYS_ON_PAGES : STRAYS_ON_SUMMARIES);
  return strays
    ? pick(
        choices.filter((choice) => choice !== belief),
        random,
      )
    : belief;
}

async function judge(script: Script): Promise<void> {
  const $ = load(script.step.html);
  const pageUrl = $('[data-page]').attr('data-page');
  if (pageUrl) await script.client.get(pageUrl);
  log(script, 'shown', {});
  spend(script, SETTLING_MS + MS_A_WORD * (pageUrl ? WORDS_ON_A_PAGE : countWords($('.stimulus-body').text())));
  answer(script, decide(script).value);
}

/** The results of a results page, each with its link and the heading of a section that can be opened, if it has one. */
function readResults(html: string): { hit: EventData['results']['hits'][number]; href: string; section: string }[] {
  const $ = load(html);
  return [...$('.result')].map((result, index) => {
    const link = $('h2 a', result);
    const href = link.attr('href')!.split('#')[0];
    const tree = $(`.answer[data-rank="${index + 1}"] .tree`);
    const lines = [...tree.find('summary, p').not('.later, .later *, .closed > div *')].map((line) => $(line).text());
    const hit = {
      page: new URLSearchParams(href.split('?')[1]).get('id')!,
      rank: index + 1,
      title: link.text(),
      snippet: $('.snippet', result).text(),
      summary: tree.length > 0 ? lines.join('\n') : null,
    };
    return { hit, href, section: tree.find('.closed > summary').first().text() };
  });
}

async function search(script: Script): Promise<void> {
  const { db, study, client, random, step, trial } = script;
  const { query, answer: right } = findTopic(db, study.name, trial.topic!);
  const path = load(step.html)('[data-path]').attr('data-path');
  const queryId = `q${client.newId()}`;
  const limitMs = 1000 * (study.definition.tasks?.timeLimitSeconds ?? Infinity);
  log(script, 'shown', {});
  spend(script, Math.min(SETTLING_MS, limitMs / 3));
  log(script, 'query', { queryId, query, pageNumber: 1 });
  const results = readResults(await client.get(`${path}/search?${new URLSearchParams({ q: query })}`));
  log(script, 'results', { queryId, query, hits: results.map(({ hit }) => hit) });
  const viewed: EventData['viewed'] = { queryId, results: [], scroll: [] };
  for (const { hit, href, section } of results) {
    const place = { queryId, page: hit.page, rank: hit.rank };
    if (random() > 1.5 / hit.rank || script.elapsedMs >= limitMs) continue;
    const visibleMs = spend(script, 2 * SETTLING_MS);
    viewed.results.push({ page: hit.page, rank: hit.rank, visibleMs, hoverMs: 0, lines: [] });
    if (section && random() < 0.5) log(script, 'expand', { ...place, section });
    if (random() < 0.6) {
      log(script, 'click', { ...place, target: 'title' });
      await client.get(href);
      log(script, 'dwell', { ...place, dwellMs: spend(script, MS_A_WORD * WORDS_ON_A_PAGE), hiddenMs: 0 });
    }
    if (random() < 0.6) log(script, 'mark', { ...place, relevant: true });
  }
  log(script, 'viewed', viewed);
  answer(script, script.elapsedMs >= limitMs ? 'time-up' : 'finished', random() < GIVES_UP ? '' : right?.split('|')[0]);
}

const ACTS: Record<Exclude<Step['kind'], 'briefing' | 'end'>, (script: Script) => unknown> = {
  judge,
  task: search,
  form(script) {
    log(script, 'shown', {});
    spend(script, SETTLING_MS * (1 + script.form.fields.length));
    answer(script, 'finished');
  },
  rate,
  feedback: (script) => log(script, 'continue', {}),
};

/** Takes one scripted participant from consent to the last screen. False if the study had no place left. */
export async function runScript(client: StudyClient, db: Database, study: Study, seed: string): Promise<boolean> {
  const random = seededRandom(seed);
  const token = await client.consent(study.definition);
  if (!token) return false;
  const { id } = findParticipant(db, study.name, token)!;
  for (let step = await client.send(); step.kind !== 'end'; step = await client.send()) {
    if (step.kind === 'briefing') {
      const choices = study.definition.comprehension.map(({ options, answer: right }) => options.indexOf(right));
      client.add({ type: 'briefed', data: { choices }, position: null, elapsedMs: 0 });
    } else {
      const trial = findTrial(db, id, step.position!)!;
      await ACTS[step.kind]({ db, study, client, random, step, trial, form: formOf(study, trial), elapsedMs: 0 });
    }
  }
  return true;
}
