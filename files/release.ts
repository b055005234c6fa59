import { readFileSync } from 'node:fs';
import { packagePath } from './package-path.ts';

export const RELEASE = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
