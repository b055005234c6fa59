import { Router } from 'express';
import type { StudyService } from '../../study/service.ts';
import type { Mode } from '../../study/store/rows.ts';
import { entranceRoutes, showRefusal } from './entrance.ts';
import { researcherGuard, researcherRoutes } from './researcher.ts';
import { sessionRoutes } from './session.ts';

export function participantRoutes(service: StudyService, admitAs: Mode): Router {
  return Router()
    .use(entranceRoutes(service, admitAs), sessionRoutes(service))
    .use('/study/:study', showRefusal(service));
}

/** All that participants and researchers reach. It has its own guards, and goes outside the searchers' password. */
export function studyRoutes(service: StudyService): Router {
  return Router()
    .use(['/study', '/researcher'], (_request, response, next) => {
      // Back must ask the server, which knows where the person really is.
      response.set('Cache-Control', 'no-store');
      next();
    })
    .use(participantRoutes(service, 'person'))
    .use('/researcher', researcherGuard(service), researcherRoutes(service));
}
