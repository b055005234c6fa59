import { synonymsOf } from '../../../analysis/text/synonyms.ts';
import { termId } from '../../../analysis/text/terms.ts';
import { type Scan, scanTokens } from '../../../analysis/text/tokens.ts';
import { bareName, keyOf, withoutNumbering } from '../sections.ts';
import { type CollectionQuery, runOf } from './query.ts';

export const MATCH = {
  /** What a word counts for as a plural, in another inflection ("porting" for `port`), and in a name (`port_number`). */
  plural: 0.85,
  inflected: 0.6,
  part: 0.6,
  synonym: 0.6,
  /** Someone who types a single word means that very word. */
  inflectedAlone: 0.15,
  /** Two words are a pair up to this many tokens apart, and count this much unless they stand as they were typed. */
  pairReach: 6,
  loosePair: 0.4,
  /** About the length of a clause, in tokens. Words this close are taken to be said of each other. */
  clause: 8,
  /** What a stop word weighs in a label, against the query's average word. It tells "for loops" from "while loops". */
  stopWord: 0.3,
  /** What `os` and `path` weigh in the label `os.path.join`, against its last word. */
  qualifier: 0.3,
  /** What it counts for to name just the first part of a label such as "Sorting Rows (ORDER BY)", or a later one. */
  firstPart: 0.9,
  laterPart: 0.7,
  /** What it counts for that a label is the query but for its capitals, or but for the signs within it. */
  otherCase: 0.7,
  otherSigns: 0.6,
};

/** What stands between the parts of a label. */
const LABEL_BREAK = /[—–()[\]|=,/]|: | - /;

/** How often a text has each of the query's words, each pair of neighbours and its idiom. Loose matches count for less. */
export interface Counts {
  /** Missing if it has none. */
  counts?: Float32Array;
  /** In tokens. */
  length: number;
  /** The greatest share of the query, by the rarity of its words, that stands within one clause. */
  together?: number;
}

/** How well a short text, such as a heading or a link's words, names what was asked for. */
export interface Naming extends Counts {
  /** The share of the query that it has, by the rarity of the words, and the share of its own words that the query has. */
  recall: number;
  precision: number;
  /** 1 if it is the query as that was typed, and less if only their letters and digits are the same. */
  same: number;
}

interface Spelling {
  word: number;
  ids: number[];
  /** As it was typed, in lower case. One that was not typed, such as a synonym, has what it counts for instead. */
  written: string | number;
  mayBeStop: boolean;
}

interface Sighting {
  /** The index of the word's last token. */
  last: number;
  worth: number;
}

/** Finds a query's words in texts. */
export class Matcher {
  /** Of each word, of each pair and of the idiom. The words' add up to 1. */
  readonly weights: number[];
  readonly words: number;
  /** The keys of the names in the query, each with the share of the query that it is. */
  readonly names = new Map<string, number>();
  readonly #text: string;
  readonly #key: string;
  readonly #byFirstId = new Map<number, Spelling[]>();
  /** Rules out most tokens by the last bits of their ids, which is much quicker than asking the map. */
  readonly #sieve = new Uint8Array(1024);
  /** For each word, how many tokens were typed between the word before and it. */
  readonly #gaps: number[];
  readonly #stopIds: Set<number>;
  /** Of the last text counted: how much its tokens that matched count for. */
  #matched = new Map<number, number>();

  constructor({ text, typed, words, idiom }: CollectionQuery, rarities: number[]) {
    const total = rarities.reduce((sum, rarity) => sum + rarity, 0);
    const shares = rarities.map((rarity) => rarity / total);
    this.words = words.length;
    this.weights = [...shares, ...shares.slice(1).map((share, at) => (share + shares[at]) / 2)];
    const places = words.map(([run]) => typed.findIndex((each) => runOf(each) === run));
    this.#gaps = places.map((place, at) => place - places[at - 1] - 1);
    this.#stopIds = new Set(typed.flatMap((each) => (words.some(([run]) => run === runOf(each)) ? [] : each.ids)));
    for (const [word, runs] of words.entries()) {
      const { text: written, stop } = typed[places[word]];
      for (const [at, run] of runs.entries()) {
        const worth = synonymsOf(typed[places[word]]).includes(run) ? MATCH.synonym : 1;
        this.#lookFor(run, word, stop, at ? worth : written.toLowerCase());
      }
    }
    if (idiom) this.#lookFor(idiom, this.weights.push(1) - 1, true, 1);
    this.#text = text.trim().replace(/\(\)$/, '');
    this.#key = keyOf(text);
    for (const name of [...text.split(/\s+/), text]) this.names.set(keyOf(name), this.naming(name).recall);
  }

  count(text: string): Counts {
    return this.#count(text, scanTokens(text, ''));
  }

