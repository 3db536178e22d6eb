import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../limits.ts';
import { boolean, int, listOf, maybeString, string } from './common.ts';
import { Applied, Plan, Revision } from './plan.ts';
import { defineRoutes } from './route.ts';

const DefinitionFile = z.object({
  /** The text of app.yaml, or of the applied definition where the file is missing or is no text. */
  source: string,
  /** Changes whenever the file or the applied revision does. */
  digest: string,
  revision: int,
  /** The text of that revision, which differs where the file has changes that were never applied. */
  applied: string,
  writable: boolean,
  limits: z.record(z.enum(Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]), int),
});
export type DefinitionFile = z.infer<typeof DefinitionFile>;

const ApplyRequest = z.strictObject({
  source: string,
  /** Of the file from which the edit began. */
  digest: string,
  /** The plan that was shown, of which only these parts count. */
  approved: z.object({
    revision: int,
    findings: z.array(z.looseObject({ kind: string, subject: string, count: z.number() })),
  }),
  allow_data_loss: boolean.optional(),
});
export type ApplyRequest = z.infer<typeof ApplyRequest>;

const AppliedEdit = Applied.extend({
  /** A copy of what app.yaml held, if that had never been applied. */
  kept: maybeString,
  /** Why app.yaml could not be written, although the change is applied. */
  unwritten: maybeString,
});
export type AppliedEdit = z.infer<typeof AppliedEdit>;

const access = { admin: 'see and change the definition' };

export const definitionRoutes = defineRoutes('Definition', {
  'GET /definition': { access, id: 'getDefinition', summary: 'Get app.yaml', reply: DefinitionFile },
  'POST /definition/plan': {
    access,
    id: 'planDefinition',
    summary: 'Ask what a change would do',
    body: ApplyRequest.pick({ source: true }),
    reply: Plan,
  },
  'POST /definition/apply': {
    access,
    id: 'applyDefinition',
    summary: 'Apply a planned change',
    idempotent: true,
    body: ApplyRequest,
    reply: AppliedEdit,
  },
  'GET /definition/revisions': {
    access,
    id: 'listRevisions',
    summary: 'List the revisions',
    reply: listOf(Revision),
  },
  'GET /definition/revisions/:number': {
    access,
    id: 'getRevision',
    summary: "Get a revision's text",
    reply: z.object({ revision: int, source: string }),
  },
});
