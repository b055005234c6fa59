import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

/** Whether a path is the folder of one page of Webis-WebSeg-20. */
export function isWebisFolder(path: string): boolean {
  return existsSync(join(path, 'nodes.csv'));
}

/** The page that a folder is, or the pages whose folders it holds, as the data set's own does. */
export function webisPagesIn(path: string): { id: string; folder: string }[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  if (isWebisFolder(path)) return [{ id: basename(resolve(path)), folder: path }];
  const inside = readdirSync(path).map((id) => ({ id, folder: join(path, id) }));
  return inside.filter(({ folder }) => isWebisFolder(folder)).sort((a, b) => (a.id < b.id ? -1 : 1));
}
