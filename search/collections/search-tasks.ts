import type { Answer } from '../providers/types.ts';
import type { SearchRequest } from '../types.ts';
import { answerFrom } from './hits.ts';
import type { Relinking } from './relink.ts';
import { rankPages } from './sqlite/rank.ts';
import { SqliteStore } from './sqlite/store.ts';

export { answerFrom };

export function searchFile({
  file,
  collection,
  request,
}: {
  file: string;
  collection: string;
  request: SearchRequest;
}): Answer {
  const store = SqliteStore.read(file);
  try {
    return answerFrom({
      collection,
      query: request.query,
      matches: store.matches((database) => rankPages(database, request)),
    });
  } finally {
    store.close();
  }
}

export async function linkedPaths(source: Relinking['source']): Promise<string[]> {
  return (await import('./relink.ts')).linkedPaths(source);
}

export async function relink(relinking: Relinking): Promise<Uint8Array> {
  return (await import('./relink.ts')).relink(relinking);
}
