import { ANALYSIS_VERSION } from '../../../analysis/formats/stored.ts';
import { summariserVersion } from '../../../analysis/summary/version.ts';
import { RELEASE } from '../../../analysis/release.ts';

/** Stored with each page. It changes with the release, and with the code and models that find sections and terms. */
export function pageVersion(): string {
  return `${ANALYSIS_VERSION}/${RELEASE}/${summariserVersion()}`;
}
