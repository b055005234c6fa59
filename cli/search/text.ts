import { markWords, queryWords } from '../../analysis/text/query.ts';
import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import { SAMPLE_NAME } from '../../search/collections/sample.ts';
import type { SummaryAnswer } from '../../search/summaries.ts';
import type { ProviderInfo, SearchReply, SearchResult } from '../../search/types.ts';
import { printable } from '../messages.ts';
import { type Terminal, writeTree } from '../pages/tree-text.ts';

const INDENT = '   ';

/** One result, with its snippet and, under that, its summary or the reason that it has none. */
export function resultText(
  rank: number,
  { title, url, stored, originalUrl, providers, snippet, section }: SearchResult,
  answer: SummaryAnswer | undefined,
  query: string,
  terminal: Terminal,
): string {
  const paragraph = {
    kind: 'text',
    block: 'paragraph',
    text: snippet,
    marks: markWords(snippet, queryWords(query)),
  } as const;
  const address = (originalUrl ?? stored?.path ?? url) + (section?.anchor ? `#${section.anchor}` : '');
  const parts = [
    writeTree({ title: `${rank}. ${title}`, sections: [] }, terminal).trimEnd(),
    printable(`${INDENT}${address} · ${stored?.collection ?? providers.join(', ')}`),
    section && printable(INDENT + section.headings.join(' › ')),
    snippet && writeTree({ title: '', sections: [paragraph] }, terminal, INDENT),
  ];
  if (answer?.problem) parts.push(`${INDENT}(${answer.problem.message})`);
  else if (answer) {
    const tree = writeTree({ title: '', sections: answer.summary.sections }, terminal, `${INDENT}│ `);
    parts.push(tree, answer.page.partial ? `${INDENT}(${PARTIAL_LABELS[answer.page.partial]})` : '');
  }
  return `${parts.filter(Boolean).join('\n')}\n`;
}

export function correctionText(correctedQuery: string): string {
  return printable(`Showing results for "${correctedQuery}". To search for what you typed, add --as-typed.\n`);
}

export function closingLines(
  { results, failures, corrections, suggestions, hasMore, credits }: SearchReply,
  page: number,
): string[] {
  const credited = credits.map(({ label, licence }) => (licence ? `${label} (${licence})` : label));
  return [
    results.length === 0 && failures.length === 0 && 'No results.',
    corrections.length > 0 && `Did you mean: ${corrections.join(' · ')}`,
    suggestions.length > 0 && `Related: ${suggestions.join(' · ')}`,
    hasMore && `For more, add --page ${page + 1}.`,
    credited.length > 0 && `Results from ${credited.join(', ')}.`,
  ].filter((line) => line !== false);
}

export function warningsOf(
  { failures, offline }: SearchReply,
  providers: ProviderInfo[],
  collections: string[],
): string[] {
  const warnings = failures.map(({ provider, reason, restSeconds }) => {
    const label = providers.find(({ name }) => name === provider)?.label ?? provider;
    return printable(`${label} ${reason}.${restSeconds ? ` Try again in ${restSeconds} s.` : ''}`);
  });
  const choices = (collections.length > 0 ? collections : [SAMPLE_NAME]).map((name) => `--collection ${name}`);
  if (offline) warnings.push(`The network seems to be down. To search without it, add ${choices.join(' or ')}.`);
  return warnings;
}
