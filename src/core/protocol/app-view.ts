import type { FieldSpec } from '../fields/field-spec.ts';
import type { SignInOptions } from './auth.ts';
import type { ColumnView, ScreenView } from './screens.ts';

/** `GET /api/app`: the definition, cut down to what the caller may use. It answers without a sign-in too. */
export interface AppView {
  name: string;
  purpose: string | null;
  locale: string;
  timezone: string;
  revision: number;
  /**
   * For what has been renamed, such as `field order.price`: its former names, the latest first. A name that something
   * else had before ends in `@` and the revision that freed it. An open form follows a rename by these.
   */
  former_names?: Record<string, string[]>;
  me: Me | null;
  /** The admin who is viewing the app as `me`, read-only. */
  viewed_by?: { name: string; until: string };
  /** True while the app has no active admin, so that nobody can manage it before using the first-admin link. */
  needs_admin: boolean;
  sign_in: SignInOptions;
  /** All roles for an admin, and the caller's own for anyone else. */
  roles: RoleView[];
  entities: EntityView[];
  /** The caller's menu, in order. */
  screens: ScreenView[];
  /** The named queries that the caller may call. */
  calls: CallView[];
  /** For an admin: whether it has timers, webhooks or mail to keep an eye on. */
  has_jobs: boolean;
}

export interface Me {
  id: string;
  name: string;
  email: string;
  roles: string[];
}

export interface RoleView {
  name: string;
  label: string;
  help: string | null;
}

export interface EntityView {
  name: string;
  label: string;
  plural: string;
  help: string | null;
  /** The field that names a record. */
  title: string | null;
  key: string;
  /** For an entity of lines, the ref that owns them. */
  owned_by: string | null;
  /** What the caller may do to at least some records. */
  can: { read: boolean; create: boolean; update: boolean; delete: boolean };
  /** The app's fields in order, then `created_at`, `created_by`, `updated_at` and `updated_by`. */
  fields: FieldView[];
  lists: ListView[];
  actions: ActionView[];
  /** Columns for a table of this entity where no screen gives any. */
  columns: ColumnView[];
  /** The record page's layout: names of fields and lists. Without a `record` screen, one section with no label. */
  sections: { label: string | null; items: string[] }[];
  /** Whether the caller reads and writes comments on the records that they may read. */
  comments: boolean;
}

export interface FieldView extends FieldSpec {
  /** True for `created_at`, `created_by`, `updated_at` and `updated_by`. */
  system: boolean;
  /** True for a formula. */
  computed: boolean;
  /** True when the server fills it on create if it is left out. `GET /api/defaults/{entity}` previews the value. */
  prefilled: boolean;
  /** What the caller may do on at least some records. */
  can: { read: boolean; create: boolean; update: boolean };
}

/** The records of `entity` whose ref `via` points at this record. */
export interface ListView {
  name: string;
  label: string;
  entity: string;
  via: string;
  /** Owned lists are lines: they are written with the record. */
  owned: boolean;
  /** False for a ref with no `inverse`: it shows as a related list, but has no name in expressions or `expand`. */
  named: boolean;
  /** For owned lists: whether the caller may give lines to a new record. */
  creatable: boolean;
}

export interface InputView extends FieldSpec {
  /** True when it has an `initial`, with which the server fills it if it is left out. */
  prefilled?: true;
}

export interface ActionView {
  name: string;
  label: string;
  help: string | null;
  /** The state field that `from` and `to` speak of. */
  state: string | null;
  from: string[] | null;
  to: string | null;
  input: InputView[];
}

export interface CallView {
  name: string;
  label: string;
  help: string | null;
  input: InputView[];
}
