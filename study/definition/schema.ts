import { z } from 'zod';
import { MAX_CONDITIONS, MAX_PAGES_PER_TOPIC } from '../limits.ts';

// Every scalar of a study file reaches this schema as the text that was typed (see parse.ts), so that the topic `051`,
// the version `1.10` and the code `1E5` stay as they are. Numbers and switches are converted here.
const text = z.string().trim().min(1, 'must not be empty');
const name = text.regex(/^[A-Za-z][\w-]{0,59}$/, 'must start with a letter and hold only letters, digits, - and _');
const path = text.describe('A path, from the folder of the study file.');

function count(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodPreprocess<z.ZodInt> {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  const error = `must be a whole number, ${range}`;
  const convert = (value: unknown): unknown => (typeof value === 'string' && /^-?\d+$/.test(value) ? +value : value);
  return z.preprocess(convert, z.int(error).min(least, error).max(most, error));
}

const SWITCHES: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };
const flag = z.preprocess(
  (value) => SWITCHES[String(value).toLowerCase()] ?? value,
  z.boolean('must be true or false'),
);

/** One of a few words, in any letter case. */
function choice<const Words extends readonly [string, ...string[]]>(
  words: Words,
): z.ZodPreprocess<z.ZodEnum<z.util.ToEnum<Words[number]>>> {
  const spell = (value: string): string => value.toLowerCase().replace('judgement', 'judgment');
  return z.preprocess((value) => (typeof value === 'string' ? spell(value) : value), z.enum(words));
}

const topic = z.strictObject({
  id: text.regex(/^\S+$/, 'must hold no spaces'),
  query: text,
  description: text.optional(),
  narrative: text.optional(),
});

const pages = z.strictObject({
  collection: text.optional().describe('The name of an indexed collection.'),
  folder: path.optional().describe('A folder of pages or a WARC file, indexed for this study alone.'),
  providers: z
    .union([z.literal('configured'), z.array(text).min(1)])
    .optional()
    .describe("Search providers, each as NAME or NAME=URL, or `configured` for the server's."),
  urls: path.optional().describe('A list of topics and addresses.'),
  run: path.optional().describe('A TREC run, whose ids are looked up in `documents`.'),
  documents: z.array(path).min(1).optional().describe('WARC, TREC SGML or JSON Lines files.'),
  perTopic: count(1, MAX_PAGES_PER_TOPIC)
    .optional()
    .describe('How many top pages of a topic are frozen: 10, or a whole URL list.'),
});

const condition = z.strictObject({
  name,
  show: choice(['summary', 'snippet', 'imported']).default('summary'),
  method: text.optional().describe('A summary method, as in `skimtree summarize --method`.'),
  structure: text
    .optional()
    .describe('A structure method, `hand` for outlines marked in the editor, or `none` for no headings.'),
  words: count(5, 5000).optional().describe('The length of the summary, headings included.'),
  lengthOf: name.optional().describe("Instead of `words`: for each page, as long as this other condition's summary."),
  file: path.optional().describe('With `show: imported`, the summaries.'),
});

const question = z.strictObject({
  question: text,
  options: z.array(text).min(2),
  answer: text.describe('The right one of the options.'),
});

const prolific = z.strictObject({
  completionUrl: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .default('https://app.prolific.com/submissions/complete'),
  codes: z.strictObject({
    completed: text,
    noConsent: text.optional(),
    failedChecks: text.optional(),
    screenedOut: text.optional(),
  }),
  parameters: z
    .strictObject({
      participant: text.default('PROLIFIC_PID'),
      study: text.default('STUDY_ID'),
      session: text.default('SESSION_ID'),
    })
    .prefault({}),
});

export const studyFileSchema = z
  .strictObject({
    name: name.describe('Names the study in commands and in its link.'),
    title: text.describe('What participants see.'),
    kind: choice(['judgment', 'search']),
    contact: text.optional().describe('Whom participants can ask.'),
    seed: count(0).default(1).describe('Decides every shuffle.'),
    topics: z.union([path, z.array(topic).min(1)]).describe('A TREC, TSV or CSV file of topics, or a list of them.'),
    pages,
    qrels: path.optional(),
    relevantFrom: count(-127, 127).default(1).describe('The lowest grade in the qrels that counts as relevant.'),
    conditions: z
      .union([z.literal('paper'), z.array(condition).min(1).max(MAX_CONDITIONS)])
      .describe("A list, or `paper` for Pembe and Güngör's five."),
    design: choice(['counterbalanced', 'paper']).default('counterbalanced'),
    truth: choice(['own', 'qrels'])
      .default('own')
      .describe("What a judgment is scored against: the person's own answer to the full page, or the qrels."),
    pagesPerParticipant: count(1).optional().describe('Gives each person this many of the pages, in rotation.'),
    ratings: flag.default(true).describe('Whether each summary or task is rated from 1 to 5.'),
    practiceTopics: z.array(text).default([]).describe('The ids of the topics that are used for practice only.'),
    attentionChecks: count(0, 20).default(0),
    comprehension: z.array(question).default([]).describe('Asked after the instructions, with two tries.'),
    exclude: z
      .strictObject({
        failedChecks: count(1).default(2).describe('Flags a person who fails this many attention checks.'),
        medianMsUnder: count(0).default(0).describe('Flags a person whose median decision time is shorter.'),
      })
      .prefault({}),
    participants: z
      .strictObject({
        limit: count(1).optional().describe('The study is full with this many completed or active people.'),
        timeoutMinutes: count(1, 525_600).default(60).describe('A session ends after this long without an answer.'),
      })
      .prefault({}),
    consent: z.strictObject({ version: text, text }),
    instructions: text.optional().describe('Replaces the standard instructions.'),
    debriefing: text.optional(),
    prolific: prolific.optional(),
  })
  .meta({ title: 'Skimtree study' });

export type StudyFile = z.output<typeof studyFileSchema>;
export type Condition = z.output<typeof condition>;

/** A checked study file, with its defaults filled in and its preset spelled out. */
export interface StudyDefinition extends Omit<StudyFile, 'conditions'> {
  conditions: Condition[];
}

/** The value of `structure` that takes a page's outline from the editor. */
export const HAND_MARKED = 'hand';

/** The value of `structure` that keeps a page's main content and forgets its sections. */
export const NO_STRUCTURE = 'none';

/** The study file as an editor's YAML parser sees it. docs/study.schema.json is a copy. */
export function studyJsonSchema(): object {
  return z.toJSONSchema(studyFileSchema, {
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      // We read every scalar as text, but an editor takes the id 7 or the version 1 for a number.
      if (jsonSchema.type === 'string' && !jsonSchema.enum && !jsonSchema.const) {
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
      }
      // Zod describes the checked file, in which the defaults are filled in.
      if (zodSchema instanceof z.ZodObject) {
        jsonSchema.required = Object.keys(zodSchema.shape).filter(
          (key) => !zodSchema.shape[key].safeParse(undefined).success,
        );
      }
    },
  });
}
