import { scratch } from '../../scratch.ts';
import { blockAround, CONTENT_FEATURES } from './content-features.ts';
import { PURPOSES } from './purposes.ts';
import { branchFrom, distanceFrom, totalIn, worthiest, type Region } from './regions.ts';
import { FeatureSet, type RowWriter } from './rows.ts';
import { earliness, exampleSurvey, type Group, type Survey } from './survey.ts';

/** How much of a neighbour's verdict carries over each unit between. */
const FADE = 0.75;

/** The first look at every unit, summed up over the page's regions and along its order. */
export interface FirstLook {
  survey: Survey;
  /** The features of the units that were looked at, and each unit's row among them. */
  rows: Float32Array;
  rowOf: Int32Array;
  scores: Float32Array;
  /** The region that holds the most likely content and the least else. */
  core: Region;
  /** The kind of unit that most of the early content is, such as an article's paragraphs, and the region around them. */
  body: Group;
  bodyRegion: Region;
  likelyBefore: Float64Array;
  /** Means of the scores before and after each unit, in which near and long units count most. */
  trailing: Float32Array;
  coming: Float32Array;
  /** The highest score of the page. */
  surest: number;
  /** For each heading-like unit, the next one. */
  sectionEnds: Int32Array;
  lengthBefore: Float64Array;
  /** From 0 to 1: how far the scores of the likely content fall short of certainty. */
  doubt: number;
}

export function sumUpFirstLook(
  survey: Survey,
  { rows, units }: { rows: Float32Array; units: number[] },
  scores: Float32Array,
): FirstLook {
  const { regions, regionOf, wordings, sameKind, sameLook } = survey;
  const likelyBefore = scratch.doubles(scores.length + 1);
  const worthBefore = scratch.doubles(scores.length + 1);
  const rowOf = scratch.integers(scores.length);
  for (let row = 0; row < units.length; row++) rowOf[units[row]] = row;
  const sectionEnds = scratch.integers(scores.length);
  const lengthBefore = scratch.doubles(scores.length + 1);
  let [surest, doubt] = [0, 0];
  for (let i = 0; i < scores.length; i++) {
    const likely = scores[i] * wordings[i].length;
    likelyBefore[i + 1] = likelyBefore[i] + likely;
    worthBefore[i + 1] = worthBefore[i] + 2 * likely - wordings[i].length;
    sameKind[i].earlyLength += likely * earliness(likelyBefore[i]) ** 2;
    if (scores[i] > 0.5) sameKind[i].lastLikely = i;
    sameKind[i].likelyLength += likely;
    sameLook[i].likelyLength += likely;
    sectionEnds[survey.headingAbove[i]] = i + 1;
    lengthBefore[i + 1] = lengthBefore[i] + wordings[i].length;
    doubt += likely * (1 - scores[i]);
    surest = Math.max(surest, scores[i]);
  }
  for (const region of regions) region.likelyLength = totalIn(region, likelyBefore);
  const body = sameKind.reduce((best, kind) => (kind.earlyLength > best.earlyLength ? kind : best));
  let bodyRegion = blockAround(regionOf[body.first]);
  while (bodyRegion.last < body.lastLikely) bodyRegion = bodyRegion.parent;
  return {
    body,
    bodyRegion,
    survey,
    rows,
    rowOf,
    scores,
    surest,
    sectionEnds,
    lengthBefore,
    doubt: doubt / (likelyBefore[scores.length] + 1),
    core: worthiest(regions, worthBefore),
    likelyBefore,
    trailing: fadingMeans(survey, scores, 1),
    coming: fadingMeans(survey, scores, -1),
  };
}

function fadingMeans({ wordings }: Survey, scores: Float32Array, step: 1 | -1): Float32Array {
  const means = scratch.floats(scores.length);
  let [sum, total] = [0, 1];
  for (let i = step > 0 ? 0 : scores.length - 1; i >= 0 && i < scores.length; i += step) {
    means[i] = sum / total;
    const weight = Math.sqrt(wordings[i].length);
    sum = sum * FADE + scores[i] * weight;
    total = total * FADE + weight;
  }
  return means;
}

