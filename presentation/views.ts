import { readFileSync } from 'node:fs';
import ejs from 'ejs';
import { packagePath } from '../files/package-path.ts';
import { asset } from './static-files.ts';
import { directionOf } from './text.ts';

const templates = new Map<string, ejs.TemplateFunction>();

/**
 * Renders `views/NAME.ejs`. Besides its data a template gets `asset(path)`, `directionOf(text)` and
 * `partial(name, data)`. Unlike EJS's `include`, `partial` does not look at the disk on each call, and hands on only the
 * data that it is given.
 */
export function renderView(name: string, data: object = {}): string {
  let template = templates.get(name);
  if (!template) {
    const filename = packagePath('views', `${name}.ejs`);
    template = ejs.compile(readFileSync(filename, 'utf8'), { filename, rmWhitespace: true, compileDebug: false });
    templates.set(name, template);
  }
  return template({ asset, directionOf, partial: renderView, ...data });
}
