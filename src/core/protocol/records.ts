import { z } from 'zod';
import { inSentence } from '../definition/names.ts';
import {
  boolean,
  int,
  JsonObject,
  maybeString,
  pageOf,
  PageQuery,
  param,
  string,
  strings,
} from './common.ts';
import { FileJson } from './files.ts';
import { defineRoutes } from './route.ts';

/** A field's value in JSON. Decimals, dates, times and ids are strings; a `multiple` field is a list. */
export const FieldValue = z.union([string, z.number(), boolean, strings, z.null()]);
export type FieldValue = z.infer<typeof FieldValue>;

export const FieldValues = z.record(string, FieldValue);

const Titles = z.record(string, maybeString);
export type Titles = z.infer<typeof Titles>;

/** By a ref's name, its target's title. A `multiple` ref has a list of them, in the order of its ids. */
const RefTitles = z.record(string, z.union([maybeString, z.array(maybeString)]));
export type RefTitles = z.infer<typeof RefTitles>;

/** An item that a step left out. `item` is null where the caller may not know which it was. With `mention`, it is a mention that reached nobody. */
const Skipped = z.object({ item: maybeString, messages: strings, mention: z.literal(true).optional() });
export type Skipped = z.infer<typeof Skipped>;

/** Where a record stands in an outline. `children` counts those of the list that are directly below it. */
const OutlinePlace = z.object({ depth: int, children: int });
export type OutlinePlace = z.infer<typeof OutlinePlace>;

const Ancestor = z.object({ id: string, title: maybeString });
type Ancestor = z.infer<typeof Ancestor>;

/**
 * A record: a flat object of the fields that the caller may read. An expanded ref is the target's record (`{id}`
 * alone when that is not readable), and an expanded list is a list of records. The type is written out because it
 * cannot be inferred from a schema that holds itself.
 */
export interface RecordJson {
  id: string;
  /** With `titles=true`, every record in the reply has this and, for its refs, `_titles`. */
  _title?: string | null;
  /** The title of each ref's target by the ref's name; null when it is empty or not readable. */
  _titles?: RefTitles;
  /** With `titles=true`, for a record of a tree: those above it that the caller may read, from the top. */
  _path?: Ancestor[];
  /** With `outline=true`. */
  _outline?: OutlinePlace;
  /** With `colors`. */
  _colors?: number[];
  /** In the reply to a write, what its steps left out, if anything. */
  _skipped?: Skipped[];
  [field: string]:
    | FieldValue
    | RecordJson
    | RecordJson[]
    | RefTitles
    | Ancestor[]
    | OutlinePlace
    | number[]
    | Skipped[]
    | undefined;
}

export const RecordJson: z.ZodType<RecordJson> = z
  .object({
    id: string,
    _title: maybeString.optional(),
    _titles: RefTitles.optional(),
    _path: z.array(Ancestor).optional(),
    _outline: OutlinePlace.optional(),
    _colors: z.array(int).optional(),
    _skipped: z.array(Skipped).optional(),
  })
  .catchall(z.lazy(() => z.union([FieldValue, RecordJson, z.array(RecordJson)])))
  .meta({ id: 'AnyRecord' });

/* The write path validates the members of these. OpenAPI has each entity's own schemas in their place. */
const NewRecord = JsonObject.meta({ id: 'AnyRecord.New' });
const RecordChange = JsonObject.meta({ id: 'AnyRecord.Change' });

const RecordPage = pageOf(RecordJson).extend({ total: int.optional() });
export type RecordPage = z.infer<typeof RecordPage>;

const AggregateGroup = z.object({
  key: z.union([FieldValue, z.array(FieldValue)]),
  /** The target's title, where the key is a ref. */
  title: maybeString.optional(),
  count: int,
  /** For totals of a field that takes its currency or unit from another. Where that is not the same throughout, the total is null. */
  units: Titles.optional(),
  sum: FieldValues.optional(),
  avg: FieldValues.optional(),
  min: FieldValues.optional(),
  max: FieldValues.optional(),
});
export type AggregateGroup = z.infer<typeof AggregateGroup>;

/** Without `group` there is one group, whose key is null. */
const Aggregate = z.object({ groups: z.array(AggregateGroup) }).meta({ id: 'Aggregate' });
export type Aggregate = z.infer<typeof Aggregate>;

const LinePermissions = z.object({ create: boolean, update: boolean, delete: boolean });
export type LinePermissions = z.infer<typeof LinePermissions>;

/** What the caller can do to a record now. */
const RecordPermissions = z
  .object({
    /** Fields that the caller may change, with locks taken into account. */
    update: strings,
    delete: boolean,
    /** The message of a lock that holds now and stops something that the caller could otherwise do. */
    locked: maybeString,
    /** For each owned list. */
    lines: z.record(string, LinePermissions),
    /** Actions that the caller has a grant for, that start from this state and whose `show_when` holds. `blocked` is the guard's message. */
    actions: z.array(z.object({ name: string, blocked: maybeString })),
    /** Whether the caller may read and write its comments. */
    comments: boolean,
    /** Whether they may read its history. */
    history: boolean,
  })
  .meta({ id: 'Permissions' });