/** The second look adds what the first made of the unit's neighbours, regions and likes. */
export const CONTEXT_FEATURES = new FeatureSet<FirstLook>(
  (row, look, i) => {
    const { survey, rows, rowOf, scores, core, body, bodyRegion, likelyBefore, trailing, coming, surest } = look;
    const { page, regions, regionOf, sameKind, sameLook, headingAbove, titleUnit } = survey;
    const total = regions[0].likelyLength + 1;
    const block = blockAround(regionOf[i]);
    row.copy(CONTENT_FEATURES.names, rows, rowOf[i]);
    row.put('first look', scores[i]);
    row.put('first look at the unit before', i > 0 ? scores[i - 1] : 0);
    row.put('first look at the unit after', i + 1 < scores.length ? scores[i + 1] : 0);
    row.put('first look at the heading above', scores[headingAbove[i]]);
    row.put('content before', trailing[i]);
    row.put('content after', coming[i]);
    row.put('content on both sides', Math.min(trailing[i], coming[i]));
    row.put('content in its block', block.likelyLength / block.length);
    row.put('content in its section', block.wider.likelyLength / block.wider.length);
    row.put('content in its area', block.wider.wider.likelyLength / block.wider.wider.length);
    row.put("its block's share of the content", block.likelyLength / total);
    row.put("its section's share of the content", block.wider.likelyLength / total);
    row.put('content of its kind', sameKind[i].likelyLength / sameKind[i].length);
    row.put("its kind's share of the content", sameKind[i].likelyLength / total);
    row.put('content in its look', sameLook[i].likelyLength / sameLook[i].length);
    row.put('share of the content before', likelyBefore[i] / total);
    row.put('distance from the core', distanceFrom(core, i));
    row.put('depth below the core', regionOf[i].element.depth - core.element.depth);
    row.put("the core's share of the content", core.likelyLength / total);
    row.put('content in the core', core.likelyLength / core.length);
    row.put('content of the page', total);
    const isComment = (unit: number): number => Number((regionOf[unit].purposes & PURPOSES.comment) > 0);
    row.put('a comment, where the body is none', isComment(i) * (isComment(body.first) ? -1 : body.likelyLength));
    row.flag("of the body's kind", sameKind[i] === body);
    row.flag("in the body's look", sameLook[i] === sameLook[body.first]);
    row.put("size against the body's", page.units[i].look.fontSize / page.units[body.first].look.fontSize);
    row.put("distance from the body's first and last", distanceFrom({ first: body.first, last: body.lastLikely }, i));
    row.put("distance from the body's region", distanceFrom(bodyRegion, i));
    row.put("depth below the body's", regionOf[i].element.depth - regionOf[body.first].element.depth);
    row.put("the body's share of the content", body.likelyLength / total);
    row.put("the body's units", body.units);
    row.put("the body region's share of the content", bodyRegion.likelyLength / total);
    row.put("units in the body region's items", regionOf[body.first].item?.units ?? 0);
    row.put("the body's distance from the title", titleUnit < 0 ? -1e4 : body.first - titleUnit);
    const branch = branchFrom(regionOf[i], body.first);
    row.put('levels from the body up to it', regionOf[body.first].element.depth - branch.element.depth);
    row.put('content in its branch from the body', branch.likelyLength / branch.length);
    row.put("its branch's share of the content", branch.likelyLength / total);
    row.put('units in its branch', branch.units);
    row.put('content between the title and it', titleUnit < 0 ? -1e4 : likelyBefore[i] - likelyBefore[titleUnit]);
    row.put('first look below the surest', surest - scores[i]);
    row.put('the surest first look', surest);
    describeSection(row, look, i);
  },
  () => sumUpFirstLook(exampleSurvey(), { rows: new Float32Array(0), units: [] }, new Float32Array(1)),
);

/** Sections and the items of a series are mostly kept or dropped whole. */
function describeSection(row: RowWriter, look: FirstLook, i: number): void {
  const { survey, sectionEnds, likelyBefore, lengthBefore, doubt } = look;
  const from = survey.headingAbove[i];
  const to = sectionEnds[from];
  const length = lengthBefore[to] - lengthBefore[from];
  const { item } = survey.regionOf[i];
  row.put('content under its heading', (likelyBefore[to] - likelyBefore[from]) / length);
  row.put('length under its heading', length);
  row.put('doubtful share of the content', doubt);
  row.put('content in its item', item ? item.likelyLength / item.length : -1);
  row.put('content in its series', item ? item.parent.likelyLength / item.parent.length : -1);
}
