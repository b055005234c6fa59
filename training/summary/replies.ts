import { mean, seededRandom, shuffled } from '../../analysis/numbers.ts';
import { searchReply } from '../../analysis/replies/search-reply.ts';
import { likelyTokens, wordsWithin } from '../../analysis/replies/tokens.ts';
import { matchQuery } from '../../analysis/summary/match.ts';
import { CLUTTER, type PreparedPage, textOf } from '../../analysis/summary/prepared-page.ts';
import { passagesWithout, type SummaryMethod } from '../../analysis/summary/ranking.ts';
import { summarizeBy } from '../../analysis/summary/summarize.ts';
import { chooseFrom } from '../../files/input-error.ts';
import type { Table } from '../../presentation/table.ts';
import { evidenceRecall } from '../measures.ts';
import { scoreByBm25 } from './bm25.ts';
import type { Experiment, Trial } from './evaluate.ts';
import type { JudgedPage } from './judged-pages.ts';

const BUDGETS = [250, 500, 1000, 2000, 4000];
const RESULTS = 10;
/** Of a set, since each question takes a hundred summaries. */
const QUESTIONS = 250;
const CHUNK_WORDS = 100;

/** Gives what a language model is told of some results, for any budget of tokens. */
type Teller = (results: JudgedPage[], query: string, method: SummaryMethod) => (tokens: number) => string;

/** The real addresses of many labelled pages are not known, and an address costs tokens. */
const addressOf = (rank: number): string => `https://www.example.org/articles/2020/the-page-at-rank-${rank}`;

/** As many of the texts as fit, and then the words that fit of the next. */
function within(tokens: number, texts: string[]): string {
  const words: string[] = [];
  let left = tokens;
  for (const text of texts) {
    for (const word of text.split(/\s+/)) {
      if ((left -= likelyTokens(`${word} `)) < 0) return words.join(' ');
      words.push(word);
    }
  }
  return words.join(' ');
}

/** The main content, in runs of whole passages. */
function chunksOf(page: PreparedPage): number[][] {
  const chunks: number[][] = [];
  let words = Infinity;
  for (const passage of passagesWithout(page, CLUTTER)) {
    if (words >= CHUNK_WORDS) words = 0;
    if (words === 0) chunks.push([]);
    chunks.at(-1)!.push(passage);
    words += page.passages.words[passage];
  }
  return chunks;
}

const textIn = (page: PreparedPage, chunk: number[]): string => chunk.map((passage) => textOf(page, passage)).join(' ');

const TELLERS: Record<string, Teller> = {
  'Opening text': (results) => {
    const pages = results.map(({ prepared }, rank) => [
      `${prepared.title} ${addressOf(rank)}`,
      ...chunksOf(prepared).map((chunk) => textIn(prepared, chunk)),
    ]);
    return (tokens) => pages.map((texts) => within(tokens / pages.length, texts)).join('\n');
  },
  // Only a page that gives a chunk is paid for, where our own reply lists all ten.
  'BM25 over chunks': (results, query) => {
    const chunks = results.flatMap(({ prepared }, rank) => {
      const { ofToken } = matchQuery(prepared, query);
      const { firstToken, endToken } = prepared.passages;
      return chunksOf(prepared).map((chunk) => ({
        rank,
        text: textIn(prepared, chunk),
        tokens: ofToken.subarray(firstToken[chunk[0]], endToken[chunk.at(-1)!]),
      }));
    });
    const scores = scoreByBm25(chunks.map(({ tokens }) => tokens));
    const named = new Set<number>();
    const texts = [...chunks.keys()]
      .sort((a, b) => scores[b] - scores[a])
      .map((at) => {
        const { rank, text } = chunks[at];
        const isFirst = named.size < named.add(rank).size;
        return isFirst ? `${results[rank].prepared.title} ${addressOf(rank)} ${text}` : text;
      });
    return (tokens) => within(tokens, texts);
  },
  search: (results, query, method) => (tokens) => {
    const pages = results.map(({ prepared, sections }, rank) => {
      const summary = summarizeBy(method, prepared, { query, words: wordsWithin(tokens) });
      return { title: prepared.title, url: addressOf(rank), snippet: '', summary, sections };
    });
    return searchReply(query, pages, [], tokens);
  },
};

/** Ways to put a question's page among others of its set. */
const COMPANIES: Record<string, (trial: Trial, others: JudgedPage[]) => JudgedPage[]> = {
  'at a random rank among random pages': ({ page, query }, others) => {
    const random = seededRandom(query);
    return shuffled([page, ...shuffled(others, random).slice(0, RESULTS - 1)], random);
  },
  'among the pages that match best, as BM25 ranks them': ({ page, query }, others) => {
    const pages = [page, ...others];
    const scores = scoreByBm25(pages.map(({ prepared }) => matchQuery(prepared, query).ofToken));
    const order = [...pages.keys()].sort((a, b) => scores[b] - scores[a]);
    const rivals = order.filter((at) => at > 0).slice(0, RESULTS - 1);
    return order.filter((at) => at === 0 || rivals.includes(at)).map((at) => pages[at]);
  },
};

/** How much of a question's evidence an agent gets for its tokens, with a model that never saw the question's set. */
export function replyTables(experiment: Experiment, sets: readonly string[]): Table[] {
  for (const set of sets) chooseFrom(Object.fromEntries(experiment.trials), set, 'set of queries');
  const heldOut = experiment.acrossSets();
  return Object.entries(COMPANIES).map(([company, resultsFor]) => ({
    title: `Share of the evidence in a reply, with the question's page ${company}`,
    columns: ['Set', 'Reply', ...BUDGETS.map((tokens) => `${tokens} tokens`)],
    rows: sets.flatMap((set) => {
      const all = experiment.trials.get(set)!;
      const pages = [...new Set(all.map(({ page }) => page))];
      const trials = shuffled(all, seededRandom(set)).slice(0, QUESTIONS);
      const results = trials.map((trial) =>
        resultsFor(
          trial,
          pages.filter((page) => page !== trial.page),
        ),
      );
      return Object.entries(TELLERS).map(([name, teller]) => {
        const recalls = trials.map((trial, at) => {
          const tell = teller(results[at], trial.query, heldOut(trial));
          const recallIn = (text: string): number =>
            evidenceRecall(trial.evidence, { sections: [{ kind: 'text', text }] }, Infinity);
          return BUDGETS.map((tokens) => recallIn(tell(tokens)));
        });
        return [set, name, ...BUDGETS.map((_, budget) => mean(recalls.map((row) => row[budget])))];
      });
    }),
  }));
}
