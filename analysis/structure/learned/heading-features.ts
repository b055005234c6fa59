import type { Look } from '../../read/types.ts';
import { BREAK_STRENGTH } from '../../read/unit-writer.ts';
import { scratch } from '../../scratch.ts';
import { numberingOf, type Numbering } from '../numbering.ts';
import { blockAround } from './content-features.ts';
import { mix, SCORE_STEP } from './lexicon.ts';
import { nameHint } from './purposes.ts';
import { FeatureSet, type RowWriter } from './rows.ts';
import { BLOCK_RANKS, exampleSurvey, type Survey } from './survey.ts';
import { ENDINGS } from './wording.ts';

const MAX_HEADING_LENGTH = 300;
const PLAIN_SENTENCE = 50;
/** A unit less likely than this to be content is not looked at as a heading. */
const LEAST_CONTENT_SCORE = 0.04;

/** Candidates of one look. A page's headings come in such groups, so each is judged with its fellows. */
class Peers {
  members = 0;
  length = 0;
  /** How many are followed by a longer text, by one of their own, and end like sentences. */
  opening = 0;
  adjacent = 0;
  sentences = 0;
  contentScore = 0;
  wordScore = 0;
  first = 0;
  last = -1;
}

interface Candidate {
  peers: Peers;
  numbering: Numbering | undefined;
  /** A neighbouring number of its sequence is on the page. */
  inSequence: boolean;
  previousPeer: number;
  nextPeer: number;
}

export interface HeadingSearch {
  survey: Survey;
  contentScores: Float32Array;
  /** The units that may be headings. */
  units: number[];
  candidates: Candidate[];
  emphasis: Float32Array;
  /** One more than there are units: the likely content before each, and in all. */
  contentBefore: Float32Array;
  /** Likewise, how many lines of running text. */
  proseLinesBefore: Int32Array;
  taggedHeadings: number;
  /** Labels differ in how strictly they count bylines and dates out. In use, the strict reading is asked for. */
  strict: boolean;
  /** The unit that was found to be the headline, or -1. */
  headline: number;
  /** The unit beside it that is its other half, or -1. */
  secondHeadline: number;
  /** The unit above it that is the site's name, or -1. */
  siteName: number;
}

export function searchForHeadings(survey: Survey, contentScores: Float32Array): HeadingSearch {
  const { page, wordings, sameLook, bodyLook, regionOf } = survey;
  const { units } = page;
  const search: HeadingSearch = {
    survey,
    contentScores,
    units: [],
    candidates: Array(units.length),
    emphasis: scratch.floats(units.length),
    contentBefore: scratch.floats(units.length + 1),
    proseLinesBefore: scratch.integers(units.length + 1),
    taggedHeadings: 0,
    strict: true,
    headline: -1,
    secondHeadline: -1,
    siteName: -1,
  };
  const groups = new Map<number, Peers>();
  const lastNumbered = new Map<string, Candidate>();
  units.forEach(({ text, look, block, headingTag, linkShare, boldShare }, i) => {
    const { length, capitals, ending, headingScore } = wordings[i];
    const uppercase = look.uppercase || capitals > 0.8;
    search.emphasis[i] = emphasisOf(look, bodyLook, boldShare > 0.8, uppercase);
    search.contentBefore[i + 1] = search.contentBefore[i] + length * contentScores[i];
    const isProse = contentScores[i] > 0.5 && length > 80 && search.emphasis[i] < 1;
    search.proseLinesBefore[i + 1] = search.proseLinesBefore[i] + Number(isProse);
    if (
      length > MAX_HEADING_LENGTH ||
      contentScores[i] < LEAST_CONTENT_SCORE ||
      block === 'code' ||
      block === 'table-row'
    )
      return;

    const numbering = numberingOf(text);
    const isPlain = headingTag === 0 && search.emphasis[i] <= 0;
    const shape = isPlain ? (numbering ? 2 + numbering.depth : Number(ending >= ENDINGS.digit)) : 0;
    const key =
      mix(
        mix(mix(isPlain ? regionOf[i].ownKind : 0, sameLook[i].first), BLOCK_RANKS[block] + 16 * headingTag),
        shape * 4 + (uppercase ? 2 : 0) + (linkShare > 0.5 ? 1 : 0),
      ) >> 2;
    let peers = groups.get(key);
    if (!peers) groups.set(key, (peers = new Peers()));
    const candidate: Candidate = {
      peers,
      numbering,
      inSequence: false,
      previousPeer: peers.last,
      nextPeer: units.length,
    };
    if (peers.last >= 0) search.candidates[peers.last].nextPeer = i;
    else peers.first = i;
    if (peers.last === i - 1 && i > 0) peers.adjacent++;
    if (i + 1 < units.length && wordings[i + 1].length > 1.5 * length) peers.opening++;
    if (ending <= ENDINGS.comma) peers.sentences++;
    peers.members++;
    peers.length += length;
    peers.contentScore += contentScores[i];
    peers.wordScore += headingScore;
    peers.last = i;
    if (numbering) {
      const previous = lastNumbered.get(numbering.pattern);
      if (previous?.numbering!.value === numbering.value - 1) previous.inSequence = candidate.inSequence = true;
      lastNumbered.set(numbering.pattern, candidate);
    }
    if (headingTag > 1) search.taggedHeadings += contentScores[i];
    search.candidates[i] = candidate;
    // A plain sentence counts among its peers, but needs no model.
    if (!isPlain || numbering || ending > ENDINGS.comma || length < PLAIN_SENTENCE || block === 'term')
      search.units.push(i);
  });
  return search;
}

