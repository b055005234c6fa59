export interface Topic {
  /** Without white space, and without leading zeros if it is all digits. */
  id: string;
  query: string;
  description?: string;
  narrative?: string;
  /** The right answer to its task. */
  answer?: string;
}

/** For each topic, its documents' ids, best first. */
export type Run = Map<string, string[]>;

/** For each topic, the grade of each judged document. A negative grade is spam or junk. */
export type Qrels = Map<string, Map<string, number>>;

export interface ListedUrl {
  /** Missing in a list of bare addresses. */
  topic?: string;
  url: string;
  title?: string;
  snippet?: string;
}

export interface ImportedNode {
  kind: 'heading' | 'text';
  text: string;
  children?: ImportedNode[];
}

export interface ImportedSummary {
  /** Where it stands in its file, for messages. */
  line: number;
  /** Missing when the summary serves every topic that has the page. */
  topic?: string;
  /** The page's id or its address. */
  page: string;
  /** A plain text becomes one node for each of its lines. */
  sections: ImportedNode[];
}
