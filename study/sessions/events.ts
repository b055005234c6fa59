import { z } from 'zod';
import { HttpError } from '../../files/input-error.ts';
import { MAX_EVENTS_PER_REQUEST } from '../limits.ts';
import type { EventData, EventType } from '../store/rows.ts';

/** The last moment that has a four-digit year. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

const duration = z.number().min(0).max(LATEST_TIME);
const whole = z.int().min(0);
const id = z.string().regex(/^[\w-]{1,64}$/);
const text = z.string();
const nothing = z.strictObject({});
const hit = z.object({ queryId: id, page: text, rank: whole });
const section = hit.partial().extend({ section: text });

const DATA: { [Type in EventType]: z.ZodType<EventData[Type]> } = {
  briefed: z.object({ choices: z.array(whole) }),
  shown: nothing,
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
  continue: nothing,
  hidden: nothing,
  visible: nothing,
  blur: nothing,
  focus: nothing,
  query: z.object({ queryId: id, query: text, pageNumber: whole, earlier: z.array(whole).optional() }),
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
  viewed: z.object({
    queryId: id,
    results: z.array(
      z.object({
        page: text,
        rank: whole,
        visibleMs: duration,
        hoverMs: duration,
        lines: z.array(z.tuple([text, duration])),
      }),
    ),
    scroll: z.array(z.tuple([duration, whole])),
    coarse: z.boolean().optional(),
  }),
  expand: section,
  collapse: section,
  click: hit.extend({ target: z.enum(['title', 'summary']) }),
  dwell: hit.extend({ dwellMs: duration, hiddenMs: duration, depth: z.number().min(0).max(1).optional() }),
  mark: hit.extend({ relevant: z.boolean() }),
};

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
