import ejs from 'ejs';
import type { Span } from '../analysis/summary/types.ts';

/** The part of a text from `from` to `to` as HTML, with its spans in `<mark>`. */
export function markedHtml(text: string, marks: readonly Span[], from = 0, to = text.length): string {
  let html = '';
  let done = from;
  for (const mark of marks) {
    const start = Math.max(done, mark.start);
    const end = Math.min(to, mark.end);
    if (start >= end) continue;
    html += `${ejs.escapeXML(text.slice(done, start))}<mark>${ejs.escapeXML(text.slice(start, end))}</mark>`;
    done = end;
  }
  // Marked words in a row read as one phrase.
  return html.replace(/<\/mark>([ -])<mark>/g, '$1') + ejs.escapeXML(text.slice(done, to));
}
