import { collapseSpace, textOf } from '../../../read/elements.ts';
import type { Element, LinkedData, Unit } from '../../../read/types.ts';
import type { Post } from '../../types.ts';

export type PostFacts = Omit<Post, 'role'>;

const MAX_NAME_LENGTH = 40;

const MONTH = String.raw`(?:jan|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nil]|a[uo][gû]|ago|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)\p{L}{0,7}\.?`;
const CLOCK = String.raw`\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b)?`;
const DAYS = [
  String.raw`\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d[-/]\d\d[-/]\d\d\b`,
  String.raw`${MONTH} \d\d?(?:st|nd|rd|th)?(?:,? '?\d{4}|,? '\d\d|(?=,? (?:at )?\d\d?:))`,
  String.raw`\d\d?(?:st|nd|rd|th|\.)?[ -](?:de )?(?:${MONTH}|\p{sc=Cyrillic}{3,8}),?[ -](?:de )?\d{4}`,
  String.raw`(?:today|yesterday|\p{L}{3,6}day)(?=,? (?:at )?\d\d?:)`,
];
const AGO = String.raw`(?:\d+ ?|an? |one )\p{L}{1,7}\.? (?:ago|назад)|(?:vor|il y a|hace|há) \d+ \p{L}+|\d+ ?\p{sc=Han}{1,2}前`;
const DATE = new RegExp(
  String.raw`(?<![\p{L}\d.])(?:(?:${DAYS.join('|')})(?:,? (?:at |- |um |à )?${CLOCK})?|${AGO})`,
  'iu',
);
/** Every date has one of these, and they are far quicker to look for. */
const HINT_OF_DATE = /\d{4}|\d[-/:]\d|'\d|ago|назад|前|(?:vor|y a|hace|há) \d/i;
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?)?/;
/** The day on which a member joined, or on which a post was changed, is not the post's. */
const OTHER_DATE = /join|regist|since|edited|modified|updated|last (?:seen|visit)/i;

const MEMBER_NAME =
  /user-?_?name|author(?:-?_?name)?(?:\s|$)|nick|poster-?_?name|commenter|(?:^|\s)(?:fn|name|user)(?:\s|$)/i;
