import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { InputError } from '../../files/input-error.ts';

const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'microsoft-edge'];

export const INSTALL_ADVICE =
  'Install it with "apt install chromium" (Debian), "dnf install chromium" (Fedora), ' +
  '"brew install --cask google-chrome" (macOS) or "winget install Google.Chrome" (Windows), ' +
  'or give the path of Chromium, Chrome or Edge with --chromium or SKIMTREE_CHROMIUM.';

function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Chromium', 'Google Chrome', 'Microsoft Edge'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
    );
  }
  if (process.platform === 'win32') {
    const programs = [
      'Chromium/Application/chrome.exe',
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ];
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env['PROGRAMFILES(X86)']];
    return programs.flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));
  }
  return ['/snap/bin/chromium', '/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The path of the user's Chromium, Chrome or Edge: the one named by the setting, or else the first on the PATH or in a
 * usual place. A setting that names no program is an error, since another browser would give other results.
 */
export function findChromium(setting?: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name));
  const named = setting || env.SKIMTREE_CHROMIUM;
  if (!named) return [...PROGRAM_NAMES.flatMap(onPath), ...usualPlaces(env)].find(isProgram);
  const path = [resolve(named), ...onPath(named)].find(isProgram);
  if (!path) throw new InputError(`Chromium is set to "${named}", but no such program exists. ${INSTALL_ADVICE}`);
  return path;
}

/** As `findChromium`, for work that cannot be done without it. */
export function requireChromium(setting?: string, env: NodeJS.ProcessEnv = process.env): string {
  const path = findChromium(setting, env);
  if (!path) throw new InputError(`This needs Chromium to render the page, and none was found. ${INSTALL_ADVICE}`);
  return path;
}
