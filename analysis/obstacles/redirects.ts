import type { Signs } from './walls.ts';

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
export function refreshTarget({ page: { meta, url }, words }: Signs): string | undefined {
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
export function wasSentHome(requested: URL, final: URL): boolean {
  const siteOf = ({ hostname }: URL): string => hostname.replace(/^(?:www|m)\./, '');
  // A site that names its pages in the query, as in `/?p=12`, shows them at its home path.
  const namesPage = /[?&](?:p|page|page_id|id|title|q)=/.test(final.search);
  return siteOf(requested) === siteOf(final) && !isHome(requested) && isHome(final) && !namesPage;
}

/** The kind of wall whose address a request was sent to. */
export function wallAt(requested: URL, final: URL): 'sign-in' | 'consent' | undefined {
  const sentTo = (place: RegExp): boolean =>
    place.test(final.hostname + final.pathname) && !place.test(requested.hostname + requested.pathname);
  if (sentTo(CONSENT_PLACE)) return 'consent';
  return sentTo(SIGN_IN_PLACE) ? 'sign-in' : undefined;
}
