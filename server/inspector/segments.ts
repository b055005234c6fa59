import ejs from 'ejs';
import { RenderError } from '../../fetching/problems.ts';
import { findChromium, INSTALL_ADVICE } from '../../fetching/rendering/find-chromium.ts';

/** The default method, and the best known of the published ones. */
export const COMPARED_METHODS = ['learned', 'vips'];

const notice = (text: string): string => `<p class="notice">${ejs.escapeXML(text)}</p>`;

/** The drawn segments, or why there are none. The rest of an inspection does not depend on them. */
export async function segmentsOrReason(
  chromium: string | undefined,
  isHtml: boolean,
  draw: () => Promise<string>,
): Promise<string> {
  if (!isHtml) return notice('Only HTML has segments, and this is another kind of file.');
  if (!findChromium(chromium)) return notice(`Segments need Chromium, and none was found. ${INSTALL_ADVICE}`);
  try {
    return await draw();
  } catch (error) {
    if (!(error instanceof RenderError)) throw error;
    return notice(`There are no segments. ${error.message}`);
  }
}