function emphasisOf(look: Look, body: Look, bold: boolean, uppercase: boolean): number {
  const marks =
    (bold && !body.bold ? 1 : 0) +
    (uppercase ? 0.7 : 0) +
    (look.underline ? 0.4 : 0) +
    (look.italic === body.italic ? 0 : 0.2);
  const size = look.fontSize === body.fontSize ? 0 : 4 * Math.log2(look.fontSize / body.fontSize);
  return size + marks + (look.centered && !body.centered ? 0.3 : 0) + (look.color === body.color ? 0 : 0.4);
}

export function exampleSearch(): HeadingSearch {
  return searchForHeadings(exampleSurvey(), Float32Array.of(1));
}

export const HEADING_FEATURES = new FeatureSet<HeadingSearch>((row, search, i) => {
  row.flag('strict reading', search.strict);
  describeLook(row, search, i);
  describeText(row, search, i);
  describeNeighbours(row, search, i);
  describePeers(row, search, i);
  describePlace(row, search, i);
}, exampleSearch);

function describeLook(row: RowWriter, { survey, emphasis }: HeadingSearch, i: number): void {
  const { page, bodyLook, regionOf, sameLook, regions } = survey;
  const unit = page.units[i];
  const { look } = unit;
  const block = blockAround(regionOf[i]);
  row.put('heading tag', unit.headingTag);
  row.put('emphasis', emphasis[i]);
  row.put('share in bold', unit.boldShare);
  row.put('size against the body text', look.fontSize / bodyLook.fontSize);
  row.flag('italic', look.italic);
  row.flag('underlined', look.underline);
  row.flag('centred', look.centered);
  row.flag('its own colour', look.color !== bodyLook.color || look.background !== bodyLook.background);
  row.put('prose in its look', sameLook[i].prose / (regions[0].prose + 1));
  row.put('kind of block', BLOCK_RANKS[unit.block]);
  row.put('depth in lists', unit.listDepth);
  row.put('share in links', unit.linkShare);
  row.put('share in links within the page', unit.innerLinkShare);
  row.put('images before', unit.images);
  row.flag('has an anchor', i > 0 && unit.anchor !== page.units[i - 1].anchor);
  row.put('class name', regionOf[i].headingName * SCORE_STEP);
  row.put('class name by its parts', nameHint(regionOf[i]));
  row.put('worst class name', regionOf[i].worstName * SCORE_STEP);
  row.put('place in its block', i - block.first);
  row.put('units after it in its block', block.last - i);
  const { item } = regionOf[i];
  row.put('place in its item', item ? i - item.first : -1);
  row.put('units in its item', item?.units ?? 0);
}

