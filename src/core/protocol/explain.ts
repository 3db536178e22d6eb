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
const ReasonSource = z
  .object({
    holds: boolean,
    text: string,
    /** The value that it found, where it tests one. */
    found: string.optional(),
    get parts() {
      return z.array(ReasonSource).optional();
    },
  })
  .meta({ id: 'ConditionPart' });
export type ReasonSource = z.infer<typeof ReasonSource>;

const ExplainedReason = z
  .object({
    about: z.enum(['account', 'read', 'field', 'state', 'grant', 'lock', 'guard', 'input', 'rule']),
    /** Null where that cannot be told beforehand. */
    passes: boolean.nullable(),
    text: Prose,
    /** In `app.yaml`. */
    line: int.optional(),
    parts: z.array(ReasonSource).optional(),
  })
  .meta({ id: 'Reason' });
export type ExplainedReason = z.infer<typeof ExplainedReason>;

const AccessAnswer = z
  .object({
    verdict: Verdict,
    /** For a no: the code of the refusal that a real attempt gets. Null for a field that is only left out of a reply. */
    refusal: RefusalCode.nullable(),
    findings: z.array(ExplainedReason),
  })
  .meta({ id: 'Answer' });
export type AccessAnswer = z.infer<typeof AccessAnswer>;

const Explanation = z.object({
  read: AccessAnswer,
  update: AccessAnswer,
  delete: AccessAnswer,
  actions: z.array(AccessAnswer.extend({ name: string, label: string })),
  fields: z.array(z.object({ name: string, label: string, read: AccessAnswer, update: AccessAnswer })),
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
