/** A stretch during which the tab was hidden. One that has not ended runs to Infinity. */
export interface Span {
  from: number;
  to: number;
}

/** How much of the time between `onset` and `end` the spans cover: never negative, never more than the whole. */
export function hiddenBetween(spans: readonly Span[], onset: number, end: number): number {
  return spans.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(to, end) - Math.max(from, onset)), 0);
}
