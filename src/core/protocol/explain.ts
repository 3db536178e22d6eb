import { z } from 'zod';
import { PUBLIC } from '../definition/names.ts';
import { boolean, int, string } from './common.ts';
import { Prose } from './handbook.ts';
import { RefusalCode } from './problem-document.ts';
import { defineRoutes } from './route.ts';

/** `depends` on the values that the person would enter. */
const Verdict = z.enum(['yes', 'no', 'depends']);
export type Verdict = z.infer<typeof Verdict>;

/** One part of a condition, as it stands on a record. */
const Part = z
  .object({
    holds: boolean,
    text: string,
    /** The value that it found, where it tests one. */
    found: string.optional(),
    get parts() {
      return z.array(Part).optional();
    },
  })
  .meta({ id: 'ConditionPart' });
export type Part = z.infer<typeof Part>;

const Finding = z
  .object({
    about: z.enum(['account', 'read', 'field', 'state', 'grant', 'lock', 'guard', 'input', 'rule']),
    /** Null where that cannot be told beforehand. */
    passes: boolean.nullable(),
    text: Prose,
    /** In `app.yaml`. */
    line: int.optional(),
    parts: z.array(Part).optional(),
  })
  .meta({ id: 'Reason' });
export type Finding = z.infer<typeof Finding>;

const Answer = z
  .object({
    verdict: Verdict,
    /** For a no: the code of the refusal that a real attempt gets. Null for a field that is only left out of a reply. */
    refusal: RefusalCode.nullable(),
    findings: z.array(Finding),
  })
  .meta({ id: 'Answer' });
export type Answer = z.infer<typeof Answer>;

const Explanation = z.object({
  read: Answer,
  update: Answer,
  delete: Answer,
  actions: z.array(Answer.extend({ name: string, label: string })),
  fields: z.array(z.object({ name: string, label: string, read: Answer, update: Answer })),
});
export type Explanation = z.infer<typeof Explanation>;

export const explainRoutes = defineRoutes('Definition', {
  'GET /records/:entity/:id/why': {
    access: { admin: 'ask what others may do' },
    id: 'why',
    summary: 'Ask what someone can do to a record, and why',
    query: z.strictObject({
      user: z
        .string(`user is the id of a user, or ${PUBLIC}.`)
        .describe(`The id of a user, or ${PUBLIC} for someone who is not signed in.`),
    }),
    reply: Explanation,
  },
});
