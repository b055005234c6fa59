import { mkdirSync } from 'node:fs';
import { withFaultsExplained } from './faults.ts';

/** Makes the data folder, or a folder in it, if it is missing. Only its user may enter what is made. */
export function makePrivateFolder(folder: string): void {
  withFaultsExplained(folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}
