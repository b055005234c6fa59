import { ANALYSIS_VERSION } from '../../analysis/formats/stored.ts';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { RELEASE } from '../../files/package-path.ts';

/** Raise it when `searchableOf` gives something else for the same outline. */
const SEARCHABLE_VERSION = 6;

/** Stored with each page. It changes with the release, and with the code and models that find sections and terms. */
export function pageVersion(): string {
  return `${ANALYSIS_VERSION}/${RELEASE}/${SUMMARISER_VERSION}/${SEARCHABLE_VERSION}`;
}
