import { z } from 'zod';
import { MAX_CONDITIONS, MAX_PAGES_PER_TOPIC, MAX_QUESTIONNAIRES } from '../limits.ts';
import { questionnaire } from './questionnaires.ts';
import { choice, count, flag, name, path, text } from './values.ts';

const topic = z.strictObject({
  id: text.regex(/^\S+$/, 'must hold no spaces'),
  query: text,
  description: text.optional(),
  narrative: text.optional(),
  answer: text.optional().describe('The right answer to a search task. Part several spellings with |.'),
});

const providers = z.union([z.literal('configured'), z.array(text).min(1)]);

const pages = z.strictObject({
  collection: text.optional().describe('The name of an indexed collection.'),
  folder: path.optional().describe('A folder of pages or a WARC file, indexed for this study alone.'),
  providers: providers
    .optional()
    .describe("Search providers, each as NAME or NAME=URL, or `configured` for the server's."),
  urls: path.optional().describe('A list of topics and addresses.'),
  run: path.optional().describe('A TREC run, whose ids are looked up in `documents`, `collection` or `folder`.'),
  runs: z.array(path).min(1).optional().describe('Several runs, whose top pages are pooled.'),
  depth: count(1, MAX_PAGES_PER_TOPIC).optional().describe('How many pages of each of `runs` go into the pool: 10.'),
  documents: z.array(path).min(1).optional().describe('WARC, TREC SGML or JSON Lines files.'),
  perTopic: count(1, MAX_PAGES_PER_TOPIC)
    .optional()
    .describe('How many top pages of a topic are frozen: 10, or a whole URL list or short run.'),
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
  group: name.optional().describe('In a mixed design, the group of people who get this condition.'),
  level: name.optional().describe('In a mixed design, what it has in common with one condition of each other group.'),
  providers: providers.optional().describe('In a search study, the live providers that this condition searches.'),
  collection: text.optional().describe('In a search study, the collection that this condition searches.'),
  run: path.optional().describe('In a search study, a TREC run whose ranking is shown whatever the query.'),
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
    kind: choice(['judgment', 'search', 'assessment', 'preference']).describe('Which steps a session is made of.'),
    contact: text.optional().describe('Whom participants can ask.'),
    seed: count(0).default(1).describe('Decides every shuffle.'),
    topics: z.union([path, z.array(topic).min(1)]).describe('A TREC, TSV or CSV file of topics, or a list of them.'),
    pages,
    qrels: path.optional(),
    relevantFrom: count(-127, 127).default(1).describe('The lowest grade in the qrels that counts as relevant.'),
    unjudged: choice(['unscored', 'irrelevant'])
      .optional()
      .describe('What a page that the qrels do not list counts as. It is `unscored` by default.'),
    conditions: z
      .union([z.literal('paper'), z.array(condition).max(MAX_CONDITIONS)])
      .default([])
      .describe("A list, or `paper` for Pembe and Güngör's five. An assessment has none."),
    design: choice(['counterbalanced', 'paper', 'between', 'mixed']).default('counterbalanced'),
    rotate: flag.default(true).describe('Whether the sets of pages or tasks take turns in the blocks.'),
    marks: choice(['bold', 'highlight', 'none'])
      .default('bold')
      .describe("How every condition marks the query's words."),
    grades: z.array(text).min(2).max(10).optional().describe("An assessment's labels, from grade 0 up."),
    assessors: count(1, 100).optional().describe('How many different people grade each pair. It is 1 by default.'),
    gold: z
      .strictObject({
        qrels: path.describe('Pairs whose grades are known.'),
        each: count(1, 100).default(2).describe('How many of them each assessor gets.'),
      })
      .optional(),
    ties: flag.optional().describe('Whether a preference may be "about the same". It may by default.'),
    tasks: z
      .strictObject({
        answer: flag.default(false).describe('Whether a task asks for a typed answer.'),
        showQuery: flag.default(true).describe("Without it, a task shows only its topic's description."),
        timeLimitSeconds: count(1, 86_400).optional(),
      })
      .optional(),
    questionnaires: z.array(questionnaire).max(MAX_QUESTIONNAIRES).optional(),
    language: text
      .regex(/^[a-z]{2,3}(-[A-Za-z\d]{2,8})*$/, 'must be a language code, such as de or pt-BR')
      .optional()
      .describe('Of what participants read. English (en) and German (de) come with Skimtree.'),
    wording: z
      .union([path, z.record(z.string(), text)])
      .optional()
      .describe('A file of phrases that replace ours, as `skimtree study wording` prints them, or the phrases.'),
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
        failedChecks: count(1)
          .optional()
          .describe('Flags a person who fails this many checks: 2, or 1 if there is one.'),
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

/**
 * A checked study file, with its defaults filled in and its conditions spelled out. It is stored and hashed as it is,
 * so a study that was frozen before a setting existed lacks it, and runs on as it was launched.
 */
export interface StudyDefinition extends Omit<StudyFile, 'conditions' | 'exclude' | 'rotate' | 'marks'> {
  conditions: Condition[];
  exclude: Required<StudyFile['exclude']>;
  rotate?: StudyFile['rotate'];
  marks?: StudyFile['marks'];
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
