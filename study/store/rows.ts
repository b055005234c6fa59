import type { StudyDefinition } from '../definition/schema.ts';
import type { EventType } from '../sessions/events.ts';

// Times of day are ISO 8601 in UTC, durations are milliseconds, hashes are SHA-256 in hex.

export type Bit = 0 | 1;

export interface Study {
  name: string;
  /** `freezing` until `study create` has run to its end. */
  state: 'freezing' | 'draft' | 'launched' | 'closed';
  definition: StudyDefinition;
  /** The YAML as it was written. */
  source: string;
  /** The version of the summariser with which it was frozen. */
  summariser: string;
  /** A later version with which the researcher let a search study go on. */
  acceptedSummariser: string | null;
  /**
   * The addresses of providers as JSON, by condition, with the study's own under an empty name. They may hold passwords:
   * never export them.
   */
  providers: string | null;
  /** Of the definition and all frozen material, once it is frozen. */
  hash: string | null;
  createdAt: string;
  launchedAt: string | null;
}

export interface TopicRow {
  id: string;
  position: number;
  query: string;
  description: string | null;
  narrative: string | null;
  /** The right answer to its task, with | between spellings. */
  answer: string | null;
  practice: Bit;
}

export interface QrelRow {
  topic: string;
  page: string;
  grade: number;
}

/** A frozen page or, with `error`, one that could not be frozen. */
export interface PageRow {
  /** The id that qrels use: a TREC docno, a path in a collection, or else the address. */
  id: string;
  url: string | null;
  title: string;
  contentType: string | null;
  /** The blob of the page's own bytes. */
  hash: string | null;
  /** The blob of the HTML that participants see, without scripts or outside references. */
  viewHash: string | null;
  /** In its main content. */
  words: number | null;
  frozenAt: string;
  error: string | null;
}

/** A frozen page to be judged for a topic. Search studies have none. */
export interface ItemRow {
  topic: string;
  page: string;
  /** From 1. A gold question that is not in the pool has 0. */
  rank: number;
  /** The provider's. */
  snippet: string | null;
  /** In the study's qrels. */
  grade: number | null;
  /** The known grade of a gold question. Such a pair is a check, and is not dealt to assessors. */
  gold: number | null;
}

/** A page of a condition's run or, with an empty topic and the rank 0, of the collection that the condition searches. */
export interface RankingRow {
  condition: string;
  topic: string;
  page: string;
  rank: number;
}

export interface SummaryRow {
  topic: string;
  page: string;
  condition: string;
  /** A hash of everything that it was made from; it is made again when that changes. */
  recipe: string;
  /** Of `content`. */
  hash: string;
  words: number;
  /** A `Stimulus` as JSON. */
  content: string;
}

/** A page's outline as marked in the editor. */
export interface LabelRow {
  page: string;
  /** The bytes that were marked. */
  pageHash: string;
  /** JSON, in the format that `skimtree train` reads. */
  label: string;
  savedAt: string;
}

/** `pilot` is a script and `preview` is the researcher. */
export type Mode = 'person' | 'pilot' | 'preview';

/** `excluded` people finished but broke a rule of `exclude`. Only `active` and `completed` hold a row of the design. */
export type Status = 'active' | 'completed' | 'excluded' | 'screened-out' | 'timed-out' | 'withdrawn';

/** What may be exported of a participant. */
export interface ParticipantRow {
  /** Such as `P001`, or `pilot001` for a script. */
  pseudonym: string;
  mode: Mode;
  status: Status;
  /** Why they are left out: the researcher's note on setting them aside, or the rule that they broke. */
  reason: string | null;
  consentVersion: string;
  /** The row of the design, from 0. */
  designRow: number;
  /** Their group in a between-subjects or mixed design. */
  group: string | null;
  /** The version of the summariser behind what they saw. Several are parted by a space. */
  summariser: string | null;
  seed: number;
  quizTries: number;
  trials: number;
  trialsDone: number;
  failedChecks: number;
  /** Erased on withdrawal: a recruiter's own times would tell who it was. */
  startedAt: string | null;
  finishedAt: string | null;
}

