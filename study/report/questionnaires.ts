import { groupsOf } from '../definition/presets.ts';
import { type Question, type Questionnaire, questionsOf, SUS_ITEMS, TLX_ITEMS } from '../definition/questionnaires.ts';
import { sayerOf } from '../definition/wording.ts';
import { groupBy, mean, meanOfPresent, median, sum } from '../statistics/descriptive.ts';
import { readParticipants, readResponses } from '../store/responses.ts';
import type { ResponseRow, Study } from '../store/rows.ts';
import { fixed, noteOf, type Tables, withInterval } from './cells.ts';
import { compare, type Layout, layoutOf } from './comparison.ts';
import type { Subject } from './scoring.ts';
import { isAnalysed, stepKey } from './trials.ts';
import type { Comparison, Questionnaires } from './types.ts';

type Preset = NonNullable<Questionnaire['preset']>;

/** How each standard questionnaire becomes one score from 0 to 100, given its answers in the order of `items`. */
const SCORES: Record<Preset, { label: string; items: string[]; of(answers: number[]): number }> = {
  // The odd statements praise the system and the even ones find fault with it.
  sus: {
    label: 'SUS',
    items: SUS_ITEMS,
    of: (answers) => 2.5 * sum(answers.map((answer, index) => (index % 2 === 0 ? answer - 1 : 5 - answer))),
  },
  'nasa-tlx': { label: 'Raw TLX', items: TLX_ITEMS, of: mean },
};

const EVERYONE = 'All';

export function questionnairesOf({ definition }: Study): (Questionnaire & { questions: Question[] })[] {
  const say = sayerOf(definition);
  return (definition.questionnaires ?? []).map((form) => ({ ...form, questions: questionsOf(form, say) }));
}

/** A row for each time that a standard questionnaire was filled in whole. Its `value` is the score. */
export function scoresOf(
  { definition }: Study,
  responses: Iterable<ResponseRow>,
): (ResponseRow & { preset: Preset })[] {
  const presets = new Map(definition.questionnaires?.map(({ name, preset }) => [name, preset]));
  return [...groupBy(responses, stepKey).values()].flatMap((rows) => {
    const preset = presets.get(rows[0].questionnaire);
    if (!preset) return [];
    const answers = SCORES[preset].items.map((item) => rows.find(({ question }) => question === item)?.value);
    if (!answers.every((answer) => typeof answer === 'number')) return [];
    return [{ ...rows[0], preset, question: 'score', value: SCORES[preset].of(answers), text: null }];
  });
}

/** Whether each answer to a questionnaire belongs to one condition. The others belong to a group, or to everyone. */
function isByCondition({ definition }: Study, { when }: Questionnaire): boolean {
  return when.startsWith('after-') && (definition.kind === 'judgment' || definition.kind === 'search');
}

export function reportQuestionnaires({ db, study, audience }: Subject): Questionnaires | undefined {
  const forms = questionnairesOf(study).filter(({ link }) => !link);
  if (forms.length === 0) return undefined;
  const responses = [...readResponses(db, study, audience)].filter(isAnalysed);
  const groupOf = new Map(readParticipants(db, study, audience).map(({ pseudonym, group }) => [pseudonym, group]));
  const byGroup: Layout = {
    unit: 'participant',
    groups: groupsOf(study.definition).map(({ name }) => [name ?? EVERYONE]),
  };
  const found: Questionnaires = { measures: [], choices: [], texts: 0 };
  for (const form of forms) {
    const byCondition = isByCondition(study, form);
    const layout = byCondition ? layoutOf(study) : byGroup;
    const own = responses
      .filter(({ questionnaire }) => questionnaire === form.name)
      .map((row) => (byCondition ? row : { ...row, condition: groupOf.get(row.participant) ?? EVERYONE }));

    const addMeasure = (rows: ResponseRow[], name: string, label: string, least = -Infinity, most = Infinity): void => {
      const people = groupBy(rows, ({ participant }) => participant);
      const of = (cell: ResponseRow[]): number | null => meanOfPresent(cell.map(({ value }) => value));
      found.measures.push(compare(layout, people, `${form.name}.${name}`, { label, range: [least, most], of }));
    };
    const isOnly = forms.filter(({ preset }) => preset === form.preset).length === 1;
    const title = form.preset ? SCORES[form.preset].label + (isOnly ? '' : ` (${form.name})`) : form.name;
    if (form.preset) addMeasure(scoresOf(study, own), 'score', title, 0, 100);
    // The SUS's statements mean little one by one, while the TLX's six loads are often reported.
    for (const { name, type, options = [], min, max } of form.preset === 'sus' ? [] : form.questions) {
      const rows = own.filter(({ question }) => question === name);
      if (type === 'scale') addMeasure(rows, name, `${title}, ${name}`, min ?? 1, max ?? 5);
      else if (type === 'number') addMeasure(rows, name, `${title}, ${name}`, min, max);
      else if (type === 'text') found.texts += rows.length;
      for (const condition of type === 'choice' ? layout.groups.flat() : []) {
        const cell = rows.filter((row) => row.condition === condition);
        found.choices.push({
          question: `${form.name}.${name}`,
          condition,
          answers: new Set(cell.map(stepKey)).size,
          options: options.map((text, index) => ({
            text,
            chosen: cell.filter(({ value }) => value === index + 1).length,
          })),
        });
      }
    }
  }
  return found;
}

const under = (label: string, condition: string): string => (condition === EVERYONE ? label : `${label}: ${condition}`);

function measureRows({ label, conditions }: Comparison): string[][] {
  return conditions.map(({ name, mean: centre, interval, sd, values }) => {
    const all = Object.values(values);
    return [under(label, name), String(all.length), withInterval(centre, interval), fixed(sd), fixed(median(all))];
  });
}

export function questionnaireTables({ measures, choices }: Questionnaires): Tables {
  const has = (preset: Preset): boolean => measures.some(({ label }) => label.startsWith(SCORES[preset].label));
  return {
    questionnaires: {
      title: 'Questionnaires',
      columns: ['Measure', 'n', 'Mean', 'SD', 'Median'],
      rows: measures.flatMap(measureRows),
      note: noteOf(
        'Each participant gives one value, their mean if they were asked more than once. Intervals are 95%.',
        has('sus') && 'The SUS score runs from 0 to 100, and higher is more usable.',
        has('nasa-tlx') && 'The raw TLX is the mean of six loads from 0 to 100, and higher is a greater load.',
      ),
    },
    choices: {
      title: 'Choices in questionnaires',
      columns: ['Question and option', 'Chosen', 'Of', 'Share'],
      rows: choices.flatMap(({ question, condition, answers, options }) =>
        options.map(({ text, chosen }) => [
          under(`${question.replace('.', ', ')}, "${text}"`, condition),
          String(chosen),
          String(answers),
          fixed(answers > 0 ? chosen / answers : null),
        ]),
      ),
    },
  };
}