function describeText(
  row: RowWriter,
  { survey, candidates, contentScores, contentBefore, taggedHeadings }: HeadingSearch,
  i: number,
): void {
  const { wordings, sameText, page } = survey;
  const wording = wordings[i];
  const { numbering, inSequence } = candidates[i];
  const content = contentBefore[wordings.length] + 1;
  row.put('length', wording.length);
  row.put('ending', wording.ending);
  row.put('commas', wording.commas);
  row.put('full stops', wording.stops);
  row.put('digits', wording.digits);
  row.put('symbols', wording.symbols);
  row.put('capitals', wording.capitals);
  row.put('capitalised words', wording.capitalWords);
  row.flag('opens in lower case', wording.opensInLowerCase);
  row.put('words', wording.headingScore);
  row.put('worst word', wording.worstScore);
  row.put('words of the title', survey.titleWords[i]);
  row.put('numbering', numbering ? numbering.depth + (inSequence ? 10 : 0) : 0);
  row.put('times its text occurs', sameText[i].units);
  row.put('an earlier link has its text', sameText[i].first < i ? page.units[sameText[i].first].linkShare : -1);
  row.put('is content', contentScores[i]);
  row.put('content before', contentBefore[i]);
  row.put('content after', content - contentBefore[i + 1]);
  row.put('heading tags for its amount of content', (1000 * taggedHeadings) / content);
}

function describeNeighbours(
  row: RowWriter,
  { survey, emphasis, contentScores, contentBefore }: HeadingSearch,
  i: number,
): void {
  const { page, wordings, sameLook } = survey;
  const { units } = page;
  const before = Math.max(0, i - 1);
  const after = Math.min(units.length - 1, i + 1);
  const afterThat = Math.min(units.length - 1, i + 2);
  row.put('break before', BREAK_STRENGTH[units[i].breakBefore]);
  row.put('break after', BREAK_STRENGTH[units[after].breakBefore]);
  row.put('length before', wordings[before].length);
  row.put('ending before', wordings[before].ending);
  row.put('emphasis over the unit before', emphasis[i] - emphasis[before]);
  row.put('heading tag before', units[before].headingTag);
  row.put('content just before', contentScores[before]);
  row.put('length after', wordings[after].length);
  row.put('ending after', wordings[after].ending);
  row.put('emphasis over the unit after', emphasis[i] - emphasis[after]);
  row.put('heading tag after', units[after].headingTag);
  row.put('kind of block after', BLOCK_RANKS[units[after].block]);
  row.put('links after', units[after].linkShare);
  row.flag('lower case after', wordings[after].opensInLowerCase);
  row.flag('the same look after', sameLook[after] === sameLook[i]);
  row.put('content just after', after > i ? contentScores[after] : 0);
  row.put('length after the next', wordings[afterThat].length);
  row.put('emphasis over the unit after the next', emphasis[i] - emphasis[afterThat]);
  row.put('content in the next four units', contentBefore[Math.min(units.length, i + 5)] - contentBefore[i + 1]);
}

function describePeers(row: RowWriter, { survey, candidates, contentBefore }: HeadingSearch, i: number): void {
  const { peers, previousPeer, nextPeer } = candidates[i];
  const content = contentBefore[survey.wordings.length] + 1;
  row.put('lines of its look', peers.members);
  row.put('their mean length', peers.length / peers.members);
  row.put('their share that opens a longer text', peers.opening / peers.members);
  row.put('their share that follows another', peers.adjacent / peers.members);
  row.put('their share that ends like a sentence', peers.sentences / peers.members);
  row.put('their share that is content', peers.contentScore / peers.members);
  row.put('their words', peers.wordScore / peers.members);
  row.put(
    'the share of the content that they span',
    (contentBefore[peers.last] - contentBefore[peers.first]) / content,
  );
  row.put('content up to the next of them', contentBefore[nextPeer] - contentBefore[i + 1]);
  row.put('units up to the next of them', nextPeer - i);
  row.put('content since the last of them', previousPeer < 0 ? -1 : contentBefore[i] - contentBefore[previousPeer + 1]);
}

/** Subtitles and bylines stand out as headings do, but lie between the headline and the text, and have no peers below. */
function describePlace(
  row: RowWriter,
  { survey, candidates, headline, proseLinesBefore, contentBefore }: HeadingSearch,
  i: number,
): void {
  const { peers, nextPeer } = candidates[i];
  const start = Math.max(0, headline);
  const block = blockAround(survey.regionOf[i]);
  row.put('distance from the headline', headline < 0 ? -1e4 : i - headline);
  row.put('prose since the headline', proseLinesBefore[i] - proseLinesBefore[start]);
  row.put('prose before the last of its look', proseLinesBefore[peers.last] - proseLinesBefore[start]);
  row.put('prose up to the next of its look', proseLinesBefore[nextPeer] - proseLinesBefore[i]);
  row.flag("in the headline's look", survey.sameLook[i] === survey.sameLook[headline]);
  row.flag("in the headline's block", block.first <= headline && headline <= block.last);
  row.put('content after it in its block', contentBefore[block.last + 1] - contentBefore[i + 1]);
}
