import { KINDS } from '../definition/presets.ts';
import {
  pointsOf,
  type Question,
  type Questionnaire,
  questionsOf,
  TYPED_ANSWER,
} from '../definition/questionnaires.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { type Say, sayerOf } from '../definition/wording.ts';
import { MAX_ANSWER_CHARACTERS } from '../limits.ts';
import type { Answer, PlannedTrial, ResponseRow, Study } from '../store/rows.ts';
import type { Trial } from './trials.ts';

/** A button that answers a step and stops its clock. */
export interface Choice {
  /** What the browser sends. */
  value: string;
  answer: Answer;
  grade?: number;
  label: string;
  key?: string;
  look?: 'primary' | 'quiet' | 'hidden';
}

/** What a step shows and asks. Its screen is drawn from this, and its answers are checked against it. */
export interface StepForm {
  stimulus: 'summary' | 'pair' | 'page' | 'search' | 'text';
  prompt?: string;
  choices: Choice[];
  /** Questions that are sent along with the choice. */
  fields: Question[];
  /** A question with a scale from 1 to 5. It comes after the choice, so that it stays out of the timing. */
  rating?: string | false;
  /** The page is shown afterwards. */
  feedback?: boolean;
  questionnaire?: Questionnaire;
  beforeBriefing?: boolean;
}

function choice(answer: Answer, label: string, rest: Partial<Choice> = {}): Choice {
  return { value: answer, answer, label, ...rest };
}

function yesOrNo(say: Say): Choice[] {
  return [choice('relevant', say('relevant'), { key: 'Y' }), choice('irrelevant', say('irrelevant'), { key: 'N' })];
}

type FormMaker = (study: StudyDefinition, say: Say, trial: PlannedTrial) => StepForm;

const FORMS: Record<Exclude<PlannedTrial['phase'], 'practice' | 'check'>, FormMaker> = {
  summary: ({ ratings }, say, { phase }) => ({
    stimulus: 'summary',
    prompt: say('isRelevant'),
    choices: yesOrNo(say),
    fields: [],
    rating: ratings && say('rateSummary'),
    feedback: phase === 'practice',
  }),
  page({ grades, relevantFrom }, say) {
    const graded = grades?.map((label, grade) =>
      choice(grade >= relevantFrom ? 'relevant' : 'irrelevant', label, {
        value: `grade-${grade}`,
        grade,
        key: String(grade),
      }),
    );
    const choices = [...(graded ?? yesOrNo(say)), choice('cannot-judge', say('cannotJudge'), { look: 'quiet' })];
    return { stimulus: 'page', prompt: say(grades ? 'howRelevant' : 'isRelevant'), choices, fields: [] };
  },
  pair({ ties = true }, say) {
    const tie = ties ? [choice('tie', say('tie'), { key: 'S' })] : [];
    const choices = [choice('left', say('left'), { key: 'A' }), ...tie, choice('right', say('right'), { key: 'B' })];
    return { stimulus: 'pair', prompt: say('whichIsBetter'), choices, fields: [] };
  },
  task: ({ tasks, ratings }, say) => ({
    stimulus: 'search',
    choices: [
      choice('finished', say('finishTask'), { look: 'primary' }),
      ...(tasks?.timeLimitSeconds ? [choice('time-up', '', { look: 'hidden' })] : []),
    ],
    // Somebody who gives up has no answer.
    fields: tasks?.answer
      ? [{ name: TYPED_ANSWER.question, text: say('yourAnswer'), type: 'text', optional: true }]
      : [],
    rating: ratings && say('rateResults'),
  }),
  questionnaire({ questionnaires }, say, trial) {
    const questionnaire = questionnaires!.find(({ name }) => name === trial.questionnaire)!;
    return {
      stimulus: 'text',
      choices: [choice('finished', say(questionnaire.link ? 'surveyDone' : 'continue'), { look: 'primary' })],
      fields: questionsOf(questionnaire, say),
      questionnaire,
      beforeBriefing: questionnaire.when === 'before',
    };
  },
};

export function formOf({ definition }: Pick<Study, 'definition'>, trial: PlannedTrial): StepForm {
  const phase = trial.phase === 'practice' || trial.phase === 'check' ? KINDS[definition.kind].main : trial.phase;
  return FORMS[phase](definition, sayerOf(definition), trial);
}

/** The event that a step waits for. */
export function awaited({ rating, feedback }: StepForm, trial: Trial): 'answer' | 'rating' | 'continue' | undefined {
  if (trial.done) return undefined;
  if (trial.answer === null) return 'answer';
  if (rating && trial.rating === null) return 'rating';
  return feedback ? 'continue' : undefined;
}

type Filled = Pick<ResponseRow, 'value' | 'text'>;

/** Each gives what a field's value means, or false if the question does not offer it. */
const READERS: Record<Question['type'], (given: string, question: Question) => Filled | false> = {
  text: (given) => ({ value: null, text: given.slice(0, MAX_ANSWER_CHARACTERS) }),
  scale: (given, question) => pointsOf(question).includes(Number(given)) && { value: Number(given), text: null },
  number: (given, { min = -Number.MAX_VALUE, max = Number.MAX_VALUE }) =>
    Number(given) >= min && Number(given) <= max && { value: Number(given), text: null },
  choice(given, { options }) {
    const text = options![Number(given) - 1];
    return text !== undefined && { value: Number(given), text };
  },
};

/** The responses to store, or nothing if one is missing or is not among those offered. */
export function readFields(
  fields: Question[],
  sent: Record<string, string[]> = {},
): (Filled & { question: string })[] | undefined {
  const given = new Map(Object.entries(sent));
  const responses = [];
  for (const question of fields) {
    const values = new Set(
      given
        .get(question.name)
        ?.map((value) => value.trim())
        .filter(Boolean),
    );
    if (values.size === 0 ? !question.optional : values.size > 1 && !question.multiple) return undefined;
    for (const value of values) {
      const filled = READERS[question.type](value, question);
      if (!filled) return undefined;
      responses.push({ question: question.name, ...filled });
    }
  }
  return responses;
}
