import { mean } from '../../analysis/numbers.ts';
import { indicesOf } from '../../analysis/papers/sections/method.ts';
import {
  type HeadingModel,
  headingModelOf,
  type HierarchyModel,
  hierarchyModelOf,
  type PaperModel,
} from '../../analysis/papers/sections/model.ts';
import type { Configuration } from '../../analysis/papers/sections/variants.ts';
import { headingsByRules } from '../../analysis/structure/heading-rules.ts';
import { nest } from '../../analysis/structure/hierarchy.ts';
import { type FoldOptions, foldOf, type Sited, splitBySite } from '../folds.ts';
import { type Counts, pooledScore, type Score } from '../measures.ts';
import type { Example, LabelledLines, LabelledTree } from './examples.ts';
import { trainHeadings, trainHierarchy } from './train.ts';

/** A configuration of the paper's models, or the rules that are its baseline. */
export type Contender = Configuration | 'rules';

/** The paper's measures by cross-validation. Each classifier is trained once a fold, when it is first needed. */
export class Experiments {
  private readonly examples: Example[];
  private readonly options: FoldOptions;
  private readonly onTrained: () => void;
  private readonly folds: Map<Example, number>;
  private readonly headingModels = new Map<string, HeadingModel>();
  private readonly hierarchyModels = new Map<string, HierarchyModel>();

  constructor(examples: Example[], options: FoldOptions, onTrained: () => void = () => {}) {
    splitBySite(examples, options);
    this.examples = examples;
    this.options = options;
    this.onTrained = onTrained;
    this.folds = new Map(examples.map((example) => [example, foldOf(example, options)]));
  }

  private trained<Model>(
    known: Map<string, Model>,
    name: string,
    page: Sited,
    train: (pages: Example[]) => Model,
  ): Model {
    const fold = foldOf(page, this.options);
    const key = `${fold} ${name}`;
    if (!known.has(key)) {
      known.set(key, train(this.examples.filter((example) => this.folds.get(example) !== fold)));
      this.onTrained();
    }
    return known.get(key)!;
  }

  private headingModel(page: Sited, chosen: Configuration): HeadingModel {
    return this.trained(
      this.headingModels,
      `${chosen.headingLearner} ${chosen.headingFeatures} ${chosen.costFactor}`,
      page,
      (pages) => headingModelOf(trainHeadings(pages, chosen, this.options.seed)),
    );
  }

  private hierarchyModel(page: Sited, chosen: Configuration): HierarchyModel {
    return this.trained(this.hierarchyModels, `${chosen.hierarchyLearner} ${chosen.hierarchyFeatures}`, page, (pages) =>
      hierarchyModelOf(trainHierarchy(pages, chosen, this.options.seed)),
    );
  }

  /** A model that has seen no page of this page's site. The page need not be among the examples. */
  modelFor(page: Sited, chosen: Configuration): PaperModel {
    return { ...chosen, headings: this.headingModel(page, chosen), hierarchy: this.hierarchyModel(page, chosen) };
  }

  private findHeadings(example: Example, { lines, isLine }: LabelledLines, contender: Contender): boolean[] {
    if (contender === 'rules') return headingsByRules(example.page, isLine).filter((_, unit) => isLine[unit]);
    return this.headingModel(example, contender)(lines).map((score) => score > 0);
  }

  private findParents(example: Example, tree: LabelledTree, isHeading: boolean[], contender: Contender): number[] {
    if (contender !== 'rules') return this.hierarchyModel(example, contender)(tree.lines, isHeading, contender);
    const units = indicesOf(tree.isLine).map((unit) => example.page.units[unit]);
    return nest(
      { ...example.page, units },
      isHeading.map((heading) => (heading ? 'heading' : 'text')),
    );
  }

  /** The paper's equation 4, over the lines of all pages. */
  headingScore(contender: Contender): Score {
    const counts = this.examples.map((example): Counts => {
      const wanted = example.headings.isHeading;
      const found = indicesOf(this.findHeadings(example, example.headings, contender));
      return {
        hits: found.filter((line) => wanted[line]).length,
        found: found.length,
        wanted: indicesOf(wanted).length,
      };
    });
    return pooledScore(counts);
  }

  /** The paper's equation 5, averaged over pages: the share of lines with the right parent. */
  hierarchyAccuracy(contender: Contender, headings: 'found' | 'labelled' = 'found'): number {
    const shares = this.examples.flatMap((example) => {
      const { tree } = example;
      if (!tree) return [];
      const isHeading = headings === 'labelled' ? tree.isHeading : this.findHeadings(example, tree, contender);
      const parents = this.findParents(example, tree, isHeading, contender);
      return mean(parents.map((parent, line) => Number(parent === tree.parents[line])));
    });
    return mean(shares);
  }
}
