import type { Post } from '../../structure/types.ts';
import type { Matches } from '../match.ts';
import { CODE, type PreparedPage, sequelOf } from '../prepared-page.ts';
import { shareInQuery } from './named.ts';
import type { Signals } from './signals.ts';
import { mayAnswer, onlyPromises } from './wording.ts';

// A thread's question has the query's words, and its replies have the answer.

/**
 * The start of each reply gains a share of the page's best score: a little when the query is on the thread's subject,
 * and much when it is the thread's very question, since its words then tell nothing.
 */
const REPLY_GAIN = { onSubject: 0.3, sameQuestion: 5 };
/** The gain has halved after so many words of a reply, and after so many replies. */
const REPLY_FADE = { words: 8, replies: 6 };
/** The accepted or most voted reply leads by this factor, and its gain has halved only after so many words. */
const BEST_REPLY = { lead: 2, words: 40 };
/** The line that introduces a reply's code gains so many times as much as another. */
const CODE_FACTOR = 2;
const MAX_REPLY_START = 60;
const MAX_REPLIES = 12;

export interface ReplyGain {
  passage: number;
  /** In multiples of the page's best score. */
  gain: number;
  isBest: boolean;
}

/** The index of the accepted reply, or else of the one with most votes, or -1. */
function bestReply(posts: Post[]): number {
  const merits = posts.map(({ role, accepted, votes = 0 }) => (role !== 'reply' ? 0 : accepted ? Infinity : votes));
  const most = merits.reduce((one, other) => Math.max(one, other), 0);
  return most > 1 ? merits.indexOf(most) : -1;
}

/** What the opening passages of the replies gain. `question` lists the passages of the post that asks. */
export function* replyGains(
  page: PreparedPage,
  matches: Matches,
  { cover, topic, wordsIntoPost }: Signals,
  question: number[],
): Generator<ReplyGain> {
  const { passages, posts } = page;
  const sameness = cover(topic) * shareInQuery(page, matches, page.firstTitleToken, page.endHeadlineToken);
  const onSubject = cover(question.reduce((words, passage) => words | matches.loose[passage], topic));
  const shared = REPLY_GAIN.onSubject * onSubject + REPLY_GAIN.sameQuestion * sameness ** 3;
  const best = bestReply(posts);
  for (let passage = question.at(-1)! + 1; passage < page.count; passage++) {
    const post = passages.post[passage];
    const words = wordsIntoPost[passage];
    const isBest = post === best;
    if (posts[post]?.role !== 'reply' || (post > MAX_REPLIES && !isBest) || words > MAX_REPLY_START) continue;
    if (!mayAnswer(page, passage) || onlyPromises(page, passage)) continue;
    // The one who asked comes back to thank, or to ask more.
    if (!isBest && posts[post].author !== undefined && posts[post].author === posts[0].author) continue;
    const gain = isBest
      ? (BEST_REPLY.lead * (shared + onSubject ** 4)) / (1 + words / BEST_REPLY.words)
      : shared / (1 + (post - 1) / REPLY_FADE.replies) / (1 + words / REPLY_FADE.words);
    yield { passage, gain: passages.block[sequelOf(page, passage)] === CODE ? CODE_FACTOR * gain : gain, isBest };
  }
}
