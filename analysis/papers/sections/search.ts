import { type Branch, branchAt, NOBODY, type Place, placesAfter, ROOT, TRUNK } from './attachments.ts';
import { MAX_HEADING_DEPTH } from './limits.ts';
import type { SearchVariant } from './variants.ts';

export interface Search {
  isHeading: boolean[];
  score: (line: number, place: Place) => number;
  variant: SearchVariant;
  beam: number;
}

/** One way to attach the current line. Trees with the same right edge share it, so it is scored once. */
interface Move {
  branch: Branch;
  score: number;
  rank: number;
}

/** The parents chosen so far, the latest first. Trees share what they have in common. */
interface Choices {
  parent: number;
  earlier: Choices | undefined;
}

interface PartialTree {
  last: Branch;
  choices: Choices | undefined;
  worth: number;
}

/** Of the places under headings, innermost first, those that a line may take. */
type Constraint = (line: number, places: Place[]) => Place[];

/** For each right edge among the trees, the moves that it allows. */
function movesFor(line: number, trees: PartialTree[], allowed: Constraint, search: Search): Map<Branch, Move[]> {
  const { isHeading, score } = search;
  const deepest = isHeading[line] ? MAX_HEADING_DEPTH - 1 : MAX_HEADING_DEPTH;
  const canTake = ({ parent }: Place): boolean =>
    parent === TRUNK || (isHeading[parent.line] && parent.depth <= deepest);
  const latestUnder = new Map<Branch, Branch>();
  const moveTo = (place: Place): Move => {
    const made = branchAt(place, line);
    if (latestUnder.get(place.parent)?.sibling !== made.sibling) latestUnder.set(place.parent, made);
    return { branch: latestUnder.get(place.parent)!, score: score(line, place), rank: 0 };
  };

  const afterSibling = new Map<Branch, Move>();
  const moves = new Map<Branch, Move[]>();
  for (const { last } of trees) {
    if (moves.has(last)) continue;
    const own = allowed(line, placesAfter(last).filter(canTake)).map((place) => {
      if (!place.youngest) return moveTo(place);
      if (!afterSibling.has(place.youngest)) afterSibling.set(place.youngest, moveTo(place));
      return afterSibling.get(place.youngest)!;
    });
    moves.set(last, own);
  }

  // Equal scores share a rank.
  const ranked = [...new Set([...moves.values()].flat())].sort((a, b) => b.score - a.score);
  ranked.forEach(
    (move, i) => (move.rank = i === 0 ? 1 : ranked[i - 1].rank + Number(move.score < ranked[i - 1].score)),
  );
  return moves;
}

/** The paper's figure 6. `isSettled` names the lines that are attached already, which change no tree's worth. */
function beamSearch(
  order: number[],
  isSettled: (line: number) => boolean,
  allowed: Constraint,
  search: Search,
): number[] {
  let trees: PartialTree[] = [{ last: TRUNK, choices: undefined, worth: 0 }];
  for (const line of order) {
    const moves = movesFor(line, trees, allowed, search);
    const settled = isSettled(line);
    const advanced: { tree: PartialTree; move: Move; worth: number }[] = [];
    for (const tree of trees) {
      for (const move of moves.get(tree.last)!) {
        advanced.push({
          tree,
          move,
          worth: settled ? tree.worth : search.variant.worth(tree.worth, move.score, move.rank),
        });
      }
    }
    // The sort is stable: of two trees that tie, the one that led before still leads.
    trees = advanced
      .sort((a, b) => b.worth - a.worth)
      .slice(0, search.beam)
      .map(({ tree, move: { branch }, worth }) => ({
        last: branch,
        choices: { parent: branch.parent!.line, earlier: tree.choices },
        worth,
      }));
  }
  const parents = search.isHeading.map(() => NOBODY);
  for (let at = order.length - 1, { choices } = trees[0]; choices; choices = choices.earlier) {
    parents[order[at--]] = choices.parent;
  }
  return parents;
}

/** Each line's parent, or `ROOT`. Only headings are parents, and the line after a heading hangs under it. */
export function buildTree(search: Search): number[] {
  const { isHeading, variant } = search;
  const all = [...isHeading.keys()];
  const followsHeading = (line: number): boolean => line === 0 || isHeading[line - 1];
  const free: Constraint = (line, places) => (followsHeading(line) ? places.slice(0, 1) : places);
  if (!variant.headingsFirst) return beamSearch(all, followsHeading, free, search);

  const headings = all.filter((line) => isHeading[line]);
  const fixed = beamSearch(headings, followsHeading, free, search);
  // A line of text must not close the section that the next heading hangs in.
  const staysOpen = [...fixed, ROOT];
  for (const line of all.toReversed()) if (!isHeading[line]) staysOpen[line] = staysOpen[line + 1];
  const aroundHeadings: Constraint = (line, places) =>
    free(
      line,
      places.filter(({ parent }) => (isHeading[line] ? parent.line === fixed[line] : parent.line >= staysOpen[line])),
    );
  return beamSearch(all, (line) => isHeading[line] || followsHeading(line), aroundHeadings, search);
}
