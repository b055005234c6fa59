import { load } from 'cheerio';
import { article } from '../helpers/providers.ts';

/** An article with a menu, a script that would change it, and whatever else is given for its head. */
export function shopPage(head = '') {
  const menu = ['Home', 'Shop', 'Basket', 'Contact'].map((name) => `<li><a href="/${name}">${name}</a>`).join('');
  return article('tide mills').replace(
    '<main>',
    `${head}<script>document.title = 'ran'</script><nav><ul>${menu}</ul></nav><main>`,
  );
}

export function textsOf(html, selector) {
  const $ = load(html);
  return [...$(selector)].map((element) => $(element).text().trim());
}

/** The texts that have a colour in the frame. */
export function coloured(page, mark) {
  return page
    .waitForFunction((name) => {
      const frame = document.querySelector('iframe').contentWindow;
      const texts = [...(frame.CSS.highlights.get(name) ?? [])].map((ends) => {
        const range = frame.document.createRange();
        range.setStart(ends.startContainer, ends.startOffset);
        range.setEnd(ends.endContainer, ends.endOffset);
        return String(range);
      });
      return texts.length > 0 && texts;
    }, mark)
    .then((handle) => handle.jsonValue());
}
