import { SUMMARISER_VERSION } from '../analysis/version.ts';
import type { Study } from './store/rows.ts';

/** What participants are told in its place. */
export const PAUSED =
  'This study cannot go on, because the software behind it has changed. Please tell the researcher.';

/** A search study makes its summaries as people search, so all its people need one and the same summariser. */
export function summariserFault({ name, definition, summariser, launchedAt }: Study): string | undefined {
  if (definition.kind !== 'search' || summariser === SUMMARISER_VERSION) return undefined;
  const way = launchedAt
    ? 'Go on with the Skimtree that launched it.'
    : 'Run `skimtree study create` again or, if it came in a bundle, use the Skimtree that exported it.';
  return `The summariser has changed since "${name}" was frozen (from ${summariser} to ${SUMMARISER_VERSION}). ${way}`;
}
