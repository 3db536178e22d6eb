import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { jsonSchemaOf, traitsOf } from '../../../core/fields/field-types.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { REFUSAL_STATUS } from '../../../core/protocol/problems.ts';

export type Schema = Record<string, unknown>;

export const STRING = { type: 'string' };
export const OBJECT = { type: 'object' };
export const INTEGER = { type: 'integer' };
export const BOOLEAN = { type: 'boolean' };
export const MAYBE_STRING = { type: ['string', 'null'] };

export const named = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
export const listOf = (items: Schema): Schema => ({ type: 'array', items });
const mapOf = (values: Schema): Schema => ({ type: 'object', additionalProperties: values });

export function object(properties: Record<string, Schema>, required = Object.keys(properties)): Schema {
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

export const pageOf = (item: Schema): Schema =>
  object({ items: listOf(item), next: MAYBE_STRING, total: INTEGER }, ['items', 'next']);

function fieldSchema(field: FieldSpec, alternatives: Schema[]): Schema {
  const value = jsonSchemaOf(field);
  const anyOf = [value, ...alternatives, ...(field.required ? [] : [{ type: 'null' }])];
  return {
    title: field.label,
    ...(field.help && { description: field.help }),
    ...(anyOf.length > 1 ? { anyOf } : value),
  };
}

function givenSchema(field: FieldSpec): Schema {
  return fieldSchema(field, field.multiple ? [] : (traitsOf(field).alsoAccepts ?? []));
}

export function inputSchema(
  fields: FieldSpec[],
  required: (field: FieldSpec) => boolean,
  more: Record<string, Schema> = {},
): Schema {
  const properties = Object.fromEntries(fields.map((field) => [field.name, givenSchema(field)]));
  return object(
    { ...properties, ...more },
    fields.filter(required).map((field) => field.name),
  );
}

/** Entity names are in lower case and have no dot, so none of these names can clash with another or with the common ones. */
export function entitySchemas(entity: EntityView, app: AppView): Record<string, Schema> {
  const { name } = entity;
  const exists = (other: string | undefined): boolean =>
    app.entities.some((candidate) => candidate.name === other);
  const lists = entity.lists.filter((list) => list.named && exists(list.entity));
  const readable = entity.fields
    .filter((field) => field.can.read)
    .map((field): [string, Schema] => {
      const expanded = field.to ? [exists(field.to) ? named(field.to) : object({ id: STRING })] : [];
      return [field.name, fieldSchema(field, expanded)];
    });
  const record = {
    id: STRING,
    version: INTEGER,
    ...Object.fromEntries(readable),
    ...Object.fromEntries(lists.map((list) => [list.name, listOf(named(list.entity))])),
  };

  const lines = Object.fromEntries(
    lists.filter((list) => list.owned).map((list) => [list.name, listOf(named(`${list.entity}.Line`))]),
  );
  const creatable = entity.fields.filter((field) => field.can.create);
  const ofLine = entity.fields.filter(
    (field) => (field.can.create || field.can.update) && field.name !== entity.owned_by,
  );
  return {
    [name]: { title: entity.label, ...object(record, ['id']) },
    [`${name}.New`]: inputSchema(
      creatable,
      (field) => creatable.some((one) => one === field && one.required && !one.prefilled),
      lines,
    ),
    [`${name}.Change`]: inputSchema(
      entity.fields.filter((field) => field.can.update),
      () => false,
      lines,
    ),
    ...(entity.owned_by && { [`${name}.Line`]: inputSchema(ofLine, () => false, { id: STRING, ...lines }) }),
  };
}

const CHANGES = mapOf(object({ old: {}, new: {} }));
const KIND = { type: 'string', enum: ['create', 'update', 'delete', 'restore', 'action'] };
const TOTALS = mapOf({ type: ['string', 'number', 'null'] });
const LINE_PERMISSIONS = object({ create: BOOLEAN, update: BOOLEAN, delete: BOOLEAN });
const TOKEN = { id: STRING, name: STRING, created_at: STRING };

export const COMMON_SCHEMAS: Record<string, Schema> = {
  Problem: object(
    {
      type: STRING,
      title: STRING,
      status: INTEGER,
      code: { type: 'string', enum: Object.keys(REFUSAL_STATUS) },
      detail: STRING,
      errors: listOf(
        object({ code: STRING, field: MAYBE_STRING, message: STRING, request: INTEGER, header: STRING }, [
          'code',
          'field',
          'message',
        ]),
      ),
      request: INTEGER,
      request_id: STRING,
    },
    ['type', 'title', 'status', 'code', 'detail'],
  ),
  History: pageOf(
    object(
      {
        at: { type: 'string', format: 'date-time' },
        by: MAYBE_STRING,
        kind: KIND,
        action: STRING,
        label: STRING,
        version: INTEGER,
        changes: CHANGES,
        lines: listOf(
          object({ list: STRING, id: STRING, title: MAYBE_STRING, kind: KIND, changes: CHANGES }),
        ),
        titles: mapOf(MAYBE_STRING),
      },
      ['at', 'kind', 'action', 'version', 'changes', 'lines', 'titles'],
    ),
  ),
  Aggregate: object({
    groups: listOf(
      object(
        { key: {}, title: MAYBE_STRING, count: INTEGER, sum: TOTALS, avg: TOTALS, min: TOTALS, max: TOTALS },
        ['key', 'count'],
      ),
    ),
  }),
  Permissions: object({
    update: listOf(STRING),
    delete: BOOLEAN,
    locked: MAYBE_STRING,
    lines: mapOf(LINE_PERMISSIONS),
    actions: listOf(object({ name: STRING, blocked: MAYBE_STRING })),
    comments: BOOLEAN,
    history: BOOLEAN,
  }),
  Defaults: object({ values: mapOf({}), titles: mapOf(MAYBE_STRING), depends_on: listOf(STRING) }, [
    'values',
    'titles',
  ]),
  Batch: object({
    requests: listOf(
      object(
        {
          method: { type: 'string', enum: ['POST', 'PATCH', 'DELETE'] },
          path: STRING,
          body: mapOf({}),
          if_match: STRING,
        },
        ['method', 'path'],
      ),
    ),
  }),
  BatchReply: object({ responses: listOf(object({ status: INTEGER, body: { type: ['object', 'null'] } })) }),
  SignedIn: object({ me: object({ id: STRING, name: STRING, email: STRING, roles: listOf(STRING) }) }),
  Tokens: object({ items: listOf(object(TOKEN)) }),
  NewToken: object({ ...TOKEN, token: STRING }),
};
