import { z } from 'zod';
import type { Hit } from '../types.ts';
import { MAX_HITS, MAX_SUGGESTIONS, MAX_TEXT_LENGTH, MAX_URL_LENGTH, REST_SECONDS } from './limits.ts';
import { failed, KEY_REFUSED, QUOTA_SPENT, RATE_LIMITED } from './parts.ts';
import type { Answer, Fault, Provider, ProviderQuery, ProviderReply } from './types.ts';

/** What a provider's reply means, with every text made plain and every link checked. */
export async function answerOf(provider: Provider, reply: ProviderReply, query: ProviderQuery): Promise<Answer> {
  const succeeded = reply.status >= 200 && reply.status < 300;
  let answer: Answer;
  try {
    answer = provider.read(reply, query);
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    return failed(succeeded ? UNREADABLE : faultOfStatus(reply.status));
  }
  // The status says more than a body that merely reports an error.
  if (!succeeded && !answer.fault?.restSeconds) return failed(faultOfStatus(reply.status));

  const load = provider.html && (await import('cheerio/slim')).load;
  const textOf = (hit: Hit, part: 'title' | 'snippet'): string => {
    const given = hit[part].slice(0, MAX_TEXT_LENGTH);
    if (!load || !provider.html?.includes(part) || !/[<&]/.test(given)) return oneLine(given);
    const $ = load(given);
    $('script, style').remove();
    $('br').replaceWith(' ');
    return oneLine($.root().text());
  };
  const hits = answer.hits.filter(hasWebLink).slice(0, MAX_HITS);
  return {
    ...answer,
    hits: hits.map((hit) => ({
      ...hit,
      url: hit.url.trim(),
      title: textOf(hit, 'title') || hit.url,
      snippet: textOf(hit, 'snippet'),
      publishedAt: isoTime(hit.publishedAt),
    })),
    suggestions: phrases(answer.suggestions),
    corrections: phrases(answer.corrections),
  };
}

const UNREADABLE: Fault = { kind: 'failed', reason: 'sent a reply that could not be read' };

function faultOfStatus(status: number): Fault {
  if (status === 401) return KEY_REFUSED;
  if (status === 402) return QUOTA_SPENT;
  if (status === 403) return { kind: 'refused', reason: 'refused access', restSeconds: REST_SECONDS.refused };
  if (status === 404) return { kind: 'failed', reason: 'has no search at the configured address (HTTP 404)' };
  if (status === 429) return RATE_LIMITED;
  if (status < 400) return { kind: 'failed', reason: 'answered with a redirect, which is not followed' };
  return { kind: 'failed', reason: `${status < 500 ? 'rejected the search' : 'had an error'} (HTTP ${status})` };
}

function hasWebLink({ url }: Hit): boolean {
  return url.length <= MAX_URL_LENGTH && /^\s*https?:\/\/\P{Cc}+$/iu.test(url) && URL.canParse(url);
}

/** Control characters go too, so that no provider can write to a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

export function phrases(given: string[] = []): string[] {
  const plain = given.slice(0, MAX_SUGGESTIONS).map((phrase) => oneLine(phrase.slice(0, MAX_TEXT_LENGTH)));
  return plain.filter(Boolean);
}

function isoTime(text = ''): string | undefined {
  // Providers leave the zone out and mean UTC.
  const time = Date.parse(text.replace(/T[\d:.]+$/, '$&Z'));
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
