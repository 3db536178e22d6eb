import type { FieldSpec } from '../../../core/fields/field-spec.ts';
import { jsonSchemaOf, traitsOf } from '../../../core/fields/field-types.ts';
import type { AppView, EntityView, InputView } from '../../../core/protocol/app-view.ts';
import type { JsonTemplate } from '../../../core/definition/model.ts';
import type { Type } from '../../../core/expression/types.ts';
import { named, type JsonSchema } from './json-schema.ts';

/* The schemas that follow from an app's definition, and so cannot be declared with a route. */

const STRING = { type: 'string' };
const TITLE = { type: ['string', 'null'] };

const listOf = (items: JsonSchema): JsonSchema => ({ type: 'array', items });

function object(properties: Record<string, JsonSchema>, required = Object.keys(properties)): JsonSchema {
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function fieldSchema(field: FieldSpec, alternatives: JsonSchema[]): JsonSchema {
  const value = jsonSchemaOf(field);
  const anyOf = [value, ...alternatives, ...(field.required ? [] : [{ type: 'null' }])];
  return {
    title: field.label,
    ...(field.help && { description: field.help }),
    ...(anyOf.length > 1 ? { anyOf } : value),
  };
}

export const isNeeded = (input: InputView): boolean =>
  input.required && input.default === undefined && !input.columns;

function tableSchema({ label, help, to, required }: InputView, columns: InputView[]): JsonSchema {
  const row = object(
    {
      id: { ...STRING, description: `The id of a record of ${to}.` },
      ...Object.fromEntries(columns.map((column) => [column.name, givenSchema(column)])),
    },
    ['id', ...columns.filter(isNeeded).map(({ name }) => name)],
  );
  const about = 'Left out, it has every row that GET /defaults offers, with the values that they start with.';
  return {
    title: label,
    description: help ? `${help} ${about}` : about,
    ...listOf(row),
    ...(required && { minItems: 1 }),
  };
}

export function givenSchema(field: FieldSpec & Pick<InputView, 'columns'>): JsonSchema {
  if (field.columns) return tableSchema(field, field.columns);
  return fieldSchema(field, field.multiple ? [] : (traitsOf(field).alsoAccepts ?? []));
}

export function inputSchema(
  fields: FieldSpec[],
  required: (field: FieldSpec) => boolean,
  more: Record<string, JsonSchema> = {},
): JsonSchema {
  const properties = Object.fromEntries(fields.map((field) => [field.name, givenSchema(field)]));
  return object(
    { ...properties, ...more },
    fields.filter(required).map((field) => field.name),
  );
}

/** Entity names are in lower case and have no dot, so none of these names can clash with another or with the common ones. */
export function entitySchemas(entity: EntityView, app: AppView): Record<string, JsonSchema> {
  const { name } = entity;
  const exists = (other: string | undefined): boolean =>
    app.entities.some((candidate) => candidate.name === other);
  const lists = entity.lists.filter((list) => list.named && exists(list.entity));
  const readable = entity.fields
    .filter((field) => field.can.read)
    .map((field): [string, JsonSchema] => {
      const expanded = field.to ? [exists(field.to) ? named(field.to) : object({ id: STRING })] : [];
      return [field.name, fieldSchema(field, field.multiple ? expanded.map(listOf) : expanded)];
    });
  const record = {
    id: STRING,
    version: { type: 'integer' },
    ...Object.fromEntries(readable),
    ...Object.fromEntries(lists.map((list) => [list.name, listOf(named(list.entity))])),
    _title: { ...TITLE, description: 'With titles=true.' },
    _titles: {
      type: 'object',
      additionalProperties: { anyOf: [TITLE, listOf(TITLE)] },
      description: 'With titles=true.',
    },
    ...(entity.fields.some(({ tree }) => tree) && {
      _path: {
        ...listOf({ type: 'object', properties: { id: STRING, title: TITLE } }),
        description: 'With titles=true, the records above this one, from the top.',
      },
      _outline: {
        type: 'object',
        properties: { depth: { type: 'integer' }, children: { type: 'integer' } },
        description: 'With outline=true.',
      },
      _colors: {
        ...listOf({ type: 'integer' }),
        description: 'With colors, the positions of those that hold.',
      },
    }),
    _skipped: {
      ...listOf({
        type: 'object',
        properties: { item: TITLE, messages: listOf(STRING), mention: { type: 'boolean' } },
      }),
      description: 'After a write, the items that its steps left out because they were refused.',
    },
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

function valueSchema(type: Type): JsonSchema {
  if (type.kind === 'list') return { type: ['array', 'null'], items: valueSchema(type.of) };
  if (type.kind === 'boolean') return { type: ['boolean', 'null'] };
  // A whole number comes as text where JSON cannot hold it, and so does any decimal.
  return {
    type: type.kind === 'number' && type.scale === 0 ? ['integer', 'string', 'null'] : ['string', 'null'],
  };
}

/** What a named query returns. */
export function jsonTemplateSchema(jsonTemplate: JsonTemplate): JsonSchema {
  const members = [...jsonTemplate].map(([name, part]): [string, JsonSchema] => {
    if (part instanceof Map) return [name, jsonTemplateSchema(part)];
    return [name, 'loops' in part ? listOf(jsonTemplateSchema(part.jsonTemplate)) : valueSchema(part.type)];
  });
  return object(Object.fromEntries(members));
}
