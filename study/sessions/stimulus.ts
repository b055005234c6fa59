import type { Database } from 'better-sqlite3';
import type { Span, Summary, SummaryNode } from '../../analysis/summary/types.ts';
import { sql } from '../../files/database.ts';
import { renderSummary } from '../../presentation/summary.ts';
import { markedHtml } from '../../presentation/text.ts';
import { sayerOf } from '../definition/wording.ts';
import { findTopic } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import type { Trial } from './trials.ts';

/** What a judgment trial shows. It is stored as JSON, so a change to it or to `Summary` needs a migration. */
export type Stimulus = { title: string; url: string | null } & (
  | { summary: Summary }
  | { snippet: string; marks: Span[] }
);

/** A post keeps its role, so that a reader's comment is not taken for the page's word. Its votes and author go. */
function withRolesOnly({ post, children, ...node }: SummaryNode): SummaryNode {
  return { ...node, post: post && { role: post.role }, children: children?.map(withRolesOnly) };
}

/** A summary without the remarks that a snippet could not have, so that they help no condition. */
export function withoutRemarks(summary: Summary): Summary {
  const { title, folded, words, pageWords, language, truncated } = summary;
  const sections = summary.sections.map(withRolesOnly);
  return { title, sections, folded, words, pageWords, language, truncated, matched: true, missing: [] };
}

/** It looks like a result, and needs no knowledge: it says what to answer. */
function attentionCheck({ definition }: Study, query: string, expected: Trial['expected']): Stimulus {
  const say = sayerOf(definition);
  const [yes, no] = definition.kind === 'preference' ? ['left', 'right'] : ['relevant', 'irrelevant'];
  return {
    title: say('checkTitle', { query }),
    url: null,
    snippet: say('check', { answer: say(expected ? yes : no) }),
    marks: [],
  };
}

function stimulusOf(
  db: Database,
  study: Study,
  { phase, topic, page, expected }: Trial,
  condition: string | null,
): Stimulus {
  if (phase === 'check') return attentionCheck(study, findTopic(db, study.name, topic!).query, expected);
  const stored = sql<{ content: string }>(
    db,
    'SELECT content FROM summaries WHERE study = ? AND topic = ? AND page = ? AND condition = ?',
  ).get(study.name, topic, page, condition);
  if (stored) return JSON.parse(stored.content) as Stimulus;
  return {
    title: 'No summary yet',
    url: null,
    snippet: 'The draft lacks this summary, which blocks its launch.',
    marks: [],
  };
}

/** The step's page as one condition shows it. It has no links, which would lead to the page. */
export function renderStimulus(
  db: Database,
  study: Study,
  trial: Trial,
  side: 'condition' | 'otherCondition',
): { title: string; url: string | null; body: string } {
  const stimulus = stimulusOf(db, study, trial, trial[side]);
  const body =
    'summary' in stimulus
      ? renderSummary(withoutRemarks(stimulus.summary), { id: side === 'condition' ? 'summary' : 'other' })
      : `<p dir="auto">${markedHtml(stimulus.snippet, stimulus.marks)}</p>`;
  return { title: stimulus.title, url: stimulus.url, body };
}
