import { z } from 'zod';
import { boolean, int, maybeString, string, strings } from './common.ts';
import { FINDING_KINDS } from './constants.ts';
import { FieldValue } from './records.ts';

const Change = z.object({
  /** An addition changes the meaning of nothing that existed before. */
  kind: z.enum(['addition', 'rename', 'conversion', 'removal', 'edit']),
  /** The whole change, in sentences. */
  description: string,
  /** What it is listed under, such as a table's label. This and the next three are missing from some old revisions. */
  group: string.optional(),
  /** The first sentence of `description`. */
  summary: string.optional(),
  /** The sentences that held before the change, and those that hold after it. */
  before: strings.optional(),
  now: strings.optional(),
  /** Set on an edit that changes nothing but an order. */
  reorders: z.literal(true).optional(),
});
export type Change = z.infer<typeof Change>;

const Sample = z.object({ entity: string, id: string, title: maybeString, value: FieldValue.optional() });
export type Sample = z.infer<typeof Sample>;

/** What the change means for the stored records. */
const Finding = z
  .object({
    kind: z.enum(Object.keys(FINDING_KINDS) as (keyof typeof FINDING_KINDS)[]),
    effect: z.enum(['blocks', 'loses', 'informs']),
    /** `entity` or `entity.field`, by the new names unless it is dropped. */
    subject: string,
    /** A whole statement, with the count. */
    message: string,
    /** What to write in app.yaml about it, for those who edit the file. */
    advice: string.optional(),
    /** How many records. For values that includes the trash, and for rules it does not. */
    count: int,
    samples: z.array(Sample),
    /** The first of the present values that cause it, spelt as the keys of a `map` that would mend it. */
    values: z.array(z.object({ value: string, count: int })).optional(),
    /** Where the rule stands that it is about, such as `rules.claim.0`, or the field if that says `unique`. */
    rule: string.optional(),
    /** Set where that rule is about edits, so that no record can break it as it stands. */
    from_now_on: z.literal(true).optional(),
  })
  .meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

/** What the people with one set of roles gain or lose. Admins are left out: they may do everything. */
const AccessChange = z
  .object({
    /** Empty for the public. */
    roles: strings,
    entity: string,
    /** `read`, `create`, `update`, `delete`, or an action. */
    permission: string,
    /** Null for all that the permission covers. */
    fields: strings.nullable(),
    /** With `read`, set where the change concerns only the records' comments or their history. */
    part: z.enum(['comments', 'history']).optional(),
    direction: z.enum(['gains', 'loses']),
    /** Those for whom it makes a difference to existing records. `name` is null for someone who is not signed in. */
    people: z.array(z.object({ name: maybeString, records: int })),
    /** How many more people have these roles, for whom there was no time to count. */
    uncounted: int,
    samples: z.array(Sample),
    message: string,
    /** These three are the parts of `message`. `summary` also names the other permissions that change for the same records. */
    who: string,
    summary: string,
    affected: string,
  })
  .meta({ id: 'AccessChange' });
export type AccessChange = z.infer<typeof AccessChange>;

/** `ninefold plan --json` prints this too. */
export const Plan = z.object({
  /** The applied revision that the plan starts from. */
  revision: int,
  verdict: z.enum(['unchanged', 'ready', 'loses_data', 'blocked']),
  changes: z.array(Change),
  findings: z.array(Finding),
  access: z.array(AccessChange),
  /** The warnings of `check` that the change brings. */
  warnings: z.array(z.object({ code: string, message: string })),
  /** Whether it only adds, touches no record and opens nothing new. `apply` leaves this false. */
  only_adds: boolean,
});
export type Plan = z.infer<typeof Plan>;

/** What `ninefold apply --json` prints. */
export const Applied = Plan.extend({
  applied: boolean,
  /** The file that holds the records as they were just before. */
  backup: maybeString,
});
export type Applied = z.infer<typeof Applied>;

export const Revision = z.object({
  revision: int,
  applied_at: string,
  /** An admin's e-mail address, or null for a command. */
  applied_by: maybeString,
  changes: z.array(Change),
});
export type Revision = z.infer<typeof Revision>;
