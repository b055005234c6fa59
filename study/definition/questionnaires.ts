import { z } from 'zod';
import { MAX_QUESTIONS } from '../limits.ts';
import { choice, count, flag, name, text } from './values.ts';
import type { Say } from './wording.ts';

const MAX_NUMBER = 1e9;

const question = z.strictObject({
  name: name.describe('Names it in the export.'),
  text,
  type: choice(['scale', 'choice', 'number', 'text']),
  optional: flag.optional().describe('Whether it may be skipped.'),
  min: count(-MAX_NUMBER, MAX_NUMBER).optional().describe("A scale's first point, 1 by default, or the least number."),
  max: count(-MAX_NUMBER, MAX_NUMBER)
    .optional()
    .describe("A scale's last point, 5 by default, or the greatest number."),
  step: count(1).optional().describe("From one of a scale's points to the next."),
  low: text.optional().describe("The label of a scale's first point."),
  high: text.optional().describe("The label of a scale's last point."),
  options: z.array(text).min(2).max(MAX_QUESTIONS).optional().describe('Of a choice.'),
  multiple: flag.optional().describe('Whether several options may be chosen.'),
});

export const questionnaire = z.strictObject({
  name: name.describe('Names it in the export and the report.'),
  when: choice(['before', 'after-task', 'after-condition', 'end']),
  title: text.optional(),
  text: text.optional().describe('Stands above the questions.'),
  preset: choice(['sus', 'nasa-tlx'])
    .optional()
    .describe('The System Usability Scale, or the raw NASA Task Load Index.'),
  questions: z.array(question).min(1).max(MAX_QUESTIONS).optional(),
  link: text
    .regex(/^https?:\/\/\S+$/, 'must be an http or https address')
    .optional()
    .describe('An outside survey. {pseudonym}, {condition} and {topic} in it are filled in.'),
});

export type Question = z.output<typeof question>;
export type Questionnaire = z.output<typeof questionnaire>;

/** Where the typed answer of a search task stands among the responses. */
export const TYPED_ANSWER = { questionnaire: 'task', question: 'answer' };

export const SUS_ITEMS = Array.from({ length: 10 }, (_, index) => `sus${index + 1}`);
export const TLX_ITEMS = ['mental', 'physical', 'temporal', 'performance', 'effort', 'frustration'];

const PRESETS: Record<NonNullable<Questionnaire['preset']>, (say: Say) => Question[]> = {
  sus: (say) =>
    SUS_ITEMS.map((item) => ({ name: item, text: say(item), type: 'scale', low: say('susLow'), high: say('susHigh') })),
  'nasa-tlx': (say) =>
    TLX_ITEMS.map((item) => {
      // Performance runs from good to poor, so that on every item a higher number is a greater load.
      const [low, high] = item === 'performance' ? ['tlxPerfect', 'tlxFailure'] : ['tlxLow', 'tlxHigh'];
      const ends = { min: 0, max: 100, step: 5, low: say(low), high: say(high) };
      return { name: item, text: say(`tlx${item[0].toUpperCase()}${item.slice(1)}`), type: 'scale', ...ends };
    }),
};

/** Its own questions or its preset's. An outside survey has none. */
export function questionsOf({ preset, questions = [] }: Questionnaire, say: Say): Question[] {
  return preset ? PRESETS[preset](say) : questions;
}

/** The numbers that a scale offers. */
export function pointsOf({ min = 1, max = 5, step = 1 }: Question): number[] {
  return Array.from({ length: (max - min) / step + 1 }, (_, index) => min + index * step);
}

const SETTINGS_OF_TYPES: Record<Question['type'], string[]> = {
  scale: ['min', 'max', 'step', 'low', 'high'],
  choice: ['options', 'multiple'],
  number: ['min', 'max'],
  text: [],
};

const MAX_POINTS = 101;

/** What is wrong with a question, as a setting and the rest of a sentence about it. */
export function* questionFaults(given: Question): Generator<[string, string]> {
  const { type, options, step = 1 } = given;
  for (const key of new Set(Object.values(SETTINGS_OF_TYPES).flat())) {
    const used = given[key as keyof Question] !== undefined;
    if (used && !SETTINGS_OF_TYPES[type].includes(key)) yield [key, `has no effect with "type: ${type}"`];
  }
  if (type === 'choice' && !options) yield ['options', 'is missing, and a choice needs it'];
  const { min = type === 'scale' ? 1 : -Infinity, max = type === 'scale' ? 5 : Infinity } = given;
  if (max <= min) yield ['max', `must be more than min, which is ${min}`];
  else if (type === 'scale' && (max - min) % step !== 0) yield ['step', `does not lead from ${min} to ${max}`];
  else if (type === 'scale' && (max - min) / step >= MAX_POINTS) yield ['max', `makes more than ${MAX_POINTS} points`];
}
