import { type Request, Router } from 'express';
import type { PageLabels } from '../../../analysis/labels/labels.ts';
import { insert } from '../../../files/database.ts';
import { HttpError } from '../../../files/input-error.ts';
import { renderView } from '../../../presentation/views.ts';
import { fileOfPage } from '../../../study/exports/pages.ts';
import { changeDraft, isLaunched } from '../../../study/freezing/draft.ts';
import type { StudyService } from '../../../study/service.ts';
import { findPage, readBlob, readLabels, readPages, readPageSource } from '../../../study/store/material.ts';
import type { PageRow, Study } from '../../../study/store/rows.ts';
import { sendWithFrame } from '../../middleware/guards.ts';
import type { Inspector } from '../service.ts';
import { readMarks, refuseIfOvertaken, revisionOf, saveBody } from './saving.ts';

/** The editor for a study's frozen pages. It goes behind the researcher's guard. */
export function studyEditor(service: StudyService, inspector: Inspector): Router {
  const studyOf = ({ params }: Request): Study => service.study(String(params.study));
  const listLink = ({ name }: Study): string => `/researcher/${name}/outlines`;
  const linkTo = (study: Study, { id }: PageRow): string => `${listLink(study)}/${encodeURIComponent(id)}`;
  const router = Router({ mergeParams: true });

  function pagesOf({ name }: Study): (PageRow & { labels?: PageLabels })[] {
    const labels = readLabels(service.db, name);
    return readPages(service.db, name)
      .filter(({ hash }) => hash)
      .map((page) => ({ ...page, labels: labels.get(page.id) }));
  }

  function pageOf({ params }: Request, { name }: Study): PageRow {
    const page = findPage(service.db, name, String(params.page));
    if (!page?.hash) throw new HttpError(404, 'This study has no such page.');
    return page;
  }

  router.get('/', (request, response) => {
    const study = studyOf(request);
    const pages = pagesOf(study).map((page) => ({ ...page, link: linkTo(study, page) }));
    response.send(renderView('editor/list', { study, pages, fixed: isLaunched(study) }));
  });

  router.get('/:page', async (request, response) => {
    const study = studyOf(request);
    const page = pageOf(request, study);
    const pages = pagesOf(study);
    const place = pages.findIndex(({ id }) => id === page.id);
    const { labels } = pages[place];
    const next = [...pages.slice(place + 1), ...pages.slice(0, place)].find((other) => !other.labels);
    const fixed = isLaunched(study);
    const marked = pages.filter((other) => other.labels);
    const data = {
      labelledBy: (labels ?? marked.at(-1)?.labels)?.labelledBy,
      csrf: response.locals.csrf,
      sent: { revision: revisionOf(labels) },
      next: next ? linkTo(study, next) : listLink(study),
      fixed,
      note: fixed
        ? 'The study is launched, so its outlines cannot change.'
        : `Page ${place + 1} of ${pages.length}; ${marked.length} marked.`,
    };
    const source = readPageSource(service.db, page);
    const panel = await inspector.run('editorPanel', { source, marked: labels?.lines, data });
    const view = readBlob(service.db, page.viewHash!).toString();
    const back = { href: listLink(study), text: 'All pages' };
    sendWithFrame(response, renderView('editor/page', { title: page.title, view, panel, back }));
  });

  router.post('/:page', saveBody, async (request, response) => {
    const { db } = service;
    const study = studyOf(request);
    const page = pageOf(request, study);
    const source = readPageSource(db, page);
    const { url, contentType } = source;
    const marks = await readMarks(request, source, inspector);
    const labels: PageLabels = { id: page.id, source: fileOfPage(page), url, contentType, ...marks };
    changeDraft(db, study.name, () => {
      refuseIfOvertaken(request, readLabels(db, study.name).get(page.id));
      const row = { study: study.name, page: page.id, pageHash: page.hash, savedAt: new Date().toISOString() };
      insert(db, 'labels', { ...row, label: JSON.stringify(labels) }, 'REPLACE');
    });
    response.json({ revision: revisionOf(marks) });
  });

  return router;
}
