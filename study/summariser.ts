import { SUMMARISER_VERSION } from '../analysis/version.ts';
import type { Study } from './store/rows.ts';

/** The version behind the summaries that a person sees now. A search study makes them as people search. */
export function summariserInUse({ definition, summariser }: Study): string {
  return definition.kind === 'search' ? SUMMARISER_VERSION : summariser;
}

/** Why a study is paused, if it is: its people would see other summaries than the researcher agreed to. */
export function summariserFault(study: Study): string | undefined {
  const { name, summariser, acceptedSummariser, launchedAt } = study;
  const agreed = acceptedSummariser ?? summariser;
  if (summariserInUse(study) === agreed) return undefined;
  const other = launchedAt ? 'go back to the Skimtree that it ran on' : 'run `skimtree study create` again';
  return (
    `The summariser has changed from version ${agreed} to ${SUMMARISER_VERSION}, so "${name}" is paused. ` +
    `Let it go on with \`skimtree study resume ${name}\`, or ${other}.`
  );
}
