import { chooseFrom, InputError } from '../../files/input-error.ts';
import type { SearchSettings } from '../../settings/search.ts';
import { brave } from './brave.ts';
import { chatnoir } from './chatnoir.ts';
import { elasticsearch, opensearch } from './elasticsearch.ts';
import { marginalia } from './marginalia.ts';
import { mojeek } from './mojeek.ts';
import { mwmbl } from './mwmbl.ts';
import { searxng } from './searxng.ts';
import { serpapi } from './serpapi.ts';
import type { Provider } from './types.ts';
import { wikipedia } from './wikipedia.ts';

const PROVIDERS: Record<string, Provider | undefined> = {
  wikipedia,
  mwmbl,
  searxng,
  brave,
  mojeek,
  marginalia,
  serpapi,
  chatnoir,
  opensearch,
  elasticsearch,
  // Not asked over HTTP: its value is a collection's name.
  collection: undefined,
};

/** The start of the name of an index that holds a collection. */
export const INDEX_PREFIX = 'skimtree-';

export interface RemoteChoice {
  name: string;
  provider: Provider;
  base: string;
  key: string;
}

export interface CollectionChoice {
  name: string;
  provider?: undefined;
  /** Without one, every collection. */
  collection?: string;
  /** The cluster that the choice named, if any. */
  cluster?: string;
}

export type ProviderChoice = RemoteChoice | CollectionChoice;

/** Reads the `providers` setting. A second provider of one kind is named `searxng-2`. */
export function chooseProviders(settings: Partial<SearchSettings>): ProviderChoice[] {
  const counts = new Map<string, number>();
  return [...new Set(settings.providers)].map((text) => {
    const [, typed, value] = /^([^=]*)=?(.*)$/s.exec(text)!.map((part) => part.trim());
    const kind = typed.toLowerCase();
    // What is not even a name may be a URL with a password in it, which no message should repeat.
    if (!/^[\w-]+$/.test(kind)) throw new InputError('Give a provider as NAME or NAME=URL, as in searxng=URL.');
    const provider = chooseFrom(PROVIDERS, kind, 'provider');
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    const name = count > 1 ? `${kind}-${count}` : kind;
    if (!provider) return { name, collection: value || undefined };

    const base = baseOf(kind, value || provider.base);
    const collectionChoice = provider.request === elasticsearch.request && collectionIn(base);
    if (collectionChoice) return { name, ...collectionChoice };
    const key = (provider.key && settings[provider.key.setting]) || '';
    if (/[^!-~]/.test(key)) throw new InputError(`The key for ${kind} holds a space or a character that no key has.`);
    // A gateway at another address may add the key itself.
    if (!key && provider.key?.required && !value) {
      const variable = `SKIMTREE_${kind.toUpperCase()}_KEY`;
      throw new InputError(
        `The provider ${kind} needs a key. Set ${variable}, or ${provider.key.setting} in the settings file.`,
      );
    }
    return { name, provider, base, key };
  });
}

/** The settings that look like a provider's key, though no provider takes them. They are probably misspelt. */
export function strayKeys(settings: Partial<SearchSettings>): string[] {
  const taken = new Set<string | undefined>(Object.values(PROVIDERS).map((provider) => provider?.key?.setting));
  return Object.keys(settings).filter((name) => name.endsWith('Key') && !taken.has(name));
}

function baseOf(kind: string, given: string | undefined): string {
  if (!given) throw new InputError(`The provider ${kind} needs its address, as in --provider ${kind}=URL.`);
  if (/^https?:\/\//i.test(given) && URL.canParse(given.replace('{lang}', 'en'))) return given;
  throw new InputError(`The address of the provider ${kind} is not a URL that starts with http:// or https://.`);
}

/** A cluster's URL with no index, or with one that `skimtree index` wrote, stands for collections. */
function collectionIn(base: string): Omit<CollectionChoice, 'name'> | undefined {
  const url = new URL(base);
  const [, folder, index] = /^(.*?)\/?([^/]*)$/.exec(url.pathname.replace(/\/(_search\/?)?$/, ''))!;
  if (index && !index.startsWith(INDEX_PREFIX)) return undefined;
  url.pathname = folder;
  return { cluster: url.href, collection: decodeURIComponent(index.slice(INDEX_PREFIX.length)) || undefined };
}
