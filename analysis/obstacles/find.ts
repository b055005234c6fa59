import type { Page } from '../read/types.ts';
import type { Outline } from '../structure/types.ts';
import {
  isChallenge,
  isConsentWall,
  isGone,
  isScriptShell,
  isSignInWall,
  isTeaser,
  type Signs,
  signsOf,
} from './walls.ts';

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

const REFRESH = /^\s*([\d.]+)[;,\s]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/is;

/** A page that waits longer, or says more, is there to be read. */
const MAX_DELAY_SECONDS = 15;
const MAX_WORDS = 60;

const HOME_PATH =
  /^(?:\/([a-z]{2})(?:[-_][a-z]{2,4})?)?(?:\/(?:index|default|home|main|start|welcome)(?:\.\w+)?)?\/?$/i;
const SIGN_IN_PLACE =
  /^(?:accounts?|auth|login|signin|sso|idp)\.|\/(?:\w+[-_])?(?:log|sign)[-_]?[io]n(?:[/.;]|$)|\/(?:authwall|oauth2?|saml2?)(?:\/|$)/i;
const CONSENT_PLACE =
  /^(?:consent|guce|myprivacy)\.|\/(?:(?:cookie|privacy)[-_]?)?(?:consent|cookie-?wall|privacy-?gate|zustimmung)(?:[/.;]|$)/i;

/** Where a near-empty page's meta refresh leads, unless that is the page itself. */
function refreshTarget({ page: { meta, url }, words }: Signs): string | undefined {
  const [, seconds, ...spellings] = REFRESH.exec(meta.refresh ?? '') ?? [];
  const address = spellings.find(Boolean)?.trim();
  if (!address || !url || Number(seconds) > MAX_DELAY_SECONDS || words > MAX_WORDS) return undefined;
  const base = meta.base && URL.canParse(meta.base, url) ? new URL(meta.base, url).href : url;
  if (!URL.canParse(address, base)) return undefined;
  const target = new URL(address, base).href;
  return target.split('#')[0] === url.split('#')[0] ? undefined : target;
}

/** A home page may stand under a language's or a country's code, but `/ok` or `/go` is a page like any other. */
function isHome({ pathname }: URL): boolean {
  const [whole, code] = HOME_PATH.exec(pathname) ?? [];
  if (!code) return whole !== undefined;
  const isCodeOf = (type: 'language' | 'region', text: string): boolean =>
    new Intl.DisplayNames('en', { type, fallback: 'none' }).of(text) !== undefined;
  return isCodeOf('language', code) || isCodeOf('region', code.toUpperCase());
}

/** A deep link that ends on its own site's home page. A short link to another site's home page is as it should be. */
function wasSentHome(requested: URL, final: URL): boolean {
  const siteOf = ({ hostname }: URL): string => hostname.replace(/^(?:www|m)\./, '');
  // A site that names its pages in the query, as in `/?p=12`, shows them at its home path.
  const namesPage = /[?&](?:p|page|page_id|id|title|q)=/.test(final.search);
  return siteOf(requested) === siteOf(final) && !isHome(requested) && isHome(final) && !namesPage;
}

/** The kind of wall whose address a request was sent to. */
function wallAt(requested: URL, final: URL): 'sign-in' | 'consent' | undefined {
  const sentTo = (place: RegExp): boolean =>
    place.test(final.hostname + final.pathname) && !place.test(requested.hostname + requested.pathname);
  if (sentTo(CONSENT_PLACE)) return 'consent';
  return sentTo(SIGN_IN_PLACE) ? 'sign-in' : undefined;
}
