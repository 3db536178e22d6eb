import { z } from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../limits.ts';
import { boolean, int, listOf, maybeString, param, string } from './common.ts';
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

/** An admin's changes to app.yaml that are not applied yet. */
const KeptDraft = z.strictObject({
  text: string,
  /** The file as it was when the draft began. */
  base: z.strictObject({ source: string, digest: string.max(100) }),
});
export type KeptDraft = z.infer<typeof KeptDraft>;

export const ApplyRequest = z.strictObject({
  source: string,
  /** The digest of the file from which the edit began. */
  digest: string,
  /** The plan that was shown, of which only these parts count. */
  approved: z.object({
    revision: int,
    findings: z.array(z.looseObject({ kind: string, subject: string, count: z.number() })),
  }),
  allow_data_loss: boolean.optional(),
});
export type ApplyRequest = z.infer<typeof ApplyRequest>;

export const AppliedEdit = Applied.extend({
  /** A copy of what app.yaml held, if that had never been applied. */
  kept: maybeString,
  /** Why app.yaml could not be written, although the change is applied. */
  unwritten: maybeString,
});
export type AppliedEdit = z.infer<typeof AppliedEdit>;

const PreviewRequest = z.strictObject({
  source: string,
  entity: string,
  /** A condition over the record and `me`, whose records are counted. */
  where: string.optional(),
  /** Whether `where` is read as a grant's, in which two empty values are not equal. */
  is_grant: boolean.optional(),
  /** The id of the user who is `me`. Default: the caller. */
  me: string.optional(),
  /** In place of `where`, a position among the entity's rules: counts the records that break it, or that it locks. */
  rule: z.int().min(0).optional(),
  /** Expressions to work out for the first of the counted records. */
  values: z.array(string).max(10).optional(),
  /** How many records to give. Default: 3, which is also the most for a rule. */
  limit: z.int().min(1).max(20).optional(),
});
export type PreviewRequest = z.infer<typeof PreviewRequest>;

const Preview = z.object({
  total: int,
  /** Null where it cannot be told: for a rule about an edit, or where each record would be compared with too many. */
  count: int.nullable(),
  /** `values` are written as the app's pages show them. */
  records: z.array(z.object({ id: string, title: maybeString, values: z.array(string) })),
});
export type Preview = z.infer<typeof Preview>;

const Problem = z.object({ code: string, message: string, line: int, column: int });

const Checked = z.object({
  faults: z.array(Problem),
  /** All that `ninefold check` gives. The plan has those that are new. */
  warnings: z.array(Problem),
  /** Null where there are faults. */
  plan: Plan.nullable(),
});
export type Checked = z.infer<typeof Checked>;

const access = { admin: 'see and change the definition' };

export const definitionRoutes = defineRoutes('Definition', {
  'GET /definition': { access, id: 'getDefinition', summary: 'Get app.yaml', reply: DefinitionFile },
  'GET /definition/draft': {
    access,
    id: 'getDraft',
    summary: 'Get your draft',
    reply: z.object({ draft: KeptDraft.nullable() }),
  },
  'PUT /definition/draft': { access, id: 'keepDraft', summary: 'Keep your draft', body: KeptDraft },
  'DELETE /definition/draft': { access, id: 'discardDraft', summary: 'Discard your draft' },
  'POST /definition/check': {
    access,
    id: 'checkDefinition',
    summary: "Get a draft's faults, warnings and plan",
    body: ApplyRequest.pick({ source: true }),
    reply: Checked,
  },
  'POST /definition/plan': {
    access,
    id: 'planDefinition',
    summary: 'Ask what a change would do',
    body: ApplyRequest.pick({ source: true }),
    reply: Plan,
  },
  'POST /definition/preview': {
    access,
    id: 'previewDefinition',
    summary: 'Count records and work out values under a draft',
    body: PreviewRequest,
    reply: Preview,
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
    query: z.object({
      reworded: param.flag.describe(
        "Gives the changes in your language and today's words, and not as they were stored.",
      ),
    }),
    reply: listOf(Revision),
  },
  'GET /definition/revisions/:number': {
    access,
    id: 'getRevision',
    summary: "Get a revision's text",
    reply: z.object({ revision: int, source: string }),
  },
});
