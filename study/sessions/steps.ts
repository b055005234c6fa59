import type { Database } from 'better-sqlite3';
import { renderView } from '../../presentation/views.ts';
import type { Receipt, Step } from '../../static/study/protocol.d.ts';
import { pointsOf } from '../definition/questionnaires.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { type Say, sayerOf } from '../definition/wording.ts';
import { MAX_ANSWER_CHARACTERS } from '../limits.ts';
import { findGrade, findTopic, summariserFault } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { awaited, formOf, type StepForm } from './forms.ts';
import { endStep } from './leaving.ts';
import type { Participant } from './participants.ts';
import { renderStimulus } from './stimulus.ts';
import { countTrials, currentTrial, markedPages, phaseBefore, taskState, type Trial } from './trials.ts';

export function sessionPath({ study, token }: Participant): string {
  return `/study/${study}/session/${token}`;
}

/** What the screens of a step share. */
interface Setting {
  db: Database;
  study: Study;
  participant: Participant;
  trial: Trial;
  form: StepForm;
  say: Say;
  /** Below it are the step's page or results. It names the position, never the page or the condition. */
  path: string;
}

type Screen = Omit<Step, 'key' | 'position'>;

/** The topic that a step is about, with the person's progress. */
function headingOf({ db, study, participant, trial, form, say }: Setting): object {
  const practice = trial.phase === 'practice';
  const labels = study.definition.kind === 'search' ? ['yourTask', 'practiceTask'] : ['theSearch', 'practiceSearch'];
  const place = { say, position: trial.position, total: countTrials(db, participant.id) };
  if (trial.topic === null) return place;
  const { query, description, narrative } = findTopic(db, study.name, trial.topic);
  const texts = study.definition.tasks?.showQuery === false ? { title: description } : { title: query, description };
  return { ...place, label: say(labels[Number(practice)]), ...texts, narrative: !form.questionnaire && narrative };
}

function render(view: string, setting: Setting, data: object = {}): string {
  const { say, form, path, trial } = setting;
  const shared = { say, form, path, heading: headingOf(setting), answered: trial.answer !== null };
  return renderView(`study/steps/${view}`, { ...shared, pointsOf, longest: MAX_ANSWER_CHARACTERS, ...data });
}

/** A word between the parts of a session. */
function introTo(setting: Setting): string | undefined {
  const { db, study, trial, say } = setting;
  if (trial.attempt > 0) return undefined;
  const before = phaseBefore(db, trial);
  const intro = (phrase: string): string =>
    render('intro', setting, { title: say(`${phrase}Title`), text: say(phrase), label: say('goOn') });
  if (before === 'practice' && trial.phase !== 'practice') return intro('afterPractice');
  const { kind, design } = study.definition;
  const pagesBegin = kind === 'judgment' && design !== 'paper' && trial.phase === 'page' && before !== 'page';
  return pagesBegin ? intro('pages') : undefined;
}

function judgeScreen(setting: Setting, sides: ('condition' | 'otherCondition')[]): Screen {
  const { db, study, trial } = setting;
  const html = render('judge', setting, { sides: sides.map((side) => renderStimulus(db, study, trial, side)) });
  return trial.answer === null ? { kind: 'judge', html, intro: introTo(setting) } : { kind: 'rate', html };
}

function feedbackScreen(setting: Setting): Screen {
  const { db, study, trial } = setting;
  const grade = findGrade(db, study.name, trial.topic!, trial.page!);
  const truth = grade === undefined ? null : grade >= study.definition.relevantFrom ? 'relevant' : 'irrelevant';
  return { kind: 'feedback', html: render('feedback', setting, { given: trial.answer, truth }) };
}

function taskScreen(setting: Setting): Screen {
  const { db, study, trial, say } = setting;
  const limit = study.definition.tasks?.timeLimitSeconds;
  const html = render('task', setting, { limit });
  if (trial.answer !== null) return { kind: 'rate', html };
  if (trial.attempt > 0) return { kind: 'task', html, resume: taskState(db, trial) };
  const time = limit && say('timeLimit', { time: `${Math.floor(limit / 60)}:${String(limit % 60).padStart(2, '0')}` });
  const text = [say('taskIntro'), time].filter(Boolean).join(' ');
  return { kind: 'task', html, intro: render('intro', setting, { text, label: say('startTask') }) };
}

function questionnaireScreen(setting: Setting): Screen {
  const { participant, trial, form } = setting;
  const gaps = { pseudonym: participant.pseudonym, condition: trial.condition, topic: trial.topic };
  const link = form.questionnaire!.link?.replaceAll(/\{(pseudonym|condition|topic)\}/g, (_, gap: keyof typeof gaps) =>
    encodeURIComponent(gaps[gap] ?? ''),
  );
  return { kind: 'form', html: render('questionnaire', setting, { link }) };
}

const SCREENS: Record<StepForm['stimulus'], (setting: Setting) => Screen> = {
  summary: (setting) => judgeScreen(setting, ['condition']),
  pair: (setting) => judgeScreen(setting, ['condition', 'otherCondition']),
  page: (setting) => judgeScreen(setting, []),
  search: taskScreen,
  text: questionnaireScreen,
};

/** Our own instructions, as the phrases of each paragraph. */
function instructionsOf({ kind, ratings, truth, tasks }: StudyDefinition): unknown[][] {
  if (kind === 'search')
    return [['searchInstructions'], [tasks?.answer && 'searchAnswers', ratings && 'searchRatings']];
  if (kind !== 'judgment') return [[`${kind}Instructions`], ['pace']];
  return [['judgmentInstructions', ratings && 'judgmentRatings'], [truth === 'own' && 'judgmentPages'], ['pace']];
}

function briefingStep(db: Database, { definition }: Study, { id, quizTries }: Participant): Step {
  const say = sayerOf(definition);
  const count = countTrials(db, id);
  const paragraphs = instructionsOf(definition).map((phrases) =>
    phrases.flatMap((phrase) => (typeof phrase === 'string' ? say(phrase, { count }) : [])).join(' '),
  );
  const text = definition.instructions ?? paragraphs.join('\n\n');
  const html = renderView('study/steps/briefing', { say, definition, text, failedTries: quizTries });
  return { kind: 'briefing', key: `briefing ${quizTries}`, position: null, html };
}

/** What a participant is to do now. The step is left out if its key is `showing`. */
export function nextStep(
  db: Database,
  study: Study,
  participant: Participant,
  showing?: string,
): Omit<Receipt, 'conflicts'> {
  if (participant.status !== 'active') return { step: endStep(db, study, participant, participant.status) };
  if (summariserFault(study)) return { step: endStep(db, study, participant, 'paused') };
  const trial = currentTrial(db, participant.id)!;
  const form = formOf(study, trial);
  if (!participant.briefed && !form.beforeBriefing) return { step: briefingStep(db, study, participant) };

  const { position } = trial;
  const givesFeedback = awaited(form, trial) === 'continue';
  const key = `${givesFeedback ? 'feedback' : 'trial'} ${position}`;
  if (key === showing) return form.stimulus === 'search' ? { marked: markedPages(db, trial) } : {};
  const path = `${sessionPath(participant)}/${position}`;
  const screen = givesFeedback ? feedbackScreen : SCREENS[form.stimulus];
  return {
    step: { key, position, ...screen({ db, study, participant, trial, form, path, say: sayerOf(study.definition) }) },
  };
}