const MEMBER_ADDRESS = /\b(?:users?|members?|memberlist|profiles?|people|authors?|u)(?:[/?.]|$)|\/[@~]/i;
const VOTES_NAME = /vote-?_?(?:count|total|score)|(?:^|[\s_-])(?:score|votes|points|likes)(?:\s|$)/i;
const VOTES = /(?:^|[\s(·•])([+−-]?\d[\d,]*) (?:points?|(?:up)?votes?|likes?)\b/i;
const ACCEPTED_NAME = /(?<!not?[_-]|un|has-)(?:accepted|best-?_?answer|solution(?:\s|$))/i;
const ACCEPTED =
  /^[✓✔✅ ]*(?:(?:accepted|best|chosen|verified|marked as) (?:answer|solution|reply)|solution|accepted)$/i;

/** The date in a short line, in the page's own words. */
export function dateIn(text: string): string | undefined {
  return HINT_OF_DATE.test(text) ? DATE.exec(text)?.[0] : undefined;
}

/** What the markup around a post's text says of it. `frame` is the post's lines that are not its text. */
export function factsOf(box: Element[], inside: Element[], frame: Unit[]): PostFacts {
  const elements = [...box, ...inside];
  const isAccepted =
    box.some(({ attributes }) => ACCEPTED_NAME.test(`${attributes.class} ${attributes.itemprop}`)) ||
    frame.some(({ text, collapsed }) => !collapsed && ACCEPTED.test(text));
  return {
    author: authorOf(box, inside, frame),
    date: dateOf(inside, frame),
    votes: votesOf(elements, frame),
    accepted: isAccepted || undefined,
    anchor: firstOf(elements, ({ tag, attributes }) => attributes.id ?? (tag === 'a' && attributes.name)),
  };
}

function firstOf<Item, Value>(items: Item[], read: (item: Item) => Value | undefined | false | ''): Value | undefined {
  for (const item of items) {
    const value = read(item);
    if (value || value === 0) return value as Value;
  }
  return undefined;
}

const valueOf = (element: Element): string => element.attributes.content ?? collapseSpace(textOf(element));

function authorOf(box: Element[], inside: Element[], frame: Unit[]): string | undefined {
  const nameIf = (holds: (element: Element) => unknown): string | undefined =>
    firstOf(inside, (element) => Boolean(holds(element)) && asName(valueOf(element)));
  const isInAuthor = ({ attributes, parent }: Element, levels = 4): boolean =>
    attributes.itemprop === 'author' || (levels > 0 && parent !== undefined && isInAuthor(parent, levels - 1));
  return (
    firstOf(box, ({ attributes }) => attributes['data-author']) ??
    nameIf((element) => element.attributes.itemprop === 'name' && isInAuthor(element)) ??
    nameIf(({ tag, attributes }) => tag === 'a' && MEMBER_ADDRESS.test(attributes.href ?? '')) ??
    nameIf(({ attributes }) => MEMBER_NAME.test(`${attributes.class} ${attributes.itemprop}`)) ??
    nameIf(({ tag }) => tag === 'cite' || tag === 'b' || tag === 'strong') ??
    firstOf(frame, ({ text }) => !OTHER_DATE.test(text) && asName(text.slice(0, DATE.exec(text)?.index ?? 0)))
  );
}

/** A name without the words around it. An avatar's one letter is none. */
function asName(text: string): string | undefined {
  if (text.length > 2 * MAX_NAME_LENGTH) return undefined;
  const name = text.replace(/^(?:posted |written )?by:? |(?: (?:says|said|wrote|on))?[\s:·•|»,–—-]*$/gi, '');
  return name.length > 1 && name.length <= MAX_NAME_LENGTH && /\p{L}/u.test(name) && !DATE.test(name)
    ? name
    : undefined;
}

function dateOf(inside: Element[], frame: Unit[]): string | undefined {
  const isOther = (element: Element): boolean =>
    OTHER_DATE.test(`${element.attributes.itemprop} ${textOf(element.parent!.parent ?? element).slice(0, 60)}`) &&
    !/created|published/i.test(element.attributes.itemprop ?? '');
  const marked = firstOf(inside, (element) => {
    const { datetime, content, title } = element.attributes;
    const date = ISO_DATE.exec(datetime ?? content ?? title ?? '')?.[0];
    return date && !isOther(element) && date.replace(' ', 'T');
  });
  return marked ?? firstOf(frame, ({ text }) => !OTHER_DATE.test(text) && dateIn(text));
}

function votesOf(elements: Element[], frame: Unit[]): number | undefined {
  const numberIn = (text = ''): number | undefined =>
    /^[+−-]?\d[\d,]*$/.test(text) ? Number(text.replace('−', '-').replaceAll(',', '')) : undefined;
  return (
    firstOf(elements, (element) => {
      const { 'data-score': score, itemprop, class: name = '' } = element.attributes;
      return numberIn(score ?? (itemprop === 'upvoteCount' || VOTES_NAME.test(name) ? valueOf(element) : ''));
    }) ?? firstOf(frame, ({ text }) => numberIn(VOTES.exec(text)?.[1]))
  );
}

/** The facts of the posts that a page's JSON-LD lists, each under the opening of its text. */
export function linkedFacts(linkedData: LinkedData[] = []): Map<string, PostFacts> {
  const found = new Map<string, PostFacts>();
  const textIf = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;
  const pending = linkedData.map((data) => ({ data: data as unknown, accepted: false }));
  for (const { data, accepted } of pending) {
    if (typeof data !== 'object' || !data) continue;
    const { text, articleBody, author, dateCreated, datePublished, upvoteCount } = data as LinkedData;
    const body = textIf(text ?? articleBody);
    const votes = Number.parseInt(String(upvoteCount));
    if (body) {
      found.set(openingOf(body.slice(0, 1000).replace(/<[^>]*>|&#?\w+;/g, '')), {
        author: textIf(author) ?? textIf((author as LinkedData | undefined)?.name),
        date: ISO_DATE.exec(textIf(dateCreated ?? datePublished) ?? '')?.[0],
        votes: Number.isNaN(votes) ? undefined : votes,
        accepted: accepted || undefined,
      });
    }
    for (const field of ['mainEntity', 'suggestedAnswer', 'comment', 'acceptedAnswer']) {
      for (const item of [(data as LinkedData)[field] ?? []].flat())
        pending.push({ data: item, accepted: field === 'acceptedAnswer' });
    }
  }
  return found;
}

export function openingOf(text: string): string {
  return text
    .slice(0, 200)
    .replace(/[^\p{L}\d]/gu, '')
    .slice(0, 40);
}
