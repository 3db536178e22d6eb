import { stringify } from 'yaml';

export interface Field {
  /** Stays the same through renames, so that the test knows which values belong where. */
  key: number;
  name: string;
  spec: Record<string, unknown>;
}

export interface Model {
  entity: string;
  was?: string;
  fields: Field[];
  /** The reader's grant shows the records whose `rank` is below this. */
  below: number;
}

export type Pick = <T>(options: readonly T[]) => T;

const TYPES = [
  { type: 'text' },
  { type: 'integer' },
  { type: 'decimal', scale: 2 },
  { type: 'decimal', scale: 1 },
  { type: 'boolean' },
  { type: 'date' },
  { type: 'datetime' },
  { type: 'choice', values: ['1', 'x', 'y'] },
  { type: 'choice', values: ['1', 'x', 'y'], multiple: true },
];

const VALUES: Record<string, unknown[]> = {
  text: ['1', '0', '2.25', 'x', 'y', 'other', '2026-03-01', '007'],
  integer: [0, 1, 7, -3],
  decimal: ['1', '2.5', '-0.1'],
  boolean: [true, false],
  date: ['2026-03-01', '2025-10-26'],
  datetime: ['2026-02-28T23:00:00Z', '2026-03-01T09:30:00Z'],
};

let keys = 0;

export function newField(pick: Pick): Field {
  return { key: ++keys, name: `f${keys}`, spec: { ...pick(TYPES) } };
}

export function valueFor({ spec }: Field, pick: Pick): unknown {
  const options = (spec.values as string[] | undefined) ?? VALUES[spec.type as string]!;
  const value = spec.multiple
    ? options.filter(() => pick([true, false]))
    : spec.scale === 2
      ? pick([...options, '3.25'])
      : pick(options);
  return pick([value, value, value, null]);
}

export function sourceOf({ entity, was, fields, below }: Model): string {
  return stringify(
    {
      format: 1,
      app: { name: 'Test', timezone: 'Europe/Berlin' },
      entities: {
        [entity]: {
          was,
          fields: { rank: 'integer', ...Object.fromEntries(fields.map(({ name, spec }) => [name, spec])) },
        },
      },
      roles: { reader: { grants: [{ entity, can: ['read'], where: `rank < ${below}` }] } },
    },
    { aliasDuplicateObjects: false },
  );
}

const CHANGES: ((model: Model, field: Field, pick: Pick) => unknown)[] = [
  (model, _, pick) => model.fields.push(newField(pick)),
  (model, field) => model.fields.length > 2 && model.fields.splice(model.fields.indexOf(field), 1),
  (_, field) => field.spec.was ?? ((field.spec.was = field.name), (field.name = `f${++keys}`)),
  (model) => model.was ?? ((model.was = model.entity), (model.entity = `e${++keys}`)),
  (_, field, pick) => (field.spec = { was: field.spec.was, ...pick(TYPES) }),
  (_, field, pick) => (field.spec = { was: field.spec.was, ...pick(TYPES) }),
  (_, field) => (field.spec.required = !field.spec.required),
  (_, field) => field.spec.multiple ?? (field.spec.unique = !field.spec.unique),
  (_, { spec }, pick) =>
    spec.values && Object.assign(spec, { values: ['1', 'y'], map: pick([undefined, { x: 'y' }]) }),
  (_, { spec }) => spec.type === 'integer' && (spec.fill = 'rank + 100'),
  (model, _, pick) => (model.below = pick([0, 3, 6, 20])),
];

/** One to three changes at once. What told of the change before is taken out, as a tidy author would. */
export function changed(before: Model, pick: Pick): Model {
  const fields = before.fields.map((field) => ({
    ...field,
    spec: { ...field.spec, was: undefined, fill: undefined, map: undefined },
  }));
  const model = { ...before, was: undefined, fields };
  for (let count = pick([1, 2, 3]); count > 0; count--) pick(CHANGES)(model, pick(model.fields), pick);
  return model;
}
