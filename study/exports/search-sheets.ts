import type { Subject } from '../report/scoring.ts';
import { stepKey } from '../report/trials.ts';
import type { EventData, EventType } from '../sessions/events.ts';
import { groupBy, sum } from '../statistics/descriptive.ts';
import type { EventRow } from '../store/rows.ts';
import {
  bit,
  type Column,
  type Logged,
  PLACE,
  QUERY_ID,
  RANK,
  readLogged,
  type Sheet,
  sheet,
  tenths,
} from './columns.ts';

// The tables of what a searcher was shown and what of it came on the screen.

/** A results page, with the events of its query's id. */
interface ResultsPage {
  place: EventRow;
  queryId: string;
  eventsOf<Type extends EventType>(type: Type): (EventData[Type] & { eventId: string })[];
}

/** Each results page that has events of these types. Only one person's events are held at a time. */
function* readResultsPages(subject: Subject, types: EventType[]): Generator<ResultsPage> {
  let held: Logged[] = [];
  function* pages(): Generator<ResultsPage> {
    const logged = held.filter(({ fields }) => fields.queryId);
    for (const own of groupBy(logged, (event) => `${stepKey(event)} ${event.fields.queryId}`).values()) {
      yield {
        place: own[0],
        queryId: own[0].fields.queryId as string,
        eventsOf: (type) =>
          own
            .filter((event) => event.type === type)
            .map(({ fields, eventId }) => ({ eventId, ...(fields as EventData[typeof type]) })),
      };
    }
    held = [];
  }
  for (const event of readLogged(subject, types)) {
    if (event.participant !== held[0]?.participant) yield* pages();
    held.push(event);
  }
  yield* pages();
}

type OnPage<Row> = EventRow & { queryId: string } & Row;

function pageSheet<Row>(
  subject: Subject,
  [name, record]: [name: string, record: string],
  rowsOf: (page: ResultsPage) => Row[],
  columns: Column<OnPage<Row>>[],
): Sheet {
  return sheet<OnPage<Row>>(name, record, [...PLACE, ...columns], function* () {
    for (const page of readResultsPages(subject, name === 'results' ? ['results', 'expand'] : ['viewed'])) {
      for (const row of rowsOf(page)) yield { queryId: page.queryId, ...page.place, ...row };
    }
  });
}

const QUERY: Column<{ queryId: string }> = ['query_id', 'text', QUERY_ID, (row) => row.queryId];
const HIT: Column<{ rank: number; page: string }>[] = [
  ['rank', 'integer', RANK, (row) => row.rank],
  ['page', 'text', "The result's page.", (row) => row.page],
];

function shownSheet(subject: Subject): Sheet {
  return pageSheet(
    subject,
    ['results', 'result'],
    ({ eventsOf }) => {
      const expanded = new Set(eventsOf('expand').map(({ page }) => page));
      return eventsOf('results').flatMap(({ eventId, query, hits }) =>
        hits.map((hit) => ({ eventId, query, open: !hit.folded || expanded.has(hit.page), ...hit })),
      );
    },
    [
      ['event_id', 'text', 'The `results` event of this showing.', (row) => row.eventId],
      QUERY,
      ['query', 'text', 'The query as the participant typed it.', (row) => row.query],
      ...HIT,
      ['title', 'text', 'The title shown.', (row) => row.title],
      ['snippet', 'text', 'The snippet shown.', (row) => row.snippet],
      ['summary', 'text', "The summary's text. Empty in a condition without summaries.", (row) => row.summary],
      ['folded', '0/1', '1 if the summary was folded away at first, as on a phone.', (row) => bit(row.folded ?? false)],
      [
        'summary_open',
        '0/1',
        '0 if the summary was folded away and never opened. Empty if there is none.',
        (row) => (row.summary ? bit(row.open) : null),
      ],
    ],
  );
}

/** What the samples of each result add up to. */
function exposuresOf({ eventsOf }: ResultsPage): EventData['viewed']['results'] {
  const samples = eventsOf('viewed').flatMap(({ results }) => results);
  return [...groupBy(samples, ({ page, rank }) => `${rank} ${page}`).values()].map((own) => {
    const lines = groupBy(
      own.flatMap((sample) => sample.lines),
      ([text]) => text,
    );
    return {
      ...own[0],
      visibleMs: sum(own.map((sample) => sample.visibleMs)),
      hoverMs: sum(own.map((sample) => sample.hoverMs)),
      lines: [...lines].map(([text, spells]) => [text, sum(spells.map(([, ms]) => ms))]),
    };
  });
}

export function searchSheets(subject: Subject): Sheet[] {
  return [
    shownSheet(subject),
    pageSheet(
      subject,
      ['exposure', 'exposure'],
      (page) => {
        const coarse = page.eventsOf('viewed').some((viewed) => viewed.coarse);
        return exposuresOf(page).map((result) => ({ ...result, coarse }));
      },
      [
        QUERY,
        ...HIT,
        [
          'visible_ms',
          'number',
          'Milliseconds for which some of the result was on the screen.',
          (row) => row.visibleMs,
        ],
        ['hover_ms', 'number', 'Milliseconds for which the pointer was on it.', (row) => row.hoverMs],
        [
          'coarse',
          '0/1',
          "1 if the task's log was so long that lines and scrolling are missing.",
          (row) => bit(row.coarse),
        ],
      ],
    ),
    pageSheet(
      subject,
      ['lines', 'line'],
      (page) => exposuresOf(page).flatMap(({ lines, ...hit }) => lines.map(([text, ms]) => ({ ...hit, text, ms }))),
      [
        QUERY,
        ...HIT,
        ['line', 'text', 'The start of a heading or passage of the summary.', (row) => row.text],
        ['visible_ms', 'number', 'Milliseconds for which it was on the screen.', (row) => row.ms],
      ],
    ),
    pageSheet(
      subject,
      ['scrolling', 'scroll'],
      ({ eventsOf }) => eventsOf('viewed').flatMap(({ scroll }) => scroll.map(([ms, pixels]) => ({ ms, pixels }))),
      [
        QUERY,
        ['elapsed_ms', 'number', "Milliseconds since the task's paint.", (row) => tenths(row.ms)],
        ['pixels', 'integer', 'How far down the results page was scrolled, in CSS pixels.', (row) => row.pixels],
      ],
    ),
  ];
}
