import { chooseFrom, InputError } from '../../../files/input-error.ts';
import { pageBox } from '../../read/snapshot/boxes.ts';
import type { Snapshot } from '../../read/snapshot/types.ts';
import { fitToNodes, flatten } from './geometry/overlay.ts';
import { learnedSegments, type SeamModel } from './learned/model.ts';
import { cormier } from './methods/cormier.ts';
import { heps } from './methods/heps.ts';
import { minVote } from './methods/min-vote.ts';
import { vipsCutter } from './methods/vips.ts';
import { checkParameter, DEFAULT_PARAMETERS, type ParameterName, PARAMETERS, type Parameters } from './parameters.ts';
import { asSegments, type Region, type Segment } from './types.ts';

export interface SegmentOptions {
  method?: string;
  parameters?: Partial<Parameters>;
  /** Fit the segments to DOM nodes. By default only Cormier's are, as in the paper. */
  fit?: boolean;
  /** Cut nested and overlapping segments apart. They are by default. */
  flat?: boolean;
  /** The methods that vote in min-vote, and other programs' segmentations that vote beside them. */
  votingMethods?: string[];
  voters?: Region[][];
  model?: SeamModel;
}

interface Method {
  readsScreenshot?: boolean;
  fitted?: boolean;
  /** `other` gives another method's regions on the same page. */
  run(
    snapshot: Snapshot,
    parameters: Parameters,
    options: SegmentOptions,
    other: (method: string) => Region[],
  ): Segment[];
}

export const DEFAULT_SEGMENTATION_METHOD = 'learned';
export const DEFAULT_VOTING_METHODS = ['vips', 'heps', 'cormier'];

const regionsOf = (segments: Segment[]): Region[] => segments.map(({ region }) => region);

export const SEGMENTATION_METHODS: Record<string, Method> = {
  learned: { run: (snapshot, { granularity }, { model }) => learnedSegments(snapshot, granularity, model) },
  baseline: { run: (snapshot) => asSegments([[pageBox(snapshot)]]) },
  vips: { run: (snapshot, { pdoc }) => asSegments(vipsCutter(snapshot)(pdoc)) },
  heps: { run: (snapshot, parameters) => asSegments(heps(snapshot, parameters)) },
  cormier: {
    readsScreenshot: true,
    fitted: true,
    run: (snapshot, parameters) => asSegments(cormier(snapshot, parameters)),
  },
  'min-vote': {
    run: (_, { votes }, { votingMethods = DEFAULT_VOTING_METHODS, voters = [] }, other) =>
      asSegments(minVote([...votingMethods.map(other), ...voters], votes)),
  },
};

/** The chosen method and those that vote in it. Throws if a name is unknown. */
export function methodsInUse({
  method = DEFAULT_SEGMENTATION_METHOD,
  votingMethods = DEFAULT_VOTING_METHODS,
}: SegmentOptions): string[] {
  const voting = method === 'min-vote' ? votingMethods : [];
  if (voting.includes('min-vote')) throw new InputError('Min-vote cannot be one of its own voters.');
  for (const name of [method, ...voting]) chooseFrom(SEGMENTATION_METHODS, name, 'segmentation method');
  return [method, ...voting];
}

export function needsScreenshot(options: SegmentOptions): boolean {
  return methodsInUse(options).some((name) => SEGMENTATION_METHODS[name].readsScreenshot);
}

/** The parameters that bear on the result. */
export function parametersInUse(options: SegmentOptions): ParameterName[] {
  const methods = methodsInUse(options);
  const fits = methods.some((name, i) => (i === 0 ? options.fit : undefined) ?? SEGMENTATION_METHODS[name].fitted);
  const owners = [...methods, ...(fits ? ['fitting'] : [])];
  return (Object.keys(PARAMETERS) as ParameterName[]).filter((name) => owners.includes(PARAMETERS[name].method));
}

/** Segments one page in several ways. A method runs once for each setting, however often it votes. */
export function segmenterOf(snapshot: Snapshot): (options?: SegmentOptions) => Segment[] {
  const done = new Map<string, Segment[]>();
  return function segment(options = {}): Segment[] {
    const [name] = methodsInUse(options);
    const method = SEGMENTATION_METHODS[name];
    const parameters = { ...DEFAULT_PARAMETERS, ...options.parameters };
    const values = parametersInUse(options).map((parameter) => checkParameter(parameter, parameters[parameter]));
    const other = (voter: string): Region[] => regionsOf(segment({ ...options, method: voter, fit: undefined }));
    const key = [name, ...values].join();
    // These two also depend on what is not in the key: the voters and the model.
    const known = name === 'min-vote' || name === 'learned' ? undefined : done.get(key);
    let segments = known ?? method.run(snapshot, parameters, options, other);
    done.set(key, segments);
    if (options.fit ?? method.fitted)
      segments = asSegments(fitToNodes(regionsOf(segments), snapshot, parameters.fitShare));
    // Segments that name their nodes are flat already.
    if ((options.flat ?? true) && !segments[0]?.textNodes) segments = asSegments(flatten(regionsOf(segments)));
    return segments.length ? segments : asSegments([[pageBox(snapshot)]]);
  };
}

/** Divides a rendered page into segments. A page in which a method finds none is one segment. */
export function segmentPage(snapshot: Snapshot, options?: SegmentOptions): Segment[] {
  return segmenterOf(snapshot)(options);
}
