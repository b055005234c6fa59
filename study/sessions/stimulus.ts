import type { Database } from 'better-sqlite3';
import type { Span, Summary } from '../../analysis/summary/types.ts';
import { sql } from '../../files/statements.ts';
import { markedHtml } from '../../presentation/marked-text.ts';
import { renderSummary } from '../../presentation/summary.ts';
import { renderView } from '../../presentation/views.ts';
import { findTopic } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import type { Trial } from './trials.ts';

/** What a judgment trial shows. It is stored as JSON, so a change to it or to `Summary` needs a migration. */
export type Stimulus = { title: string; url: string | null } & (
  | { summary: Summary }
  | { snippet: string; marks: Span[] }
);

/** It looks like a result, and needs no knowledge: it says what to answer. */
function attentionCheck(query: string, expected: Trial['expected']): Stimulus {
  const answer = expected ? 'Relevant' : 'Not relevant';
  const snippet = `This is a check that you are reading. Whatever the search was, please answer “${answer}” here.`;
  return { title: `Notes on ${query}`, url: null, snippet, marks: [] };
}

function stimulusOf(db: Database, { name }: Study, { phase, topic, page, condition, expected }: Trial): Stimulus {
  if (phase === 'check') return attentionCheck(findTopic(db, name, topic).query, expected);
  const stored = sql<{ content: string }>(
    db,
    'SELECT content FROM summaries WHERE study = ? AND topic = ? AND page = ? AND condition = ?',
  ).get(name, topic, page, condition);
  if (stored) return JSON.parse(stored.content) as Stimulus;
  return {
    title: 'No summary yet',
    url: null,
    snippet: 'The draft lacks this summary, which blocks its launch.',
    marks: [],
  };
}

export function renderStimulus(db: Database, study: Study, trial: Trial): string {
  const stimulus = stimulusOf(db, study, trial);
  // The remark on missing words would help only some conditions, and links would lead to the page.
  const body =
    'summary' in stimulus
      ? renderSummary({ ...stimulus.summary, matched: true, missing: [] }, { id: 'summary' })
      : `<p dir="auto">${markedHtml(stimulus.snippet, stimulus.marks)}</p>`;
  return renderView('study/steps/stimulus', { title: stimulus.title, url: stimulus.url, body });
}
