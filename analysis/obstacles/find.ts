import type { Page } from '../read/types.ts';
import type { Outline } from '../structure/types.ts';
import { refreshTarget, wallAt, wasSentHome } from './redirects.ts';
import { isChallenge, isConsentWall, isGone, isScriptShell, isSignInWall, isTeaser, signsOf } from './walls.ts';

/** What stands between a reader and the page that was asked for. */
export type Obstacle =
  | { kind: 'refresh'; target: string }
  | { kind: 'needs-script'; description?: string }
  | { kind: 'challenge' | 'consent' | 'sign-in' | 'gone' | 'empty' }
  /** What there is of the page may be shown, labelled as partial. */
  | { kind: 'teaser' };

const DESCRIPTION_LENGTH = 320;

/** `requestedUrl` is the address before any redirect; the page has the one after. */
export function findObstacle(page: Page, outline: Outline, requestedUrl?: string): Obstacle | undefined {
  const [requested, final] = [requestedUrl, page.url].map((url) =>
    url && URL.canParse(url) ? new URL(url) : undefined,
  );
  const signs = signsOf(page, outline);
  if (signs && isChallenge(signs)) return { kind: 'challenge' };
  const target = signs && refreshTarget(signs);
  if (target) return { kind: 'refresh', target };
  if (requested && final && wasSentHome(requested, final)) return { kind: 'gone' };
  if (!signs) return undefined;
  const wall = requested && final && wallAt(requested, final);
  if (wall) return { kind: wall };
  if (isGone(signs)) return { kind: 'gone' };
  if (isSignInWall(signs)) return { kind: 'sign-in' };
  if (isScriptShell(signs)) return { kind: 'needs-script', description: shorten(page.meta.description) };
  if (isConsentWall(signs)) return { kind: 'consent' };
  if (page.units.length === 0) return { kind: 'empty' };
  return isTeaser(signs) ? { kind: 'teaser' } : undefined;
}

function shorten(text: string | undefined): string | undefined {
  if (!text || text.length <= DESCRIPTION_LENGTH) return text || undefined;
  return `${text.slice(0, DESCRIPTION_LENGTH).replace(/ \S{0,30}$|[\ud800-\udbff]$/, '')}…`;
}
