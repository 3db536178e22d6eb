/** A field's value in JSON. Decimals, dates, times and ids are strings; a multiple choice is a list. */
export type FieldValue = string | number | boolean | string[] | null;

/** A file as replies give it. `POST /api/files?name=` makes one of its body, and `GET /api/files/{id}` gives the bytes. */
export type FileJson = { id: string; name: string; size: number; type: string };

/**
 * A record: a flat object of the fields that the caller may read. An expanded ref is the target's record (`{id}`
 * alone when that is not readable), and an expanded list is a list of records.
 *
 * With `titles=true`, every record in the reply also has `_title` and, for its refs, `_titles`.
 */
export interface RecordJson {
  id: string;
  _title?: string | null;
  /** The title of each ref's target by the ref's name; null when it is empty or not readable. */
  _titles?: Titles;
  [field: string]: FieldValue | RecordJson | RecordJson[] | Titles | undefined;
}

export type Titles = Record<string, string | null>;

/** `GET /api/records/{entity}` */
export interface RecordPage {
  items: RecordJson[];
  next: string | null;
  total?: number;
}

/** `GET /api/aggregate/{entity}`. Without `group` there is one group, whose key is null. */
export interface Aggregate {
  groups: AggregateGroup[];
}

export interface AggregateGroup {
  key: FieldValue | FieldValue[];
  /** The target's title, where the key is a ref. */
  title?: string | null;
  count: number;
  sum?: Record<string, FieldValue>;
  avg?: Record<string, FieldValue>;
  min?: Record<string, FieldValue>;
  max?: Record<string, FieldValue>;
}

/** `GET /api/records/{entity}/{id}/permissions`: what the caller can do to this record now. */
export interface RecordPermissions {
  /** Fields that the caller may change, with locks taken into account. */
  update: string[];
  delete: boolean;
  /** The message of a lock that holds now and stops something that the caller could otherwise do. */
  locked: string | null;
  /** For each owned list. */
  lines: Record<string, LinePermissions>;
  /** Actions that the caller has a grant for and that start from this state. `blocked` is the guard's message. */
  actions: { name: string; blocked: string | null }[];
  /** Whether the caller may read and write its comments. */
  comments: boolean;
  /** Whether they may read its history. */
  history: boolean;
}

export interface LinePermissions {
  create: boolean;
  update: boolean;
  delete: boolean;
}

export type ChangeKind = 'create' | 'update' | 'delete' | 'restore' | 'action';

/** `retyped` marks values from before the field changed its type, which can be shown only as text. */
export type FieldChanges = Record<string, { old: FieldValue; new: FieldValue; retyped?: true }>;

/** `GET /api/records/{entity}/{id}/history`, newest first. */
export interface HistoryPage {
  items: HistoryEntry[];
  next: string | null;
}

export interface HistoryEntry {
  at: string;
  /** The acting user's id: null for the command line and the public, absent when the caller may not know. */
  by?: string | null;
  kind: ChangeKind;
  /** The action's name, or else the same as `kind`. */
  action: string;
  /** The action's label. */
  label?: string;
  /** Set where a trigger or a timer ran the action. */
  automatic?: true;
  version: number;
  changes: FieldChanges;
  lines: LineChange[];
  /** Titles by id for `by` and for the refs in `changes` and `lines`, as far as the caller may read them. */
  titles: Titles;
}

export interface LineChange {
  list: string;
  id: string;
  title: string | null;
  kind: ChangeKind;
  changes: FieldChanges;
}

export const IDEMPOTENCY_HEADER = 'Idempotency-Key';

/** A random name that a guest makes up. It keeps their idempotency keys apart from other guests', at any address. */
export const GUEST_HEADER = 'Ninefold-Guest';

/** `POST /api/batch` */
export interface BatchReply {
  responses: { status: number; body: RecordJson | null }[];
}

/** `GET /api/defaults/{entity}`: what a new record starts with, and the titles of its refs by field. */
export interface RecordDefaults {
  values: Record<string, FieldValue>;
  titles: Titles;
  /** The fields whose values, given in `with`, may fill others. Those of a line's parent are paths: `order.customer`. */
  depends_on?: string[];
}
