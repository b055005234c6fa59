import { mean } from '../../analysis/numbers.ts';

/** Something on a page, or several things that lie in the same segments. */
export interface Item {
  found: number[];
  truth: number[];
  weight: number;
}

export interface Agreement {
  precision: number;
  recall: number;
}

export interface MeanAgreement extends Agreement {
  /** The mean of the pages' F. */
  f: number;
  /** The harmonic mean of mean precision and mean recall. */
  fStar: number;
}

const harmonicMean = (a: number, b: number): number => (a + b ? (2 * a * b) / (a + b) : 0);

function sharedCount(a: number[], b: number[]): number {
  return a.reduce((count, segment) => count + Number(b.includes(segment)), 0);
}

/** Precision, if `side` is what was found. With the sides swapped it is recall. */
function agreementOf(items: Item[], side: 'found' | 'truth', other: 'found' | 'truth'): number {
  const bySegment = new Map<number, Item[]>();
  for (const item of items) {
    for (const segment of item[side]) if (!bySegment.get(segment)?.push(item)) bySegment.set(segment, [item]);
  }
  let sum = 0;
  let total = 0;
  for (const item of items) {
    if (!item[side].length) continue;
    let agreeing = 0;
    let together = 0;
    for (const mate of new Set(item[side].flatMap((segment) => bySegment.get(segment)!))) {
      const shared = sharedCount(item[side], mate[side]);
      agreeing += (mate.weight * Math.min(shared, sharedCount(item[other], mate[other]))) / shared;
      together += mate.weight;
    }
    sum += (item.weight * agreeing) / together;
    total += item.weight;
  }
  return total ? sum / total : 0;
}

/** Extended BCubed (Amigó et al. 2009), which allows for nested, overlapping and partial segmentations. */
export function extendedBCubed(items: Iterable<Item>): Agreement {
  const groups = new Map<string, Item>();
  for (const item of items) {
    if (item.weight <= 0) continue;
    const key = `${item.found}|${item.truth}`;
    groups.set(key, { ...item, weight: item.weight + (groups.get(key)?.weight ?? 0) });
  }
  const merged = [...groups.values()];
  return { precision: agreementOf(merged, 'found', 'truth'), recall: agreementOf(merged, 'truth', 'found') };
}

export function meanAgreement(pages: Agreement[]): MeanAgreement {
  const precision = mean(pages.map((page) => page.precision));
  const recall = mean(pages.map((page) => page.recall));
  const f = mean(pages.map((page) => harmonicMean(page.precision, page.recall)));
  return { precision, recall, f, fStar: harmonicMean(precision, recall) };
}
