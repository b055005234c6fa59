import { z } from 'zod';
import { HASH_LENGTH, hashLine, keyOf, LABEL_VERSION, type LineLabel, type LineName } from './labels.ts';

const ROLES = ['headline', 'heading', 'text', 'clutter'] as const;

const fromOne = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  z.int('must be a whole number').min(1, 'counts from 1'),
);
const keyword = z.string().trim().toLowerCase();
const hash = keyword.regex(new RegExp(`^[0-9a-f]{${HASH_LENGTH}}$`), `must be ${HASH_LENGTH} hexadecimal digits`);

const nameFields = { hash: hash.nullish(), text: z.string().nullish(), occurrence: fromOne.nullish() };
const nameSchema = z.strictObject(nameFields);
const isNamed = (line: z.infer<typeof nameSchema>): boolean => Boolean(line.hash) || typeof line.text === 'string';
const UNNAMED = 'needs a "hash" or a "text"';

const lineSchema = z
  .strictObject({
    ...nameFields,
    role: keyword.pipe(z.enum(ROLES, `must be one of ${ROLES.join(', ')}`)).nullish(),
    level: fromOne.nullish(),
    parent: nameSchema.refine(isNamed, UNNAMED).nullish(),
  })
  .refine(isNamed, UNNAMED);
type Line = z.infer<typeof lineSchema>;

/** Lines with roles name units exactly. Lines of plain text are the main content as someone else split it. */
export function namesUnits(lines: Line[]): boolean {
  return lines.some((line) => line.role || line.hash);
}

function nameOf(line: z.infer<typeof nameSchema>): LineName {
  return { hash: line.hash ?? hashLine(line.text!), occurrence: line.occurrence ?? undefined };
}

export function toLineLabel(line: Line): LineLabel {
  return {
    ...nameOf(line),
    role: line.role!,
    level: line.level ?? undefined,
    parent: line.parent && nameOf(line.parent),
  };
}

function checkLines(lines: Line[], context: z.RefinementCtx): void {
  if (!namesUnits(lines) || !lines.every((line) => isNamed(line) && (!line.parent || isNamed(line.parent)))) return;
  const earlier = new Map<string, LineLabel>();
  let headlines = 0;
  const faultOf = (label: LineLabel): string | undefined => {
    if (!label.role) return `needs a "role": one of ${ROLES.join(', ')}`;
    if (earlier.has(keyOf(label))) return 'names the same line as an earlier label; give a repeat its "occurrence"';
    if (label.role === 'headline' && ++headlines > 1) return 'is a second headline, and a page has one at most';
    if (label.level && label.role !== 'heading' && label.role !== 'headline') return 'has a "level" but is no heading';
    if (label.role === 'heading' && !label.level && label.parent === undefined) return 'needs a "level" or a "parent"';
    const parent = label.parent && earlier.get(keyOf(label.parent));
    if (label.parent && parent?.role !== 'heading' && parent?.role !== 'headline') {
      return 'has a "parent" that is not an earlier heading';
    }
    return undefined;
  };
  lines.map(toLineLabel).forEach((label, index) => {
    const message = faultOf(label);
    if (message) context.addIssue({ code: 'custom', path: [index], message });
    earlier.set(keyOf(label), label);
  });
}

/** A line of a label file. Other fields are kept, for tasks with labels of their own. */
export const labelledPageSchema = z.looseObject({
  version: fromOne.refine((version) => version <= LABEL_VERSION, 'is from a later release of Skimtree').optional(),
  id: z.union([z.string().min(1), z.number().transform(String)], 'must be a name').optional(),
  source: z.string().optional(),
  path: z.string().optional(),
  url: z.string().optional(),
  contentType: z.string().optional(),
  pageType: z.string().optional(),
  labelledBy: z.string().optional(),
  title: z.string().optional(),
  mainText: z.string().optional(),
  headings: z
    .array(
      z.object({
        text: z.string(),
        level: fromOne
          .nullish()
          .transform((level) => level ?? undefined)
          .optional(),
      }),
    )
    .optional(),
  lines: z.array(lineSchema).superRefine(checkLines).optional(),
});
