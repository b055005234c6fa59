import { existsSync } from 'node:fs';
import { Router } from 'express';
import { HttpError } from '../../../files/input-error.ts';
import { studiesFile } from '../../../study/store/open.ts';
import type { Services } from '../../services.ts';
import { researcherGuard } from '../../study/researcher.ts';
import { resultEditor } from './result-routes.ts';
import { studyEditor } from './study-routes.ts';

/** The outline editor, behind the researcher's secret. A server that exposes only studies edits only their pages. */
export function editorRoutes(services: Services): Router {
  const { settings, studies, inspector } = services;
  const router = Router().use((request, response, next) => {
    if (!/^\/[^/]+\/outlines(\/|$)/.test(request.path)) return next('router');
    response.set('Cache-Control', 'no-store');
    if (existsSync(studiesFile(settings.data))) return next();
    throw new HttpError(
      401,
      'The editor needs the researcher’s secret. Run “skimtree study list” to make and show it.',
    );
  }, researcherGuard(studies));
  if (!settings.studyOnly) router.use(resultEditor(services));
  return Router().use('/researcher', router.use('/:study/outlines', studyEditor(studies, inspector)));
}