/** Personal data, for paying people and for nothing else. It says no more of a person than paying them needs. */
export interface RecruitRow {
  externalId: string;
  externalStudy: string | null;
  externalSession: string | null;
  /** Somebody who was only too fast counts as `completed` here, as they got that code. */
  status: Status;
  /** One of a few fixed phrases, never the researcher's note, which stands beside the pseudonym. */
  reason: string | null;
}

/** What a step is for. `practice` and `check` look like the study's main steps, and are not analysed. */
export type Phase = 'practice' | 'check' | 'summary' | 'page' | 'pair' | 'task' | 'questionnaire';

/** A grade is `relevant` from the study's `relevantFrom` up. `finished` ends a task or a questionnaire. */
export type Answer = 'relevant' | 'irrelevant' | 'cannot-judge' | 'left' | 'right' | 'tie' | 'finished' | 'time-up';

/** A step of a session, as it is laid out when a participant starts. */
export interface PlannedTrial {
  phase: Phase;
  /** From 1, where the design has blocks. */
  block: number | null;
  /** A questionnaire has the topic, page and condition that it asks about, if any. */
  topic: string | null;
  /** Null in a search study. */
  page: string | null;
  /** Null for a full page. Of a pair, the left side. */
  condition: string | null;
  /** Of a pair, the right side. */
  otherCondition: string | null;
  questionnaire: string | null;
  /** Of a check: whether it asks for "relevant" or, of a pair, for the left side. */
  expected: Bit | null;
}

/** One answer in a questionnaire, or a task's typed answer. A question that was skipped has none. */
export interface ResponseRow extends Pick<PlannedTrial, 'phase' | 'block' | 'topic' | 'page' | 'condition'> {
  participant: string;
  mode: Mode;
  status: Status;
  position: number;
  /** A task's typed answer is the question `answer` of the questionnaire `task`. */
  questionnaire: string;
  question: string;
  /** A scale's point, a number, or an option's place from 1. Each option chosen has a row. */
  value: number | null;
  /** What was typed, or the option. */
  text: string | null;
  /** Of the whole step. */
  activeMs: number;
  answeredAt: string;
}

/** An answered step other than a questionnaire. */
export interface TrialRow extends PlannedTrial {
  topic: string;
  participant: string;
  mode: Mode;
  status: Status;
  /** From 1, in the order shown. */
  position: number;
  /** How often it was shown before the answer. Above 1, a judgment's time is not a first reading's. */
  attempt: number;
  answer: Answer;
  /** The grade that an assessor gave. */
  givenGrade: number | null;
  /** `answer` as a number; null unless it is `relevant` or `irrelevant`. */
  relevant: Bit | null;
  rating: number | null;
  rtMs: number;
  hiddenMs: number;
  activeMs: number;
  /** The browser's two clocks disagreed by more than a second, as when the machine slept. */
  clockGap: Bit;
  input: 'keyboard' | 'mouse' | 'touch';
  viewportWidth: number;
  viewportHeight: number;
  answeredAt: string;
  /** The words shown, and the hash of the summary or page that held them. */
  words: number | null;
  stimulusHash: string | null;
  /** Of a pair's right side. */
  otherWords: number | null;
  otherStimulusHash: string | null;
  /** The same person's answer to the full page. */
  pageRelevant: Bit | null;
  grade: number | null;
  /** `pageRelevant`, or `grade` against `relevantFrom`, as the study's `truth` and `unjudged` say. */
  truth: Bit | null;
}

export interface EventRow {
  participant: string;
  mode: Mode;
  status: Status;
  eventId: string;
  /** These four are its trial's. */
  position: number | null;
  phase: Phase | null;
  topic: string | null;
  condition: string | null;
  type: EventType;
  /** Since the trial's onset. */
  elapsedMs: number | null;
  /** By the participant's clock, for audit only. */
  clientAt: string;
  receivedAt: string;
  /** `EventData[type]` as JSON. */
  data: string;
}