export type RecordPermissions = z.infer<typeof RecordPermissions>;

const ChangeKind = z.enum(['create', 'update', 'delete', 'restore', 'action']);
export type ChangeKind = z.infer<typeof ChangeKind>;

const PastValue = z.union([FieldValue, FileJson, z.array(FileJson)]);
export type PastValue = z.infer<typeof PastValue>;

/** `retyped` marks values from before the field changed its type, which can be shown only as text. */
const FieldChanges = z.record(
  string,
  z.object({ old: PastValue, new: PastValue, retyped: z.literal(true).optional() }),
);
export type FieldChanges = z.infer<typeof FieldChanges>;

const LineChange = z.object({
  list: string,
  id: string,
  title: maybeString,
  kind: ChangeKind,
  changes: FieldChanges,
});
export type LineChange = z.infer<typeof LineChange>;

const HistoryEntry = z.object({
  at: z.iso.datetime(),
  /** The acting user's id: null for the command line and the public, absent when the caller may not know. */
  by: maybeString.optional(),
  kind: ChangeKind,
  /** The action's name, or else the same as `kind`. */
  action: string,
  /** The action's label. */
  label: string.optional(),
  /** Set where a trigger or a timer ran the action. */
  automatic: z.literal(true).optional(),
  version: int,
  changes: FieldChanges,
  lines: z.array(LineChange),
  /** Titles by id for `by` and for the refs in `changes` and `lines`, as far as the caller may read them. */
  titles: Titles,
});
export type HistoryEntry = z.infer<typeof HistoryEntry>;

/** Newest first. */
const HistoryPage = pageOf(HistoryEntry).meta({ id: 'History' });
export type HistoryPage = z.infer<typeof HistoryPage>;

const DefaultValues = z.object({ values: FieldValues, titles: RefTitles });

/** A row of a table of inputs. `record` has its title, and the fields that tell it from the others. */
const DefaultRow = DefaultValues.extend({ record: RecordJson });
export type DefaultRow = z.infer<typeof DefaultRow>;

/** What a new record starts with, and the titles of its refs by field. */
const RecordDefaults = z
  .object({
    ...DefaultValues.shape,
    /** With `action` and `record`: the rows of each input that is a table, and what their cells start with. */
    tables: z.record(string, z.array(DefaultRow)).optional(),
    /** The fields whose values, given in `with`, may fill others. Those of a line's parent are paths: `order.customer`. */
    depends_on: strings.optional(),
  })
  .meta({ id: 'Defaults' });
export type RecordDefaults = z.infer<typeof RecordDefaults>;

/** What `show_when` hides: fields or inputs by name, and sections by their heading. */
const Hidden = z.object({ fields: strings, sections: strings }).meta({ id: 'Hidden' });
export type Hidden = z.infer<typeof Hidden>;

const Batch = z
  .strictObject({
    requests: z.array(
      z.strictObject({
        method: string.toUpperCase().meta({ enum: ['POST', 'PATCH', 'DELETE'] }),
        path: string,
        body: JsonObject.meta({ additionalProperties: {} }).nullish(),
        if_match: string.optional(),
      }),
    ),
  })
  .meta({ id: 'Batch' });

const BatchReply = z
  .object({ responses: z.array(z.object({ status: int, body: RecordJson.nullable() })) })
  .meta({ id: 'BatchReply' });
export type BatchReply = z.infer<typeof BatchReply>;

export const CriteriaQuery = z.strictObject({
  filter: param.text.describe("An expression, such as status == 'open' && total > 100."),
  search: param.text.describe('Words that must all occur in the record, in any letter case.'),
  screen: param.text.describe('The name of a screen whose where applies too.'),
});

export const ShapeQuery = z.strictObject({
  fields: param.names.describe('Only these fields. A path such as owner.name expands its refs.'),
  expand: param.names.describe('Refs and lists to give as records.'),
  titles: param.flag.describe('Adds _title, and _titles for the refs, to every record.'),
});

export const ListQuery = CriteriaQuery.extend({
  ...ShapeQuery.shape,
  ...PageQuery.shape,
  sort: param.names.describe('Fields or paths, with - before those that descend. Default: oldest first.'),
  offset: param.count.describe('How many records to skip.'),
  count: param.flag.describe('Adds total.'),
  outline: param.flag.describe('For a tree: each record is followed by those below it, and has _outline.'),
  folded: param.names.describe('With outline, the ids of records below which nothing is listed.'),
  colors: param.text.describe("A screen's name. Adds _colors, the positions of its colours that hold."),
  for: param.text.describe(
    'Only what this ref may be set to: entity.field, entity.action.input, or entity.action.table.column.',
  ),
  record: param.text.describe('With for, the id of the record that has the ref.'),
  with: param.text.describe("With for, that record's unsaved values as a JSON object."),
});

export const AggregateQuery = CriteriaQuery.extend({
  group: param.texts.describe('A field or an expression to group by. Given several times, key is a list.'),
  sum: param.names.describe('Fields to add up.'),
  avg: param.names.describe('Fields to average.'),
  min: param.names.describe('Fields to find the least of.'),
  max: param.names.describe('Fields to find the greatest of.'),
});

