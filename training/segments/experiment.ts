import type { TreesJson } from '../../analysis/models/trees/types.ts';
import { mean } from '../../analysis/numbers.ts';
import { methodsInUse, type SegmentOptions } from '../../analysis/papers/segmentation/segment.ts';
import { readVoters } from '../../analysis/papers/segmentation/webis-json.ts';
import { countOf } from '../../presentation/labels.ts';
import type { Table } from '../../presentation/table.ts';
import { crossValidate, foldOf, type FoldOptions } from '../folds.ts';
import { meanAgreement, type MeanAgreement } from './bcubed.ts';
import { collectExamples, type Loaded, mapPages, type SegmentedPage, type SegmentPool } from './labelled-pages.ts';
import { ELEMENT_TYPES, type ElementType, scoreUnrendered } from './score.ts';
import type { Outcome } from './tasks.ts';
import { trainSeamModel } from './train.ts';

/** One row of the results: a method at one setting. */
export interface Run {
  method: string;
  label: string;
  options: SegmentOptions;
}

export interface ExperimentOptions extends FoldOptions {
  /** Parameters were swept, so each method is also tuned on the other folds. */
  sweep?: object;
  /** Cross-validate the learned method, unless `model` names a file. */
  train: boolean;
  model?: string;
  /** Files of other programs' segments. */
  voter?: string[];
  workers: number;
}

/** Each page's outcomes, by the labels of the table's rows. */
type PageOutcomes = Map<string, Outcome>;

/** The outcome of the page as one segment, which stands in for a voter that a page lacks. */
const WHOLE = '';

/** For each page, a model that has not seen its site. */
async function heldOutModels(
  pages: SegmentedPage[],
  flags: ExperimentOptions,
  pool: SegmentPool,
): Promise<Map<SegmentedPage, TreesJson>> {
  const examples = await collectExamples(pages, pool, flags.workers);
  const taught = pages.map((page, i) => ({ ...page, examples: examples[i] }));
  const models = crossValidate(taught, flags, (train) => {
    const own = train.map((page) => page.examples);
    const model = trainSeamModel(own, flags.seed);
    return () => model;
  });
  return new Map(pages.map((page, i) => [page, models[i]]));
}

/** Each page's outcome at the setting that did best, over characters, on the other folds. */
function tunedResult(label: string, settings: Result[], pages: SegmentedPage[], folds: FoldOptions): Result {
  const numbered = pages.map((page, index) => ({ ...page, index }));
  const outcomes = crossValidate(numbered, folds, (train) => {
    const taught = ({ outcomes }: Result): Outcome[] => train.map(({ index }) => outcomes[index]);
    const scores = settings.map((result) => meanOf(taught(result), 'chars')!.fStar);
    return ({ index }) => settings[scores.indexOf(Math.max(...scores))].outcomes[index];
  });
  return { label, outcomes };
}

/** Scores each run on every page. */
export async function runExperiment(
  pages: SegmentedPage[],
  runs: Run[],
  flags: ExperimentOptions,
  pool: SegmentPool,
  warn: (page: string, cause: string) => void,
): Promise<Table> {
  const canFold = new Set(pages.map((page) => foldOf(page, flags))).size > 1;
  const learns = runs.some(({ options }) => methodsInUse(options).includes('learned'));
  const trains = learns && flags.train && !flags.model && canFold;
  const models = trains ? await heldOutModels(pages, flags, pool) : undefined;
  let derivesAreas = false;

  async function scorePage(loaded: Loaded, page: SegmentedPage): Promise<PageOutcomes> {
    derivesAreas ||= !loaded.truth.regions;
    if (!loaded.snapshot) {
      const outcome = { segments: 1, scores: scoreUnrendered(loaded.truth), failure: loaded.failure };
      return new Map([[WHOLE, outcome], ...runs.map(({ label }) => [label, outcome] as const)]);
    }
    const given = await readVoters(flags.voter ?? [], page.id, loaded.snapshot);
    const voters = given.map(({ regions }) => regions);
    const entries = [
      { method: 'baseline' },
      ...runs.map(({ options }) => ({ ...options, voters, model: models?.get(page) ?? options.model })),
      ...voters.map((regions) => ({ given: regions })),
    ];
    const labels = [WHOLE, ...runs.map(({ label }) => label), ...given.map(({ name }, i) => `voter ${i + 1}: ${name}`)];
    const outcomes = await pool.run('score', { ...loaded, entries }).catch(async (error: Error) => {
      // The page stopped its thread. It still counts.
      const [whole] = await pool.run('score', { ...loaded, entries: [{ method: 'baseline' }] });
      return entries.map(() => ({ ...whole, failure: error.message }));
    });
    return new Map(labels.map((label, i) => [label, outcomes[i]]));
  }

  const scored = await mapPages('Segmenting', pages, flags.workers, scorePage);
  scored.forEach((outcomes, i) => {
    const causes = new Set([...outcomes.values()].flatMap(({ failure }) => failure ?? []));
    for (const cause of causes) warn(pages[i].id, cause);
  });
  const resultOf = (label: string): Result => ({
    label,
    outcomes: scored.map((page) => page.get(label) ?? page.get(WHOLE)!),
  });
  const results = [...new Set(scored.flatMap((page) => [...page.keys()]))]
    .filter((label) => label !== WHOLE)
    .map(resultOf);
  for (const method of new Set(flags.sweep && canFold ? runs.map((run) => run.method) : [])) {
    const tried = runs.filter((run) => run.method === method).map(({ label }) => resultOf(label));
    if (tried.length > 1) results.push(tunedResult(`${method}, tuned on other folds`, tried, pages, flags));
  }

  const notes = [
    trains && `"learned" is cross-validated: ${flags.folds} folds by site, seed ${flags.seed}.`,
    learns &&
      !trains &&
      `"learned" uses ${flags.model ?? 'the model that ships'}; on pages that it learned from, its score says nothing.`,
    derivesAreas &&
      "Labels that name texts have no area, so pixels and edges are counted in their elements' rectangles.",
  ];
  return resultsTable(results, notes);
}

export interface Result {
  label: string;
  /** One a page. */
  outcomes: Outcome[];
}

const MEASURES = { F: 'f', 'F*': 'fStar', P: 'precision', R: 'recall' } as const;

export function meanOf(outcomes: Outcome[], type: ElementType): MeanAgreement | undefined {
  const pages = outcomes.flatMap(({ scores }) => scores[type] ?? []);
  return pages.length ? meanAgreement(pages) : undefined;
}

/** The counterpart of table 2 in Kiesel et al.: four measures a method, for each type of element. */
function resultsTable(results: Result[], notes: (string | boolean)[]): Table {
  const rows = results.flatMap(({ label, outcomes }) => {
    const means = ELEMENT_TYPES.map((type) => meanOf(outcomes, type));
    const segments = mean(outcomes.map((outcome) => outcome.segments));
    const failed = outcomes.filter(({ failure }) => failure).length;
    return Object.entries(MEASURES).map(([measure, key]) => [
      label,
      segments.toFixed(1),
      String(failed),
      measure,
      ...means.map((ofType) => ofType?.[key]),
    ]);
  });

  return {
    title: `Extended BCubed on ${countOf(results[0].outcomes.length, 'page')}`,
    columns: ['Method', 'Segments', 'Failed', 'Measure', ...ELEMENT_TYPES],
    rows,
    note: ['F* is the harmonic mean of mean P and mean R. A failed page counts as one segment.', ...notes]
      .filter(Boolean)
      .join('\n'),
  };
}
