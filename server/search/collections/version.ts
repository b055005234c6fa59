import { readFileSync } from 'node:fs';
import { ANALYSIS_VERSION } from '../../../analysis/formats/stored.ts';
import { packagePath } from '../../../analysis/package-path.ts';

const release = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;

/** Stored with each page. Any release may find sections or terms differently, so its number is part of it. */
export const PAGE_VERSION = `${ANALYSIS_VERSION}/${release}`;
