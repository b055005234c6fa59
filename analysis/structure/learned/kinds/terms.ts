import { closest } from '../../../read/elements.ts';
import type { Element, Unit } from '../../../read/types.ts';
import type { Role, Term } from '../../types.ts';
import type { Verdict } from '../content-roles.ts';
import type { Region } from '../regions.ts';
import type { Survey } from '../survey.ts';
import { ENDINGS } from '../wording.ts';

const MAX_SIGNATURE_LENGTH = 600;
/** A longer line of plain words is a statement, and a shorter text under it is a value, as in "Weight: 3 kg". */
const MAX_WORDS_LENGTH = 60;
const LEAST_DEFINITION_LENGTH = 25;
/** Entries that no `<dt>` marks are known by there being so many of them. */
const LEAST_ENTRIES = 3;

const CODE_FONT = /mono|courier|consol|menlo/i;
/** Spelled as only programs spell: an option, a call, or words joined by an underscore, a dot or a capital. */
const CODE_NAME = /^--?\w|\w\(|\w_\w|[a-z]\w(?:\.|::)[a-z_]\w|\b[a-zA-Z][a-z]+[A-Z][a-z]/;
const EMPTY_CALL = /^[\w.:~]+ ?\(\)(?: \[\d+\/\d+\])?$/;
const OPTION = /^--?[\w-]+/;
/** The name before a bracket, with or without type parameters between them. */
const CALLED = /([\p{L}_$][\p{L}\d_$.:]{0,99})(?:<[^()]{0,99}>)? ?\(/u;
const DECLARED = /^(?:(?:class|exception|struct|enum|type|interface|trait|const|var|let|static|property|pub|final) )+/;
const NAME = /[\p{L}_$@%\\][\p{L}\d_$.:-]*(?<![.:])/gu;
const SIGNATURE_CLASS = /(?:^|\s)(?:code-?head\w*|sig|(?:\w+-?)?signature)(?:\s|$)/i;
const IDENTIFIER = /^[\p{L}_$][\p{L}\d_$]*$/u;
/** The name in an anchor such as "method.split", or "method.split-1" for a second of that name. */
const MEMBER_ANCHOR = /[a-z]\.([\p{L}_$][\p{L}\d_$]*)(?:-\d+)?$/u;
/** So many short lines, such as a link to the source, may stand above an entry's heading. */
const MAX_LINES_ABOVE = 2;

/** One or more terms, and the definition that they share. Each number is a unit. */
interface Entry {
  list: Region;
  first: number;
  definition: number;
  end: number;
}

/** The terms that a page's content defines, by unit: functions, settings and the entries of a glossary. */
function findTerms(survey: Survey, roles: Role[]): Map<number, Term> {
  const { units } = survey.page;
  const terms = new Map<number, Term>();
  // Some generators give each entry a list of its own, so lists of one kind are taken together.
  const lists = new Map<number, Entry[]>();
  const keptRanks = new Set<number>();
  for (let i = 0; i < units.length; i++) {
    const name = declaredName(survey, i);
    if (name) {
      const { last } = boxUnder(survey, i);
      // Scores fade towards the end of a long page, but its last entries are as good as its first.
      if (roles.slice(i, last + 1).some((role) => role !== 'clutter')) keptRanks.add(units[i].headingTag);
      if (keptRanks.has(units[i].headingTag)) terms.set(i, { name, end: last > i ? last + 1 : undefined });
      continue;
    }
    const entry = units[i].block === 'term' ? listedEntry(survey, i) : boxedEntry(survey, i);
    if (entry) {
      const isContent = roles.slice(i, entry.end).some((role) => role !== 'clutter');
      if (isContent && entry.end > entry.definition && !lists.get(entry.list.ownKind)?.push(entry))
        lists.set(entry.list.ownKind, [entry]);
      i = entry.definition - 1;
    } else if (roles[i] === 'heading' && isSignature(survey, i)) terms.set(i, { name: nameInCode(units[i].text) });
  }
  for (const entries of lists.values()) {
    if (!definesTerms(survey, entries)) continue;
    for (const { first, definition, end } of entries) {
      for (let i = first; i < definition; i++) terms.set(i, termAt(survey, i, i === first ? end : undefined));
    }
  }
  return terms;
}

/** Makes each term a heading over its whole definition. Further terms that share the definition are its first lines. */
export function markTerms(verdict: Verdict): void {
  const { survey, roles, headline } = verdict;
  const { units } = survey.page;
  const terms = (verdict.terms = findTerms(survey, roles));
  for (const [first, { end = first }] of terms) {
    for (let i = first + 1; i < end; i++) {
      const isLost = roles[i] === 'clutter' && (terms.has(i) || units[i].linkShare < 0.8);
      if (isLost || (roles[i] === 'heading' && units[i].headingTag === 0)) roles[i] = 'text';
    }
  }
  for (const [first, { end }] of terms) {
    const isDeclared = declaredName(survey, first) !== undefined;
    if (first === headline || (end === undefined && !isDeclared)) continue;
    roles[first] = 'heading';
    // What stands above it in its box would pass for the end of the entry before.
    if (isDeclared) roles.fill('clutter', boxUnder(survey, first).first, first);
  }
}

/** The name that a line with an anchor declares, in a signature of its own or in one under it. */
function declaredName(survey: Survey, i: number): string | undefined {
  const { units } = survey.page;
  const { text, anchor, block, headingTag, node } = units[i];
  if (!anchor || headingTag === 1 || text.length > MAX_SIGNATURE_LENGTH) return undefined;
  const box = node.tag === 'code' && node.attributes.id !== anchor ? node.parent! : node;
  if (headingTag === 0 && (block !== 'paragraph' || box.attributes.id !== anchor)) return undefined;
  const member = MEMBER_ANCHOR.exec(anchor)?.[1];
  const isNamedSo = SIGNATURE_CLASS.test(node.attributes.class ?? '');
  if (member && text.split(/[^\p{L}\d_$]+/u).includes(member)) {
    const holdsCode = box.children.some(({ tag }) => tag === 'code') && survey.wordings[i].ending !== ENDINGS.sentence;
    if (isNamedSo || holdsCode || (headingTag > 0 && text.includes(`${member}(`)))
      return text.includes(anchor) ? anchor : member;
  }
  if (headingTag === 0) return undefined;
  // "impl Clone for Vec" heads entries, and is none of the names in it.
  if (isNamedSo) return text.includes('(') ? nameInCode(text) : text;
  return IDENTIFIER.test(text) && i + 1 < units.length && declares(survey, i + 1, text) ? text : undefined;
}

/** Whether a line is a name's signature, as "public void close()" and "static int LIMIT" are. */
function declares(survey: Survey, i: number, name: string): boolean {
  const { text, block, node } = survey.page.units[i];
  const isCode = block === 'code' || isInCodeFont(survey, i) || SIGNATURE_CLASS.test(node.attributes.class ?? '');
  if (!isCode || text.length > MAX_SIGNATURE_LENGTH) return false;
  const head = text.replace(/@\w+\([^)]*\)/g, '').split('(', 1)[0];
  return /^[\s\w@$<>[\],.?&*]+$/.test(head) && head.split(/\s/).at(-1) === name;
}

/** The largest box that a heading opens and that no other of its rank shares, or else just its own line. */
function boxUnder({ page: { units }, regionOf }: Survey, heading: number): Pick<Region, 'first' | 'last'> {
  const rank = units[heading].headingTag;
  const isAside = ({ linkShare, headingTag, text }: Unit): boolean =>
    headingTag === 0 && linkShare > 0 && text.length < MAX_WORDS_LENGTH;
  // A signature may take several lines.
  let { first, last } = rank > 0 ? regionOf[heading] : { first: heading, last: heading };
  for (let box = regionOf[heading]; rank > 0 && box.parent !== box; box = box.parent) {
    if (box.first < heading - MAX_LINES_ABOVE || !units.slice(box.first, heading).every(isAside)) break;
    let end = last + 1;
    while (end <= box.last && (units[end].headingTag === 0 || units[end].headingTag > rank)) end++;
    if (end <= box.last) break;
    ({ first, last } = box);
  }
  return { first, last };
}

/** The run of `<dt>` elements that starts at a unit, with the `<dd>` elements after it. */
function listedEntry({ regionOf }: Survey, first: number): Entry | undefined {
  const term = regionAround(regionOf[first], 'dt');
  if (!term) return undefined;
  const isIn = (i: number, tag: string): boolean => {
    let region = regionOf[i];
    while (region && region.element.depth > term.element.depth) region = region.parent;
    return region?.parent === term.parent && region.element.tag === tag;
  };
  let definition = first + 1;
  while (isIn(definition, 'dt')) definition++;
  let end = definition;
  while (isIn(end, 'dd')) end++;
  return { list: regionAround(term, 'dl') ?? term.parent, first, definition, end };
}

/** A line of code with an anchor, atop a box that is one of a series and goes on in prose. */
function boxedEntry(survey: Survey, first: number): Entry | undefined {
  const { units } = survey.page;
  const box = survey.regionOf[first].item;
  if (box?.first !== first || box.twins < LEAST_ENTRIES || !isInCodeFont(survey, first)) return undefined;
  const { block, anchor, headingTag, linkShare } = units[first];
  if (block === 'code' || block === 'table-row' || headingTag > 0) return undefined;
  if (anchor === units[first - 1]?.anchor || linkShare > 0.8) return undefined;
  let prose = first + 1;
  while (prose <= box.last && isInCodeFont(survey, prose)) prose++;
  return prose > box.last ? undefined : { list: box.parent, first, definition: first + 1, end: box.last + 1 };
}

function regionAround(region: Region, tag: string): Region | undefined {
  while (region.element.tag !== tag && region.parent !== region) region = region.parent;
  return region.element.tag === tag ? region : undefined;
}

/** A list is judged whole, so that one of its terms is never filed under another. */
function definesTerms(survey: Survey, entries: Entry[]): boolean {
  const { page, wordings, sameText } = survey;
  const isDefined = ({ first, definition, end }: Entry): boolean => {
    const unit = page.units[first];
    const { length, ending } = wordings[first];
    if (length > MAX_SIGNATURE_LENGTH || !/[\p{L}_]/u.test(unit.text)) return false;
    if (isInCodeFont(survey, first)) return true;
    // A question is a heading already, and a link leads to where its term is defined.
    if (ending === ENDINGS.question || unit.linkShare - unit.innerLinkShare > 0.8) return false;
    if (CODE_NAME.test(unit.text) || idOfTerm(unit) !== undefined) return true;
    // "Returns" and "See also" label a part of every entry.
    if (sameText[first].units > 1) return false;
    const isExplained = wordings[definition].length >= LEAST_DEFINITION_LENGTH || end > definition + 1;
    return entries.length > 1 && length <= MAX_WORDS_LENGTH && ending !== ENDINGS.colon && isExplained;
  };
  return 2 * entries.filter(isDefined).length > entries.length;
}

function isInCodeFont({ page, bodyLook }: Survey, i: number): boolean {
  const { fontFamily } = page.units[i].look;
  return fontFamily !== bodyLook.fontFamily && CODE_FONT.test(fontFamily);
}

/** Whether a heading is code, or a name from code with at most a word beside it, as "KeepAlive Directive" is. */
function isSignature(survey: Survey, i: number): boolean {
  const { text, anchor } = survey.page.units[i];
  if (isInCodeFont(survey, i)) return /\p{L}/u.test(text);
  if (anchor && EMPTY_CALL.test(text)) return true;
  if (!anchor || !CODE_NAME.test(text) || text.replace(/\(.*/, '').split(' ').length > 2) return false;
  return anchor.toLowerCase().includes(nameInCode(text).toLowerCase());
}

function termAt(survey: Survey, i: number, end: number | undefined): Term {
  const unit = survey.page.units[i];
  const isCode = isInCodeFont(survey, i) || CODE_NAME.test(unit.text) || DECLARED.test(unit.text);
  const name = isCode ? nameInCode(unit.text) : unit.text.replace(/ \(.*|[\s:¶#§]+$/, '');
  return { name, anchor: idOfTerm(unit), end };
}

/** "split" for "def split(text)", "--message" for "--message=<text>", and "CROSS JOIN" whole. */
function nameInCode(text: string): string {
  const bare = text.slice(0, MAX_SIGNATURE_LENGTH).replace(DECLARED, '');
  const names: string[] = bare.match(NAME) ?? [];
  const opening = names.join(' ') === bare ? bare : (names[0] ?? text);
  return OPTION.exec(bare)?.[0] ?? CALLED.exec(bare)?.[1] ?? names.find((name) => CODE_NAME.test(name)) ?? opening;
}

/** The id that a `<dt>` has or holds, which may come after its first words. */
function idOfTerm({ node }: Unit): string | undefined {
  const term = closest(node, 'dt');
  return term && firstIdIn(term);
}

function firstIdIn({ tag, attributes, children }: Element): string | undefined {
  let id = attributes.id ?? (tag === 'a' ? attributes.name : undefined);
  for (const child of children) if (child.tag !== undefined) id ??= firstIdIn(child);
  return id;
}
