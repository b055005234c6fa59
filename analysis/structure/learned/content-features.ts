import { BREAK_STRENGTH } from '../../read/unit-writer.ts';
import { SCORE_STEP } from './lexicon.ts';
import { PURPOSES } from './purposes.ts';
import { branchFrom, distanceFrom, WITHIN, type Region } from './regions.ts';
import { FeatureSet, type RowWriter } from './rows.ts';
import { BLOCK_RANKS, exampleSurvey, type Survey } from './survey.ts';

/** What the first look at a unit goes by: the unit, the markup around it, its neighbours and its page. */
export const CONTENT_FEATURES = new FeatureSet<Survey>((row, survey, i) => {
  describeUnit(row, survey, i);
  describeMarkup(row, survey, i);
  describeSurroundings(row, survey, i);
  describePlace(row, survey, i);
  describeKind(row, survey, i);
}, exampleSurvey);

function describeUnit(
  row: RowWriter,
  { page, wordings, sameText, sameLook, bodyLook, regions }: Survey,
  i: number,
): void {
  const unit = page.units[i];
  const wording = wordings[i];
  row.put('length', wording.length);
  row.put('share in links', unit.linkShare);
  row.put('share in links within the page', unit.innerLinkShare);
  row.put('share in bold', unit.boldShare);
  row.put('size against the body text', unit.look.fontSize / bodyLook.fontSize);
  row.flag('italic', unit.look.italic);
  row.flag('centred', unit.look.centered);
  row.put('heading tag', unit.headingTag);
  row.put('kind of block', BLOCK_RANKS[unit.block]);
  row.put('break before', BREAK_STRENGTH[unit.breakBefore]);
  row.put('images before', unit.images);
  row.flag('collapsed', unit.collapsed);
  row.put('commas', wording.commas);
  row.put('digits', wording.digits);
  row.put('symbols', wording.symbols);
  row.put('capitalised words', wording.capitalWords);
  row.put('ending', wording.ending);
  row.put('words', wording.contentScore);
  row.put('worst word', wording.worstScore);
  row.put('times its text occurs', sameText[i].units);
  row.flag('repeats an earlier text', sameText[i].first < i);
  row.put('prose in its look', sameLook[i].prose / (regions[0].prose + 1));
}

function describeMarkup(row: RowWriter, { regions, regionOf, sameKind }: Survey, i: number): void {
  const region = regionOf[i];
  const { within, purposes, article, item } = region;
  const prose = regions[0].prose + 1;
  row.flag('in main', (within & WITHIN.main) > 0);
  row.flag('in navigation', (within & WITHIN.nav) > 0);
  row.flag('in a footer', (within & WITHIN.footer) > 0);
  row.flag('in an aside', (within & WITHIN.aside) > 0);
  row.flag('in a header', (within & WITHIN.header) > 0);
  row.flag('in a form', (within & WITHIN.form) > 0);
  row.flag('in a figure', (within & WITHIN.figure) > 0);
  row.flag('in a control', (within & WITHIN.control) > 0);
  row.flag('named a comment', (purposes & PURPOSES.comment) > 0);
  row.flag('named a caption', (purposes & PURPOSES.caption) > 0);
  row.flag('named a teaser', (purposes & PURPOSES.teaser) > 0);
  row.flag('named an appeal', (purposes & (PURPOSES.appeal | PURPOSES.consent)) > 0);
  row.flag('named a margin', (purposes & PURPOSES.margin) > 0);
  row.flag('named a product', (purposes & PURPOSES.product) > 0);
  row.flag('named an article', (purposes & PURPOSES.article) > 0);
  row.flag('a paragraph element', region.element.tag === 'p');
  row.put('prose in its article', article ? article.prose / prose : -1);
  row.put('nearest class name', region.nearestName * SCORE_STEP);
  row.put('worst class name', region.worstName * SCORE_STEP);
  row.put('best class name', region.bestName * SCORE_STEP);
  row.put('prose under the worst name', region.worstNamed.prose / prose);
  row.put('items in its series', item?.twins ?? 0);
  row.put('units in its item', item?.units ?? 0);
  row.put('prose in its series', item ? item.parent.prose / prose : -1);
  row.put('links in its item', item ? linkDensity(item) : -1);
  const kind = sameKind[i];
  row.put('units of its kind', kind.units);
  row.put('mean length of its kind', kind.length / kind.units);
  row.put('prose of its kind', kind.prose / prose);
  row.put('links of its kind', kind.linkLength / kind.length);
}

