import { scratch } from '../../scratch.ts';
import { scanTokens } from '../../text/tokens.ts';
import * as cue from '../cues.ts';
import { type Matches, countBits } from '../match.ts';
import {
  CLUTTER,
  CODE,
  HEADING,
  LIST_ITEM,
  type PreparedPage,
  REFERS_BACK,
  TABLE_ROW,
  isQuestion,
  lastCharacter,
} from '../prepared-page.ts';
import { AnswerFeatures } from './answer-features.ts';
import { FEATURES } from './feature-names.ts';
import type { Signals } from './signals.ts';

const NUMBER_KINDS = cue.MONEY | cue.TIME | cue.QUANTITY;

function highest(passages: readonly number[], valueOf: (passage: number) => number): number {
  let most = 1e-6;
  for (const passage of passages) most = Math.max(most, valueOf(passage));
  return most;
}

function kindsOfNumberAskedFor(query: string, language: string): number {
  const { keys, count } = scanTokens(query, language);
  let kinds = 0;
  for (let token = 0; token < count && cue.hasCues(language); token++) kinds |= cue.cuesOfTerm(keys[token] >> 1);
  return (kinds | (/\b(?:when|how long|time)\b/i.test(query) ? cue.TIME : 0)) & NUMBER_KINDS;
}

/** Writes a row for each candidate. Matches are mostly given against the page's best, which carries across genres. */
class FeatureWriter {
  readonly rows: Float32Array;
  #at = 0;
  readonly #page: PreparedPage;
  readonly #matches: Matches;
  readonly #signals: Signals;
  readonly #best: Record<'own' | 'bm25' | 'heading' | 'withPath' | 'around' | 'density', number>;
  readonly #sortedMatches: Float32Array;
  readonly #inBestSentence: number;
  readonly #askedFor: number;
  readonly #isTitleWord: Uint8Array;
  readonly #wordsBefore: Int32Array;
  readonly #answerFeatures: AnswerFeatures;

  constructor(page: PreparedPage, matches: Matches, signals: Signals) {
    this.#page = page;
    this.#matches = matches;
    this.#signals = signals;
    const { candidates, own, bm25, cover, inPath } = signals;
    this.rows = scratch.floats(candidates.length * FEATURES.length);
    this.#answerFeatures = new AnswerFeatures(page, matches, signals, (value) => this.#put(value));
    this.#best = {
      own: highest(candidates, (passage) => own[passage]),
      bm25: highest(candidates, (passage) => bm25[passage]),
      heading: highest(candidates, (passage) => this.#headingMatch(passage)),
      withPath: highest(candidates, (passage) => cover(matches.loose[passage] | inPath[passage])),
      around: highest(candidates, (passage) => this.#matchAround(passage)),
      density: highest(candidates, (passage) => this.#sectionDensity(passage)),
    };
    this.#sortedMatches = scratch
      .floats(candidates.length)
      .map((_, row) => bm25[candidates[row]])
      .sort();
    this.#inBestSentence = matches.loose[candidates.find((passage) => own[passage] === this.#best.own) ?? 0];
    this.#askedFor = kindsOfNumberAskedFor(matches.query, page.language);
    this.#isTitleWord = scratch.bytes(page.termStarts.length * 2);
    for (let at = page.firstTitleToken; at < page.tokens.length; at++)
      this.#isTitleWord[page.tokens[at]] = ~page.tokens[at] & 1;
    this.#wordsBefore = scratch.integers(page.count + 1);
    const { flags, words } = page.passages;
    for (let passage = 0; passage < page.count; passage++) {
      this.#wordsBefore[passage + 1] = this.#wordsBefore[passage] + (flags[passage] & CLUTTER ? 0 : words[passage]);
    }
  }

  write(passage: number, rank: number): void {
    this.#at = rank * FEATURES.length;
    this.#formula(passage, rank);
    this.#queryWords(passage);
    this.#proximity(passage);
    this.#headings(passage);
    this.#neighbours(passage);
    this.#wording(passage);
    this.#form(passage);
    this.#answerFeatures.write(passage);
  }

  #put(value: number): void {
    this.rows[this.#at++] = value;
  }

  #flag(isSet: number | boolean): void {
    this.rows[this.#at++] = isSet ? 1 : 0;
  }

  #headingMatch(passage: number): number {
    const heading = this.#page.passages.parent[passage];
    return heading < 0 ? 0 : this.#signals.own[heading];
  }

  #matchAround(passage: number): number {
    const { cover, inLine, inPath, inLeadIn } = this.#signals;
    return cover(inLine[passage] | inPath[passage] | inLeadIn[passage]);
  }

