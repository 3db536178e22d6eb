import type { FieldValue } from './records.ts';

export interface Change {
  /** An addition leaves the meaning of all that was there alone. */
  kind: 'addition' | 'rename' | 'conversion' | 'removal' | 'edit';
  description: string;
}

export interface Sample {
  entity: string;
  id: string;
  title: string | null;
  value?: FieldValue;
}

export const FINDING_KINDS = {
  /** The change cannot be applied while any of these is found. */
  fault: 'blocks',
  stranded: 'blocks',
  required: 'blocks',
  misfit: 'blocks',
  broken_invariant: 'blocks',
  /** These need `--allow-data-loss`. */
  dropped: 'loses',
  not_converted: 'loses',
  rounded: 'loses',
  /** These are only told. */
  converted: 'informs',
  mapped: 'informs',
  filled: 'informs',
  broken_check: 'informs',
  locked: 'informs',
  advice: 'informs',
} as const;

/** What the change means for the stored records. */
export interface Finding {
  kind: keyof typeof FINDING_KINDS;
  effect: 'blocks' | 'loses' | 'informs';
  /** `entity` or `entity.field`, by the new names unless it is dropped. */
  subject: string;
  /** A whole statement, with the count and what to do about it. */
  message: string;
  /** How many records. For values that includes the trash, and for rules it does not. */
  count: number;
  samples: Sample[];
}

/** What the people with one set of roles gain or lose. Admins are left out: they may do everything. */
export interface AccessChange {
  /** Empty for the public. */
  roles: string[];
  entity: string;
  /** `read`, `create`, `update`, `delete`, or an action. */
  permission: string;
  /** Null for all that the permission covers. */
  fields: string[] | null;
  /** With `read`, set where the change concerns only the records' comments or their history. */
  part?: 'comments' | 'history';
  direction: 'gains' | 'loses';
  /** Those for whom it makes a difference to existing records. `name` is null for someone who is not signed in. */
  people: { name: string | null; records: number }[];
  /** How many more people have these roles, for whom there was no time to count. */
  uncounted: number;
  samples: Sample[];
  message: string;
}

/** What `ninefold plan --json` prints. */
export interface Plan {
  /** The applied revision, which it is a plan from. */
  revision: number;
  verdict: 'unchanged' | 'ready' | 'loses_data' | 'blocked';
  changes: Change[];
  findings: Finding[];
  access: AccessChange[];
}

/** What `ninefold apply --json` prints. */
export interface Applied extends Plan {
  applied: boolean;
  /** The file that holds the records as they were just before. */
  backup: string | null;
}

export interface Revision {
  revision: number;
  applied_at: string;
  /** An admin's e-mail address, or null for a command. */
  applied_by: string | null;
  changes: Change[];
}
