import { getDomain } from 'tldts';
import { seededRandom } from '../analysis/numbers.ts';
import { InputError } from '../files/input-error.ts';

export interface Sited {
  id: string;
  url?: string;
  /** The collection that it was labelled in, if it was. */
  collection?: string;
}

export interface FoldOptions {
  folds: number;
  seed: number;
}

export interface Fold<T> {
  train: T[];
  test: T[];
}

/** The registrable host, such as `example.co.uk`, of a page with an address. Else its collection, or else its id. */
export function siteOf({ id, url, collection }: Sited): string {
  const host = url && URL.canParse(url) ? new URL(url).hostname : '';
  return getDomain(host) ?? (host || collection || id);
}

/** Depends on the site and the seed alone, so a site has the same fold in every set and every task. */
export function foldOf(page: Sited, { folds, seed }: FoldOptions): number {
  return Math.floor(seededRandom(`${seed} ${siteOf(page)}`)() * folds);
}

/** The folds that have something to test. Pages of one site share a template, so they never lie on both sides. */
export function splitBySite<T extends Sited>(pages: readonly T[], options: FoldOptions): Fold<T>[] {
  const numbers = pages.map((page) => foldOf(page, options));
  const used = [...new Set(numbers)].sort((a, b) => a - b);
  if (used.length < 2) {
    const sites = new Set(pages.map(siteOf)).size;
    throw new InputError(
      sites < 2
        ? `Cross-validation by site needs pages of two sites or more, and these are of ${sites}. A collection of files counts as one site.`
        : `All ${sites} sites fell into one fold. Add pages of other sites, or try another --seed or more --folds.`,
    );
  }
  return used.map((fold) => ({
    train: pages.filter((_, index) => numbers[index] !== fold),
    test: pages.filter((_, index) => numbers[index] === fold),
  }));
}

/** Each page's answer, in the pages' order, from a model that `learn` made without the page's site. */
export function crossValidate<T extends Sited, Answer>(
  pages: readonly T[],
  options: FoldOptions,
  learn: (train: T[], fold: number) => (page: T) => Answer,
): Answer[] {
  const answers = new Map<T, Answer>();
  splitBySite(pages, options).forEach(({ train, test }, fold) => {
    const answer = learn(train, fold);
    for (const page of test) answers.set(page, answer(page));
  });
  return pages.map((page) => answers.get(page)!);
}
