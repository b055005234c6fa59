import { InputError } from '../files/input-error.ts';

/** Why a page has no summary, in the words that its result shows. */
const MESSAGES = {
  deferred: 'Not read yet',
  busy: 'Skipped because the server is busy',
  timeout: 'The site took too long to answer',
  unreachable: 'The site could not be reached',
  broken: 'The site’s reply broke off or was damaged',
  certificate: 'The site’s certificate is not valid',
  'site-error': 'The site answered with an error',
  'rate-limited': 'The site asks for a pause',
  cancelled: 'Reading was cancelled',
  'private-address': 'The address is private',
  'bad-address': 'The address is not a web page’s',
  redirects: 'The site redirects without end',
  robots: 'The site’s robots.txt forbids automatic reading',
  'no-snippet': 'The site asks not to be quoted',
  challenge: 'The site blocks automatic reading',
  consent: 'Needs consent',
  'sign-in': 'Needs sign-in',
  gone: 'The page seems gone',
  'needs-script': 'Needs JavaScript',
  'file-type': 'Not a page of text',
  'too-large': 'The file is too large to read',
  'too-complex': 'The page is too complex to read',
  unreadable: 'The page could not be read',
  empty: 'The page has no text',
};

export type ProblemKind = keyof typeof MESSAGES;

const PASSING: ReadonlySet<ProblemKind> = new Set([
  'deferred',
  'busy',
  'timeout',
  'unreachable',
  'broken',
  'site-error',
  'rate-limited',
  'cancelled',
]);

export interface PageProblem {
  kind: ProblemKind;
  /** A few plain words, without a full stop. */
  message: string;
  /** Asking again may work, so the result should offer its summary on request. Always so for `deferred` and `busy`. */
  retry: boolean;
  /** The page's own meta description, which may stand in, labelled, for a page that needs JavaScript. */
  description?: string;
}

export function problemOf(kind: ProblemKind, message: string = MESSAGES[kind]): PageProblem {
  return { kind, message, retry: PASSING.has(kind) };
}

/** Carries a problem out of the fetcher and the loader. */
export class PageError extends Error {
  override readonly name: string = 'PageError';
  readonly problem: PageProblem;

  constructor(problem: ProblemKind | PageProblem, message?: string) {
    const whole = typeof problem === 'string' ? problemOf(problem, message) : problem;
    super(whole.message);
    this.problem = whole;
  }
}

/** For `catch`, where a page's problem is an outcome like any other. */
export function asOutcome(error: unknown): PageError {
  if (error instanceof PageError) return error;
  throw error;
}

/** What to say beside a summary that covers only part of its page. */
export const PARTIAL_LABELS = {
  'cut-short': 'Only the start of the page was read',
  teaser: 'Partial: the rest needs sign-in',
};

/** One page could not be rendered. Other pages still can. */
export class RenderError extends InputError {}
