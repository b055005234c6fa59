import { required } from '../dom.ts';

/** Hands labels to the server or, in a file that has none, to the person. Throws with the reason if that fails. */
export function saverFor(editor: HTMLElement): (lines: object[]) => Promise<void> {
  const sent = JSON.parse(editor.dataset.sent!) as { source?: string };
  return async (lines) => {
    const labelledBy = required<HTMLInputElement>('[name=labelledBy]', editor).value.trim() || undefined;
    const body = JSON.stringify({ ...sent, labelledBy, lines });
    if ('download' in editor.dataset) {
      const href = URL.createObjectURL(new Blob([body, '\n']));
      return Object.assign(document.createElement('a'), { href, download: `${sent.source}.labels.jsonl` }).click();
    }
    const headers = {
      Accept: 'application/json',
      'Content-Type': 'application/json',
      'X-CSRF-Token': editor.dataset.csrf!,
    };
    const reply = await fetch(location.href, { method: 'POST', headers, body }).catch(() => {
      throw new Error('The server did not answer.');
    });
    if (reply.status === 401) throw new Error('Sign in again in another tab, then save.');
    const answer = (await reply.json().catch(() => ({}))) as { error?: string };
    if (!reply.ok) throw new Error(answer.error ?? `The server answered ${reply.status}.`);
    Object.assign(sent, answer);
  };
}