  naming(label: string): Naming {
    const text = withoutNumbering(label);
    const scan = scanTokens(text, '');
    const { counts, length } = this.#count(text, scan);
    if (!counts) return { length, recall: 0, precision: 0, same: 0 };
    const stopsMet = new Set<number>();
    // The dashes of `--merge` are as good as a word: it is not what `merge` asks for.
    const sign = signOf(text);
    const parts = [{ own: sign && !this.#text.includes(sign) ? 1 : 0, met: 0 }];
    const bareFrom = text.includes(' ') ? 0 : text.lastIndexOf(bareName(text));
    for (let token = 0; token < length; token++) {
      const start = scan.starts[token];
      if (token > 0 && LABEL_BREAK.test(text.slice(scan.ends[token - 1], start))) parts.push({ own: 0, met: 0 });
      const id = scan.keys[token] >> 1;
      const matched = this.#stopIds.has(id) && stopsMet.add(id) ? 1 : (this.#matched.get(token) ?? 0);
      const isSlight = scan.keys[token] & 1 || /\d/.test(text[start]);
      const weight = start < bareFrom ? MATCH.qualifier : isSlight && !this.#matched.has(token) ? MATCH.stopWord : 1;
      parts.at(-1)!.own += weight;
      parts.at(-1)!.met += weight * matched;
    }
    const total = (side: 'own' | 'met'): number => parts.reduce((sum, part) => sum + part[side], 0);
    const precision = Math.max(
      total('met') / total('own'),
      ...parts.map(({ own, met }, at) => ((at ? MATCH.laterPart : MATCH.firstPart) * met) / Math.max(own, 1)),
    );
    let recall = 0;
    for (let word = 0; word < this.words; word++) recall += this.weights[word] * Math.min(1, counts[word]);
    const stopWeight = MATCH.stopWord / this.words;
    recall = (recall + stopWeight * stopsMet.size) / (1 + stopWeight * this.#stopIds.size);
    const same = Math.max(this.#sameness(text), MATCH.firstPart * this.#sameness(text.split(LABEL_BREAK)[0].trim()));
    return { counts, length, recall, precision, same };
  }

  #lookFor(run: string, word: number, stop: boolean, written: Spelling['written']): void {
    const ids = run.split(' ').map(termId);
    const spelling = { word, ids, written, mayBeStop: stop || ids.length > 1 };
    this.#byFirstId.set(ids[0], [...(this.#byFirstId.get(ids[0]) ?? []), spelling]);
    this.#sieve[ids[0] & 1023] = 1;
  }

  #sameness(label: string): number {
    if (label === this.#text) return 1;
    if (label.toLowerCase() === this.#text.toLowerCase()) return MATCH.otherCase;
    return keyOf(label) === this.#key && signOf(label) === signOf(this.#text) ? MATCH.otherSigns : 0;
  }

  #count(text: string, { keys, starts, ends, count: length }: Scan): Counts {
    const sieve = this.#sieve;
    let counts: Float32Array | undefined;
    let lastSeen: Sighting[] = [];
    let together = 0;
    for (let first = 0; first < length; first++) {
      if (sieve[(keys[first] >> 1) & 1023] === 0) continue;
      for (const { word, ids, written, mayBeStop } of this.#byFirstId.get(keys[first] >> 1) ?? []) {
        const last = first + ids.length - 1;
        if (last >= length || ids.some((id, at) => keys[first + at] >> 1 !== id)) continue;
        const likeness =
          typeof written === 'number'
            ? written
            : this.#likeness(text.slice(starts[first], ends[last]).toLowerCase(), written);
        // "Does" and "doe" have one stem.
        if (keys[first] & 1 && !mayBeStop && likeness < 1) continue;
        const isPart = text[starts[first] - 1] === '_' || text[ends[last]] === '_';
        const worth = likeness * (isPart && !this.#text.includes(`_${written}`) ? MATCH.part : 1);
        if (!counts) [counts, lastSeen, this.#matched] = [new Float32Array(this.weights.length), [], new Map()];
        counts[word] += worth;
        if (word >= this.words) continue;
        for (let token = first; token <= last; token++) this.#matched.set(token, worth);

        const [before, after] = [lastSeen[word - 1], lastSeen[word + 1]];
        if (before && first - before.last <= MATCH.pairReach)
          counts[this.words + word - 1] += first - before.last - 1 <= this.#gaps[word] ? 1 : MATCH.loosePair;
        if (after && first - after.last <= MATCH.pairReach) counts[this.words + word] += MATCH.loosePair;
        lastSeen[word] = { last, worth };
        together = Math.max(together, this.#shareSince(first - MATCH.clause - this.words, lastSeen));
      }
    }
    return { counts, length, together };
  }

  /** Of two spellings with the same stem. */
  #likeness(found: string, typed: string): number {
    if (found === typed) return 1;
    const singular = (word: string): string => word.replace(/(?:ies|y|e?s|e)$/, '');
    if (singular(found) === singular(typed)) return MATCH.plural;
    return this.words > 1 ? MATCH.inflected : MATCH.inflectedAlone;
  }

  #shareSince(token: number, lastSeen: Sighting[]): number {
    return lastSeen.reduce(
      (sum, { last, worth }, word) => sum + (last >= token ? this.weights[word] * Math.sqrt(worth) : 0),
      0,
    );
  }
}

/** The signs that a name starts with, as in `--force`, `__init__` or `\copy`. */
function signOf(name: string): string {
  return /^[-_\\.$%@:]*(?=\p{L})/u.exec(name)?.[0] ?? '';
}