export const WriteQuery = ShapeQuery.extend({
  dry_run: param.flag.describe('Answers as the write would, and changes nothing.'),
  confirm: param.flag.describe('Accepts warnings.'),
});

/** The query in the `path` of one of a batch's requests. */
export const BatchedQuery = WriteQuery.omit({ dry_run: true });

const write = { access: 'grants', query: WriteQuery, body: JsonObject, idempotent: true } as const;

export const recordRoutes = defineRoutes('Records', {
  'GET /records/:entity': {
    access: 'grants',
    id: 'list',
    summary: ({ plural }) => `List ${inSentence(plural)}`,
    perEntity: ({ can }) => can.read,
    query: ListQuery,
    reply: RecordPage,
  },
  'GET /records/:entity/:id': {
    access: 'grants',
    id: 'get',
    summary: ({ label }) => `Get one ${inSentence(label)}`,
    perEntity: ({ can }) => can.read,
    query: ShapeQuery,
    reply: RecordJson,
  },
  'GET /records/:entity/:id/history': {
    access: 'grants',
    id: 'history',
    summary: 'Get its history',
    perEntity: ({ can }) => can.read,
    query: PageQuery,
    reply: HistoryPage,
  },
  'GET /records/:entity/:id/permissions': {
    access: 'grants',
    id: 'permissions',
    summary: 'Ask what can be done to it',
    perEntity: ({ can }) => can.read,
    query: z.strictObject({}),
    reply: RecordPermissions,
  },
  'GET /actions/:entity': {
    access: 'grants',
    id: 'possibleActions',
    summary: 'Ask which actions can run on any of some records',
    perEntity: ({ can, actions }) => can.read && actions.length > 0,
    query: z.strictObject({
      ids: param.names.describe('The ids of the records, as many as fit a page.'),
      each: param.flag.describe(
        'Adds each: by id, the actions of every one that you may read, as its permissions have them.',
      ),
    }),
    reply: z.object({ actions: strings, each: z.record(string, RecordPermissions.shape.actions).optional() }),
  },
  'GET /aggregate/:entity': {
    access: 'grants',
    id: 'aggregate',
    summary: ({ plural }) => `Count and total ${inSentence(plural)}`,
    perEntity: ({ can }) => can.read,
    query: AggregateQuery,
    reply: Aggregate,
  },
  'GET /defaults/:entity': {
    access: 'grants',
    id: 'defaults',
    summary: 'Ask what a new one starts with',
    perEntity: ({ can, actions }) =>
      can.create || actions.some(({ input }) => input.some(({ columns }) => columns)),
    query: z.strictObject({
      with: param.text.describe("The new record's unsaved values as a JSON object."),
      action: param.text.describe("Asks about this action's inputs instead."),
      record: param.text.describe('With action, the id of the record to run it on.'),
    }),
    reply: RecordDefaults,
  },
  'GET /hidden/:entity': {
    access: 'grants',
    id: 'hidden',
    summary: 'Ask what a form or a page leaves out',
    perEntity: ({ shown_by, actions }) =>
      shown_by !== undefined || actions.some(({ input }) => input.some(({ conditional }) => conditional)),
    query: z.strictObject({
      record: param.text.describe('The id of the record. Default: a new one.'),
      action: param.text.describe("Asks about this action's inputs instead."),
      with: param.text.describe('Unsaved values as a JSON object. Those of what is hidden do not count.'),
      keep: param.names.describe('Fields and lists whose unsaved values count even while they are hidden.'),
      sections: param.flag.describe("Judges the sections of the record's page too."),
    }),
    reply: Hidden,
  },
  'POST /records/:entity': {
    ...write,
    id: 'create',
    summary: ({ label }) => `Create one ${inSentence(label)}`,
    perEntity: ({ can }) => can.create,
    body: NewRecord,
    status: 201,
    reply: RecordJson,
  },
  'PATCH /records/:entity/:id': {
    ...write,
    id: 'update',
    summary: ({ label }) => `Change one ${inSentence(label)}`,
    perEntity: ({ can }) => can.update,
    conditional: true,
    body: RecordChange,
    reply: RecordJson,
  },
  'DELETE /records/:entity/:id': {
    ...write,
    id: 'delete',
    summary: 'Move it to the trash',
    perEntity: ({ can }) => can.delete,
    conditional: true,
  },
  'POST /records/:entity/:id/restore': {
    ...write,
    id: 'restore',
    summary: 'Bring it back from the trash',
    perEntity: ({ can }) => can.delete,
    reply: RecordJson,
  },
  'POST /records/:entity/:id/actions/:action': {
    ...write,
    id: 'actions',
    summary: 'Run an action',
    perEntity: ({ actions }) => actions.length > 0,
    conditional: true,
    reply: RecordJson,
  },
});

export const batchRoutes = defineRoutes('General', {
  'POST /batch': {
    ...write,
    id: 'batch',
    summary: 'Make several writes, all or none',
    body: Batch,
    reply: BatchReply,
  },
});
