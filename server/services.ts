// A command loads got with its first request. A server's first search must not wait for that.
import 'got';
import { Signer, signingKey } from '../files/signing.ts';
import { createSearchServices, type SearchServices } from '../search/services.ts';
import type { Settings } from '../settings/schema.ts';
import { StudyService } from '../study/service.ts';
import { Inspector } from './inspector/service.ts';

export interface Services extends SearchServices {
  signer: Signer;
  studies: StudyService;
  inspector: Inspector;
}

/** The one place that joins the server's parts. It starts no thread and opens no port. */
export function createServices(settings: Settings): Services {
  const signer = new Signer(signingKey(settings));
  const searching = createSearchServices(settings, signer);
  const studies = new StudyService(settings);
  const inspector = new Inspector(searching);
  return {
    ...searching,
    signer,
    studies,
    inspector,
    async close() {
      await Promise.all([searching.close(), studies.close(), inspector.close()]);
    },
  };
}
