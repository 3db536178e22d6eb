import { z } from 'zod';
import { string } from './common.ts';
import { defineRoutes } from './route.ts';

const LanguageChoice = z
  .object({
    /** Null where the person has chosen none. */
    language: string.nullable(),
    /** Each has its name in its own language. */
    available: z.array(z.object({ tag: string, name: string })),
  })
  .meta({ id: 'LanguageChoice' });
export type LanguageChoice = z.infer<typeof LanguageChoice>;

export const preferenceRoutes = defineRoutes('General', {
  'GET /preferences/language': {
    access: 'user',
    id: 'getLanguage',
    summary: 'Get your language, and those to choose from',
    reply: LanguageChoice,
  },
  'PUT /preferences/language': {
    access: 'user',
    id: 'chooseLanguage',
    summary: 'Choose your language',
    body: z.strictObject({
      language: string.nullable().describe('A tag from `available`, or null for none.'),
    }),
    reply: LanguageChoice,
  },
});
