import type { Database } from 'better-sqlite3';
import { renderView } from '../../presentation/views.ts';
import type { Step } from '../../static/study/protocol.d.ts';
import { findGrade, findTopic } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { summariserFault } from '../summariser.ts';
import { endStep } from './ending.ts';
import type { Participant } from './participants.ts';
import { renderStimulus } from './stimulus.ts';
import { taskState } from './task-state.ts';
import { awaited, countTrials, currentTrial, findTrial, type Trial } from './trials.ts';

export function sessionPath({ study, token }: Participant): string {
  return `/study/${study}/session/${token}`;
}

/** What the views of a trial share. */
interface Setting {
  db: Database;
  study: Study;
  trial: Trial;
  /** Below it are the trial's page or results. It names the position, never the page or the condition. */
  path: string;
  heading: object;
}

type Screen = Omit<Step, 'key' | 'position'>;

/** A word between the parts of a judgment study. */
function introTo({ db, study, trial }: Setting): string | undefined {
  if (trial.attempt > 0) return undefined;
  const before = findTrial(db, trial.participantId, trial.position - 1)?.phase;
  const intro = (title: string, text: string): string =>
    renderView('study/steps/intro', { title, text, label: 'Go on' });
  if (before === 'practice' && trial.phase !== 'practice') {
    return intro('That was the practice', 'From here on your answers count, and you will get no feedback on them.');
  }
  if (trial.phase === 'page' && before !== 'page' && study.definition.design === 'counterbalanced') {
    return intro('Now the whole pages', 'Judge each page by what you see in it, whatever you said of its summary.');
  }
  return undefined;
}

function judgmentScreen(setting: Setting): Screen {
  const { db, study, trial, path, heading } = setting;
  const answered = trial.answer !== null;
  const content =
    trial.phase === 'page'
      ? { pageUrl: `${path}/page`, rated: false }
      : { stimulus: renderStimulus(db, study, trial), rated: study.definition.ratings };
  const html = renderView('study/steps/judge', { heading, answered, ...content });
  return answered ? { kind: 'rate', html } : { kind: 'judge', html, intro: introTo(setting) };
}

function feedbackScreen({ db, study, trial, path, heading }: Setting): Screen {
  const grade = findGrade(db, study.name, trial.topic, trial.page!);
  const html = renderView('study/steps/feedback', {
    heading,
    pageUrl: `${path}/page`,
    saidRelevant: trial.answer === 'relevant',
    isRelevant: grade === undefined ? null : grade >= study.definition.relevantFrom,
  });
  return { kind: 'feedback', html };
}

function taskScreen({ db, study, trial, path, heading }: Setting): Screen {
  const answered = trial.answer !== null;
  const html = renderView('study/steps/task', { heading, path, answered, rated: study.definition.ratings });
  if (answered) return { kind: 'rate', html };
  if (trial.attempt > 0) return { kind: 'task', html, resume: taskState(db, trial) };
  const text = 'Search, mark the pages that are relevant, and finish the task when you are done.';
  return { kind: 'task', html, intro: renderView('study/steps/intro', { heading, text, label: 'Start the task' }) };
}

function briefingStep(db: Database, { definition }: Study, participant: Participant, key: string): Step {
  const data = { definition, trials: countTrials(db, participant.id), failedTries: participant.quizTries };
  return { kind: 'briefing', key, position: null, html: renderView('study/steps/briefing', data) };
}

/** What a participant is to do now, unless that is the step whose key is `showing`. */
export function nextStep(db: Database, study: Study, participant: Participant, showing?: string): Step | undefined {
  if (participant.status !== 'active') return endStep(db, study, participant, participant.status);
  if (summariserFault(study)) return endStep(db, study, participant, 'paused');
  if (!participant.briefed) return briefingStep(db, study, participant, `briefing ${participant.quizTries}`);

  const trial = currentTrial(db, participant.id)!;
  const { position } = trial;
  const givesFeedback = awaited(study, trial) === 'continue';
  const key = `${givesFeedback ? 'feedback' : 'trial'} ${position}`;
  if (key === showing) return undefined;

  const searching = study.definition.kind === 'search';
  const label =
    trial.phase === 'practice' ? `Practice ${searching ? 'task' : 'search'}` : searching ? 'Your task' : 'The search';
  const heading = {
    topic: findTopic(db, study.name, trial.topic),
    label,
    position,
    total: countTrials(db, participant.id),
  };
  const screen = searching ? taskScreen : givesFeedback ? feedbackScreen : judgmentScreen;
  return { key, position, ...screen({ db, study, trial, heading, path: `${sessionPath(participant)}/${position}` }) };
}
