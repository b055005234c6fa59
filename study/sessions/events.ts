import { z } from 'zod';
import { HttpError } from '../../files/input-error.ts';
import { MAX_EVENTS_PER_REQUEST } from '../limits.ts';

/** The last moment that has a four-digit year. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

const duration = z.number().min(0).max(LATEST_TIME);
const whole = z.int().min(0);
const id = z.string().regex(/^[\w-]{1,64}$/);
const text = z.string();
const nothing = z.strictObject({});
/** Where in a results page something happened. Ranks start at 1, and go on counting on later pages. */
const hit = z.object({ queryId: id, page: text, rank: whole });
const section = hit.partial().extend({ section: text });

/** The `data` of each type of event. */
const DATA = {
  /** The instructions were read, with the options chosen in the comprehension check. */
  briefed: z.object({ choices: z.array(whole) }),
  shown: nothing,
  /** `answer` is the button's value: an `Answer`, or a grade such as `grade-2`. `responses` go to their own table. */
  answer: z
    .object({
      answer: id,
      responses: z.record(id, z.array(text)).optional(),
      rtMs: duration,
      hiddenMs: duration,
      clockGap: z.literal([0, 1]),
      input: z.enum(['keyboard', 'mouse', 'touch']),
      viewportWidth: whole,
      viewportHeight: whole,
    })
    .refine(({ rtMs, hiddenMs }) => hiddenMs <= rtMs, 'The hidden time is longer than the whole'),
  rating: z.object({ rating: z.int().min(1).max(5) }),
  /** The feedback on a practice trial was read. */
  continue: nothing,
  hidden: nothing,
  visible: nothing,
  blur: nothing,
  focus: nothing,
  /** `earlier` has the number of results on each page before this one. */
  query: z.object({ queryId: id, query: text, pageNumber: whole, earlier: z.array(whole).optional() }),
  /**
   * A results page as it was shown. `summary` is the text of the tree, a line for each heading and sentence. On a narrow
   * screen it is `folded`, and shows only after an `expand` of the section "Summary".
   */
  results: z.object({
    queryId: id,
    query: text,
    hits: z.array(
      z.object({
        page: text,
        rank: whole,
        title: text,
        snippet: text,
        summary: text.nullable(),
        folded: z.boolean().optional(),
      }),
    ),
  }),
  /** What was on the screen of a results page since its last `viewed`, so their times add up. */
  viewed: z.object({
    queryId: id,
    results: z.array(
      z.object({
        page: text,
        rank: whole,
        visibleMs: duration,
        hoverMs: duration,
        /** The start of each line of the summary that was seen, and for how long. */
        lines: z.array(z.tuple([text, duration])),
      }),
    ),
    /** Times, each with how many pixels down the page was. */
    scroll: z.array(z.tuple([duration, whole])),
    /** The task's log had grown so long that lines and scrolling were left out. */
    coarse: z.boolean().optional(),
  }),
  /** A section, named by its heading, or "More" was opened or closed. A judgment trial has no hit. */
  expand: section,
  collapse: section,
  click: hit.extend({ target: z.enum(['title', 'summary']) }),
  /** `depth` is the share of the page, from its top, that came on the screen. */
  dwell: hit.extend({ dwellMs: duration, hiddenMs: duration, depth: z.number().min(0).max(1).optional() }),
  /** The last mark of a page in a task stands; `relevant: false` takes one back. */
  mark: hit.extend({ relevant: z.boolean() }),
};

export type EventType = keyof typeof DATA;
export type EventData = { [Type in EventType]: z.output<(typeof DATA)[Type]> };

const envelope = z.object({
  id,
  type: z.enum(Object.keys(DATA) as EventType[]),
  position: whole.nullable(),
  elapsedMs: duration.nullable(),
  at: z.int().min(0).max(LATEST_TIME),
  data: z.unknown(),
});
const batch = z.object({ events: z.array(envelope).max(MAX_EVENTS_PER_REQUEST) });

export type StudyEvent = Omit<z.output<typeof envelope>, 'type' | 'data'> &
  { [Type in EventType]: { type: Type; data: EventData[Type] } }[EventType];

function check<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new HttpError(400, `The events are malformed. ${z.prettifyError(result.error)}`);
}

/** The events of a request's body. Fields that we do not know are dropped, so nothing is stored beyond the codebook. */
export function parseEvents(body: unknown): StudyEvent[] {
  const { events } = check(batch, body);
  return events.map((event) => ({ ...event, data: check<unknown>(DATA[event.type], event.data) }) as StudyEvent);
}
