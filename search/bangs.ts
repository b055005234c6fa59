import type { SearchSettings } from '../settings/search.ts';
import { ALL_COLLECTIONS, type CollectionInfo, type ProviderInfo, type SearchRequest } from './types.ts';

/** A word such as `!python` in a query, which says where to search. */
export interface Bang {
  /** Without the `!`. */
  name: string;
  label: string;
  /** What it changes in a search, or the address that it leads to, with `%s` for the query. */
  scope?: Pick<SearchRequest, 'collection' | 'providers' | 'engines' | 'categories'>;
  redirect?: string;
}

const BANG = /(?<=^|\s)!([\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*)(?=\s|$)/gu;

const spelled = (name: string): string => name.toLowerCase().replaceAll(' ', '-');

/** All that a server knows. Of two with one name, the earlier counts. */
export function bangsOf(
  redirects: SearchSettings['bangs'],
  collections: Pick<CollectionInfo, 'name'>[],
  providers: ProviderInfo[],
): Bang[] {
  const scope = (collection?: string, engines: string[] = []): Bang['scope'] => ({
    collection,
    engines,
    categories: [],
  });
  const bangs: Bang[] = [
    ...redirects.map((text) => {
      const [, name, redirect] = /^!?([^=]*)=(.*)$/.exec(text)!;
      return { name, label: new URL(redirect).host, redirect };
    }),
    ...collections.map(({ name }) => ({ name, label: 'Collection', scope: scope(name) })),
    ...providers.map(({ name, label }) => ({ name, label, scope: { ...scope(undefined, [name]), providers: [name] } })),
    { name: 'web', label: 'The web', scope: scope() },
    ...(collections.length > 1 ? [{ name: 'all', label: 'All collections', scope: scope(ALL_COLLECTIONS) }] : []),
  ].map((bang) => ({ ...bang, name: spelled(bang.name) }));
  return bangs.filter((bang) => bang === bangs.find(({ name }) => name === bang.name));
}

export function bangsStartingWith(typed: string, bangs: Bang[]): Bang[] {
  return bangs.filter(({ name }) => name.startsWith(spelled(typed)));
}

export function hasBang(query: string): boolean {
  return query.search(BANG) >= 0;
}

/** The first bang in a query that is a name, or the start of only one, and the query without it. Others stay words. */
export function readBang(query: string, bangs: Bang[]): { query: string; bang?: Bang } {
  for (const { 0: word, 1: typed, index } of query.matchAll(BANG)) {
    const fitting = bangsStartingWith(typed, bangs);
    const bang = fitting.length === 1 ? fitting[0] : fitting.find(({ name }) => name === spelled(typed));
    const [before, after] = [query.slice(0, index), query.slice(index + word.length)];
    const inPhrase = before.split(/["“”]/).length % 2 === 0;
    if (bang && !inPhrase) return { query: `${before.trimEnd()} ${after.trimStart()}`.trim(), bang };
  }
  return { query };
}

/** The request as its bang changes it, if that chooses a collection or a provider. Only a browser follows the others. */
export async function withBang<Request extends SearchRequest>(
  request: Request,
  bangs: () => Promise<Bang[]>,
): Promise<Request> {
  const scopes = hasBang(request.query) ? (await bangs()).filter(({ scope }) => scope) : [];
  const { query, bang } = readBang(request.query, scopes);
  return { ...request, ...bang?.scope, query };
}

/** Without a query, a redirect leads to the other site's home page. */
export function redirectFor(template: string, query: string): string {
  return query ? template.replaceAll('%s', encodeURIComponent(query)) : new URL(template).origin;
}