  #sectionDensity(passage: number): number {
    if (this.#page.passages.flags[passage] & CLUTTER) return 0;
    const section = this.#page.passages.parent[passage] + 1;
    return this.#signals.sectionMatch[section] / (this.#signals.sectionWords[section] + 40);
  }

  #formula(passage: number, rank: number): void {
    const { rough, candidates, previous } = this.#signals;
    const best = candidates[0];
    this.#put(rank);
    this.#put(rough[passage] / rough[best]);
    this.#put(passage - best);
    this.#put(previous[passage] < 0 ? 0 : rough[previous[passage]] / rough[best]);
  }

  #queryWords(passage: number): void {
    const { own, bm25, candidates, cover, sharp, byPage, byLanguage, inLine, inPath, inLeadIn } = this.#signals;
    const { loose, hits, words, inTitle, inPage } = this.#matches;
    const found = loose[passage];
    const beyondTitle = cover(inPage & ~inTitle);
    this.#put(own[passage]);
    this.#put(own[passage] / this.#best.own);
    this.#put(bm25[passage] / this.#best.bm25);
    this.#put(found === 0 ? 100 : candidates.length - 1 - this.#sortedMatches.lastIndexOf(bm25[passage]));

    this.#put(countBits(found) / words.length);
    this.#put(beyondTitle > 0 ? cover(found & ~inTitle) / beyondTitle : own[passage]);
    this.#put(cover(found & ~this.#inBestSentence));
    this.#put(hits[passage] / (this.#page.passages.words[passage] + 3));
    this.#put(words.length);
    this.#put(countBits(inTitle) / words.length);
    this.#put(this.#best.own);
    this.#put(byPage(found));
    this.#put(byLanguage(found));
    this.#put(sharp(found));
    this.#put(sharp(inLine[passage] | inPath[passage] | inLeadIn[passage]));
  }

  #proximity(passage: number): void {
    const { ofToken, exact, words } = this.#matches;
    const { firstToken, endToken } = this.#page.passages;
    let inPhrases = 0;
    let seen = 0;
    let first = -1;
    let last = -1;
    let lastNew = -1;
    for (let at = firstToken[passage]; exact[passage] !== 0 && at < endToken[passage]; at++) {
      const bits = ofToken[at];
      if (bits === 0) continue;
      if (first < 0) first = at;
      const following = last >= 0 && at - last <= 2 ? bits & (ofToken[last] << 1) : 0;
      inPhrases |= following | (following >> 1) | (bits & (bits - 1) ? bits : 0);
      if (bits & ~seen) lastNew = at;
      seen |= bits;
      last = at;
    }
    const firstHalf = (1 << ((words.length + 1) >> 1)) - 1;
    this.#put(this.#signals.cover(inPhrases));
    this.#put(seen & (seen - 1) ? (lastNew - first + 1) / countBits(seen) : 50);
    this.#put(first < 0 ? 100 : first - firstToken[passage]);
    this.#put(this.#signals.cover(seen & firstHalf) / (this.#signals.cover(firstHalf) || 1));
  }

  #headings(passage: number): void {
    const { cover, inPath, wordsIntoSection, sectionWords, inSection } = this.#signals;
    const { parent, words, cues } = this.#page.passages;
    const heading = parent[passage];
    const withPath = cover(this.#matches.loose[passage] | inPath[passage]);
    this.#put(this.#headingMatch(passage));
    this.#put(this.#headingMatch(passage) / this.#best.heading);
    this.#put(heading < 0 ? -1 : countBits(this.#matches.loose[heading]) / words[heading]);
    this.#put(cover(inPath[passage]));
    this.#put(withPath);
    this.#put(withPath / this.#best.withPath);
    this.#put(this.#best.heading);
    this.#put(wordsIntoSection[passage]);
    this.#put(sectionWords[heading + 1]);
    this.#put(cover(inSection[heading + 1] | inPath[passage]));
    this.#put(this.#sectionDensity(passage) / this.#best.density);

    let kinds = 0;
    for (let above = heading; above >= 0; above = parent[above]) if (words[above] <= 4) kinds |= cues[above];
    this.#flag(kinds & cue.OUTCOME);
    this.#flag(kinds & cue.OVERVIEW);
    this.#flag(kinds & cue.BACKGROUND);
    this.#flag(kinds & cue.APPENDIX);
  }

  #neighbours(passage: number): void {
    const { own, cover, previous, next, before, after, inLine, inLeadIn, wordsAfterLeadIn } = this.#signals;
    const { flags, start, lineStart } = this.#page.passages;
    const { loose } = this.#matches;
    const earlier = previous[passage];
    const later = next[passage];
    this.#put(earlier < 0 ? 0 : own[earlier] / this.#best.own);
    this.#put(later < 0 || flags[later] & HEADING ? 0 : own[later] / this.#best.own);
    this.#put(before[passage] / this.#best.own);
    this.#put(after[passage] / this.#best.own);
    this.#put(cover(loose[passage] | (earlier < 0 ? 0 : loose[earlier])));
    this.#put(cover(inLine[passage]));
    this.#put(cover(inLeadIn[passage]));
    this.#put(wordsAfterLeadIn[passage]);
    this.#put(start[passage] - lineStart[passage]);

    this.#put(this.#matchAround(passage) / this.#best.around);
  }

  #wording(passage: number): void {
    const { numbers, words } = this.#page.passages;
    const cues = this.#page.passages.cues[passage];
    this.#put(numbers[passage] / (words[passage] + 3));
    this.#put(this.#askedFor === 0 ? 0 : numbers[passage] > 0 && cues & this.#askedFor ? 1 : -1);
    this.#flag(cues & cue.COMPARISON);
    this.#flag(cues & cue.FINDING);
    this.#flag(cues & cue.FIRST_PERSON);
    this.#flag(cues & cue.SECOND_PERSON);
    this.#flag(cues & cue.CAUSE);
    this.#flag(cues & cue.PROMOTION);
    this.#flag(cues & cue.HEDGE);
  }

  #form(passage: number): void {
    const { tokens, passages } = this.#page;
    const size = passages.endToken[passage] - passages.firstToken[passage];
    let stopWords = 0;
    let titleWords = 0;
    const isTitleWord = this.#isTitleWord;
    for (let at = passages.firstToken[passage], end = at + size; at < end; at++) {
      stopWords += tokens[at] & 1;
      titleWords += isTitleWord[tokens[at]];
    }
    const last = lastCharacter(this.#page, passage);
    this.#put(passages.words[passage]);
    this.#flag(passages.block[passage] === LIST_ITEM);
    this.#flag(passages.block[passage] === TABLE_ROW);
    this.#flag(passages.block[passage] === CODE);
    this.#flag('.。"”।'.includes(last));
    this.#flag(isQuestion(this.#page, passage));
    this.#flag(':：'.includes(last));
    this.#flag(passages.flags[passage] & REFERS_BACK);
    this.#put(passages.capitals[passage] / size);
    this.#put(stopWords / size);
    this.#put(titleWords / (size - stopWords || 1));
    this.#put(this.#wordsBefore[passage] / (this.#page.words || 1));
    this.#put(this.#wordsBefore[passage]);
    this.#put(passages.confidence[passage]);
    this.#flag(passages.flags[passage] & CLUTTER);
  }
}

/** A row of `FEATURES` for each of the candidates, in their order. */
export function featureRows(page: PreparedPage, matches: Matches, signals: Signals): Float32Array {
  const writer = new FeatureWriter(page, matches, signals);
  signals.candidates.forEach((passage, rank) => writer.write(passage, rank));
  return writer.rows;
}
