import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_BEAM } from '../../analysis/papers/sections/limits.ts';
import {
  BEST_CONFIGURATION,
  type Configuration,
  HEADING_FEATURE_SETS,
  HIERARCHY_FEATURE_SETS,
  SEARCH_VARIANTS,
} from '../../analysis/papers/sections/variants.ts';
import { LEARNERS } from '../../training/learners/classifiers.ts';
import { wholeNumber } from '../option-values.ts';

function costFactor(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 100) return value;
  throw new InvalidArgumentError('Give a number above 0 and up to 100, such as 2 or 1.5.');
}

/** Adds an option for each field of `Configuration`, with the paper's best as its default. */
export function addConfigurationOptions(command: Command): Command {
  const named = (flag: string, description: string, table: object): Option =>
    new Option(`${flag} <name>`, description).choices(Object.keys(table));
  const options = [
    named('--heading-features', "the paper's Φ1 to Φ5, or one group alone", HEADING_FEATURE_SETS),
    named('--heading-learner', 'what learns headings', LEARNERS),
    new Option('--cost-factor <number>', 'the cost of a missed heading against a false one').argParser(costFactor),
    named('--hierarchy-features', "the paper's Γ1 to Γ4", HIERARCHY_FEATURE_SETS),
    named('--hierarchy-learner', 'what learns the hierarchy', LEARNERS),
    named('--search', 'how partial trees are ranked', SEARCH_VARIANTS),
    new Option('--beam <width>', 'partial trees kept at each line').argParser(wholeNumber(1, MAX_BEAM)),
  ];
  for (const option of options)
    command.addOption(option.default(BEST_CONFIGURATION[option.attributeName() as keyof Configuration]));
  return command;
}