function describeSurroundings(
  row: RowWriter,
  { page: { units }, wordings, regions, regionOf, headingAbove }: Survey,
  i: number,
): void {
  const prose = regions[0].prose + 1;
  const block = blockAround(regionOf[i]);
  const section = block.wider;
  row.put('units in its block', block.units);
  row.put('prose in its block', block.prose / prose);
  row.put('links in its block', linkDensity(block));
  row.put('mean length in its block', block.length / block.units);
  row.put('images in its block', block.images / block.units);
  row.put('prose in its section', section.prose / prose);
  row.put('links in its section', linkDensity(section));
  row.put('mean length in its section', section.length / section.units);
  row.put('prose in its area', section.wider.prose / prose);
  row.put('links in its area', linkDensity(section.wider));
  const before = Math.max(0, i - 1);
  const after = Math.min(units.length - 1, i + 1);
  row.put('length before', wordings[before].length);
  row.put('length after', wordings[after].length);
  row.put('links before', units[before].linkShare);
  row.put('links after', units[after].linkShare);
  row.put('words around', wordings[before].contentScore + wordings[after].contentScore);
  const heading = headingAbove[i];
  row.put('words of the heading above', wordings[heading].contentScore);
  row.put('links in the heading above', units[heading].linkShare);
  row.put('distance from the heading above', i - heading);
}

function describePlace(row: RowWriter, survey: Survey, i: number): void {
  const { regions, regionOf, densest, cleanProse, proseBefore, titleUnit, purposes, proseIn } = survey;
  const [root] = regions;
  row.put('place in the page', i / root.units);
  row.put('prose before', proseBefore[i] / (cleanProse + 1));
  row.put('worst heading passed', survey.worstHeading[i]);
  row.put('distance from the densest region', distanceFrom(densest, i));
  row.put('depth below the densest region', regionOf[i].element.depth - densest.element.depth);
  row.put('prose in the densest region', densest.prose / (root.prose + 1));
  row.put('distance from the title', titleUnit < 0 ? -1e4 : i - titleUnit);
  row.put('prose since the title', (proseBefore[i] - (titleUnit < 0 ? 0 : proseBefore[titleUnit])) / 1000);
  const branch = branchFrom(regionOf[i], titleUnit);
  row.put('units where it meets the title', titleUnit < 0 ? -1 : branch.parent.units / root.units);
  row.put('prose in its branch from the title', branch.prose / (root.prose + 1));
  row.put('links in its branch from the title', linkDensity(branch));
  row.put('clean prose of the page', cleanProse);
  row.put('clean share of the prose', cleanProse / (root.prose + 1));
  row.put('links in the page', linkDensity(root));
  row.put('prose in comments', proseIn.comments / (root.prose + 1));
  row.put('prose in posts', proseIn.posts / (root.prose + 1));
  row.put('prose in products', proseIn.products / (root.prose + 1));
  row.flag('a page of a forum', (purposes & PURPOSES.forum) > 0);
  row.flag('a page of a shop', (purposes & PURPOSES.product) > 0);
  row.flag('an article page', (purposes & PURPOSES.article) > 0);
  row.put('old markup', survey.oldMarkup / survey.regions.length);
  row.flag('has a social title', survey.page.meta.socialTitle !== undefined);
}

/** What tells a product from the shop around it, and a story from teasers for others. */
function describeKind(row: RowWriter, survey: Survey, i: number): void {
  const { page, wordings, regions, regionOf, sameText, declared } = survey;
  const { purposes, item, allNames } = regionOf[i];
  const block = blockAround(regionOf[i]);
  row.flag('named a disclaimer', (purposes & PURPOSES.disclaimer) > 0);
  row.flag('named an overlay', (purposes & PURPOSES.overlay) > 0);
  row.put('prices in its area', block.wider.wider.prices / block.wider.wider.units);
  row.put('prices in the page', regions[0].prices);
  row.put('images in its item', item ? item.images : -1);
  row.put('declared kind of page', declared);
  row.flag('states a price', page.meta.price !== undefined);
  row.put('all class names', allNames * SCORE_STEP);
  row.put('length that it repeats', sameText[i].first < i ? wordings[i].length : 0);
}

/** The smallest region with a unit and at least one other. */
export function blockAround(region: Region): Region {
  return region.units > 1 ? region : region.wider;
}

function linkDensity({ linkLength, length }: Region): number {
  return linkLength / length;
}
