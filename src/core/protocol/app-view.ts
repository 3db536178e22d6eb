import { z } from 'zod';
import { boolean, int, maybeString, string, strings } from './common.ts';
import { FieldSpec } from './fields.ts';
import { defineRoutes } from './route.ts';
import { ColumnView, ScreenView } from './screens.ts';

export const Me = z.object({ id: string, name: string, email: string, roles: strings });
export type Me = z.infer<typeof Me>;

const Labelled = z.object({ name: string, label: string, help: maybeString });

const FieldView = FieldSpec.extend({
  /** True for `created_at`, `created_by`, `updated_at` and `updated_by`. */
  system: boolean,
  /** True for a formula. */
  computed: boolean,
  /** True for a decimal whose column is not worth adding up, such as a unit price. */
  no_sum: boolean.optional(),
  /** The fields that lead to a decimal's currency or unit, if the caller may read them all. */
  measure_path: z.array(string).optional(),
  /** True when the server fills it on create if it is left out. `GET /api/defaults/{entity}` previews the value. */
  prefilled: boolean,
  /** What the caller may do on at least some records. */
  can: z.object({ read: boolean, create: boolean, update: boolean }),
});
export type FieldView = z.infer<typeof FieldView>;

/** Names of the listed entity's fields. Those that the caller may not read are null. */
const ConversationView = z.object({
  text: string,
  author: maybeString,
  at: maybeString,
  /** The actions that the caller may reply with, and the input that takes the text. Null where a reply creates a record. */
  replies: z.array(z.object({ action: string, input: string })).nullable(),
});
export type ConversationView = z.infer<typeof ConversationView>;

/** The records of `entity` whose ref `via` points at this record. */
const ListView = z.object({
  name: string,
  label: string,
  entity: string,
  via: string,
  /** Owned lists are lines: they are written with the record. */
  owned: boolean,
  /** False for a ref with no `inverse`: it shows as a related list, but has no name in expressions or `expand`. */
  named: boolean,
  /** For owned lists: whether the caller may give lines to a new record. */
  creatable: boolean,
  conversation: ConversationView.optional(),
});
export type ListView = z.infer<typeof ListView>;

const SingleInputView = FieldSpec.extend({
  /** True when it has an `initial`, with which the server fills it if it is left out. */
  prefilled: z.literal(true).optional(),
  /** True when it has a `show_when`, which `GET /api/hidden/{entity}` judges. */
  conditional: z.literal(true).optional(),
});

const InputView = SingleInputView.extend({
  /** Set for a table, whose value is a list of rows: the `id` of a record of `to`, and a value for each of these. */
  columns: z.array(SingleInputView).optional(),
});
export type InputView = z.infer<typeof InputView>;

const ActionView = Labelled.extend({
  /** The state field that `from` and `to` speak of. */
  state: maybeString,
  from: strings.nullable(),
  to: maybeString,
  input: z.array(InputView),
});
export type ActionView = z.infer<typeof ActionView>;

const CallView = Labelled.extend({ input: z.array(InputView) });
export type CallView = z.infer<typeof CallView>;

const EntityView = Labelled.extend({
  plural: string,
  /** The field that names a record. */
  title: maybeString,
  key: string,
  /** The key and the other unique texts, such as a barcode, by which a scanner finds a record. */
  codes: strings,
  /** The fields that best tell records apart where their titles do not, the most telling first. */
  details: strings,
  /** For an entity of lines, the ref that owns them. */
  owned_by: maybeString,
  /** What the caller may do to at least some records. */
  can: z.object({ read: boolean, create: boolean, update: boolean, delete: boolean }),
  /** The app's fields in order, then `created_at`, `created_by`, `updated_at` and `updated_by`. */
  fields: z.array(FieldView),
  lists: z.array(ListView),
  actions: z.array(ActionView),
  /** Columns for a table of this entity where no screen gives any. */
  columns: z.array(ColumnView),
  /** The record page's layout: names of fields and lists, and paths. Without a `record` screen, one section with no label. */
  sections: z.array(z.object({ label: maybeString, items: strings })),
  /** Set where a field or a section has a `show_when`: the entered values that `GET /api/hidden/{entity}` needs. */
  shown_by: strings.optional(),
  /** Whether the caller reads and writes comments on the records that they may read. */
  comments: boolean,
});
export type EntityView = z.infer<typeof EntityView>;

/** The definition, cut down to what the caller may use. */
const AppView = z.object({
  name: string,
  purpose: maybeString,
  locale: string,
  timezone: string,
  revision: int,
  /**
   * For what has been renamed, such as `field order.price`: its former names, the latest first. A name that something
   * else had before ends in `@` and the revision that freed it. An open form follows a rename by these.
   */
  former_names: z.record(string, strings).optional(),
  me: Me.nullable(),
  /** The admin who is viewing the app as `me`, read-only. */
  viewed_by: z.object({ name: string, until: string, draft: boolean.optional() }).optional(),
  /** The language of the product's own messages in replies to this caller. */
  language: string,
  /** True while the app has no active admin, so that nobody can manage it before using the first-admin link. */
  needs_admin: boolean,
  sign_in: z.object({
    /** The name of the OpenID Connect provider. */
    provider: maybeString,
    /** Whether invitations and reset links can be mailed. */
    mails_links: boolean,
  }),
  /** All roles for an admin, and the caller's own for anyone else. */
  roles: z.array(Labelled),
  entities: z.array(EntityView),
  /** The caller's menu, in order. */
  screens: z.array(ScreenView),
  /** The named queries that the caller may call. */
  calls: z.array(CallView),
  /** For an admin: whether it has timers, webhooks or mail to keep an eye on. */
  has_jobs: boolean,
});
export type AppView = z.infer<typeof AppView>;

export const appRoutes = defineRoutes('General', {
  'GET /app': {
    access: 'anyone',
    id: 'describe',
    summary: 'Get the definition, as the caller meets it',
    reply: AppView,
  },
  'GET /openapi.json': {
    access: 'anyone',
    id: 'openApi',
    summary: 'Get this document',
    listed: () => false,
    reply: z.looseObject({ openapi: string }),
  },
});
