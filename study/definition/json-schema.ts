import { z } from 'zod';
import { studyFileSchema } from './schema.ts';

/** The study file as an editor's YAML parser sees it. docs/study.schema.json is a copy. */
export function studyJsonSchema(): object {
  return z.toJSONSchema(studyFileSchema, {
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      // We read every scalar as text, but an editor takes the id 7 or the version 1 for a number.
      if (jsonSchema.type === 'string' && !jsonSchema.enum && !jsonSchema.const) {
        Object.assign(jsonSchema, { type: ['string', 'number', 'boolean'] });
      }
      // Zod describes the checked file, in which the defaults are filled in.
      if (zodSchema instanceof z.ZodObject) {
        jsonSchema.required = Object.keys(zodSchema.shape).filter(
          (key) => !zodSchema.shape[key].safeParse(undefined).success,
        );
      }
    },
  });
}
