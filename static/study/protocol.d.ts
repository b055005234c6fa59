// What a participant's browser and the server say to each other. Conditions and truth have no place in it.

export interface ClientEvent {
  /** Given once, so that sending it again stores nothing new. */
  id: string;
  type: string;
  position: number | null;
  elapsedMs: number | null;
  /** `Date.now()`. */
  at: number;
  data: object;
}

/** What the participant is to do now. The server alone decides it, from what it has stored. */
export interface Step {
  kind: 'briefing' | 'judge' | 'task' | 'form' | 'rate' | 'feedback' | 'end';
  /** Two steps with one key are the same, so the page need not be drawn again. */
  key: string;
  position: number | null;
  html: string;
  /** A screen to read before the clock starts. */
  intro?: string;
  /** Of a task that is under way: where the server last heard of it. */
  resume?: TaskState;
  /** Where to go once everything is stored. */
  redirect?: string;
}

export interface TaskQuery {
  queryId: string;
  query: string;
  pageNumber: number;
  /** How many results each page before this one had. */
  earlier?: number[];
}

export interface TaskState extends TaskQuery {
  elapsedMs: number;
  hiddenMs: number;
  marked: string[];
  /** How much has been logged of what was on the screen. */
  viewedBytes: number;
}

export interface Batch {
  events: ClientEvent[];
  /** The key of the step on the screen. */
  showing?: string;
}

/** The answer to a batch of events, sent after their commit. */
export interface Receipt {
  /** The ids of events that were not stored because their trial has another answer, or is not the current one. */
  conflicts: string[];
  /** Left out if it is the one that the browser is showing. */
  step?: Step;
  /** During a task, the pages that stand marked. Another tab may have changed them. */
  marked?: string[];
  /** Somebody else has taken over the browser, so the page must show no more of this session. */
  handedOver?: true;
}
