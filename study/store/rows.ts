import type { StudyDefinition } from '../definition/schema.ts';

// Times of day are ISO 8601 in UTC, durations are milliseconds, hashes are SHA-256 in hex.

export type Bit = 0 | 1;

export interface Study {
  name: string;
  /** `freezing` until `study create` has run to its end. */
  state: 'freezing' | 'draft' | 'launched' | 'closed';
  definition: StudyDefinition;
  /** The YAML as it was written. */
  source: string;
  /** A fingerprint of the code and models that made its summaries. */
  summariser: string;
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
  rank: number;
  /** The provider's. */
  snippet: string | null;
  grade: number | null;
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
  reason: string | null;
  consentVersion: string;
  /** The row of the design, from 0. */
  designRow: number;
  seed: number;
  quizTries: number;
  trials: number;
  trialsDone: number;
  failedChecks: number;
  /** Erased on withdrawal: a recruiter's own times would tell who it was. */
  startedAt: string | null;
  finishedAt: string | null;
}

/** Personal data, for paying people and for nothing else. */
export interface RecruitRow extends Pick<ParticipantRow, 'status' | 'reason'> {
  externalId: string;
  externalStudy: string | null;
  externalSession: string | null;
}

/** Only `summary` with its `page`, and `task` in a search study, are analysed. */
export type Phase = 'practice' | 'check' | 'summary' | 'page' | 'task';

export type Answer = 'relevant' | 'irrelevant' | 'cannot-judge' | 'finished';

/** A trial as it is laid out when a participant starts. */
export interface PlannedTrial {
  phase: Phase;
  /** From 1, where the design has blocks. */
  block: number | null;
  topic: string;
  /** Null in a search study. */
  page: string | null;
  /** Null for a full page. */
  condition: string | null;
  /** Of an attention check: whether it asks for "relevant". */
  expected: Bit | null;
}

/** An answered trial. */
export interface TrialRow extends PlannedTrial {
  participant: string;
  mode: Mode;
  status: Status;
  /** From 1, in the order shown. */
  position: number;
  /** How often it was shown before the answer. Above 1, a judgment's time is not a first reading's. */
  attempt: number;
  /** `finished` ends a search task. */
  answer: Answer;
  /** `answer` as a number; null for `cannot-judge` and for tasks. */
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
  /** The same person's answer to the full page. */
  pageRelevant: Bit | null;
  grade: number | null;
  /** `pageRelevant`, or `grade` against `relevantFrom`, as the study's `truth` says. */
  truth: Bit | null;
}

type Nothing = Record<string, never>;

/** Where in a results page something happened. Ranks start at 1. */
interface Hit {
  queryId: string;
  page: string;
  rank: number;
}

/** The `data` of each type of event. */
export interface EventData {
  /** The instructions were read, with the options chosen in the comprehension check. */
  briefed: { choices: number[] };
  shown: Nothing;
  answer: Pick<TrialRow, 'answer' | 'rtMs' | 'hiddenMs' | 'clockGap' | 'input' | 'viewportWidth' | 'viewportHeight'>;
  rating: { rating: number };
  /** The feedback on a practice trial was read. */
  continue: Nothing;
  hidden: Nothing;
  visible: Nothing;
  blur: Nothing;
  focus: Nothing;
  query: { queryId: string; query: string; pageNumber: number };
  /** A results page as it was shown. `summary` is the text of the tree, a line for each heading and sentence. */
  results: {
    queryId: string;
    query: string;
    hits: { page: string; rank: number; title: string; snippet: string; summary: string | null }[];
  };
  /** A section, named by its heading, or "More" was opened or closed. A judgment trial has no hit. */
  expand: Partial<Hit> & { section: string };
  collapse: Partial<Hit> & { section: string };
  click: Hit & { target: 'title' | 'summary' };
  dwell: Hit & { dwellMs: number; hiddenMs: number };
  /** The last mark of a page in a task stands; `relevant: false` takes one back. */
  mark: Hit & { relevant: boolean };
}

export type EventType = keyof EventData;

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
