import { isStored, type App, type Field } from '../definition/model.ts';
import { USER } from '../definition/names.ts';
import { entityKey, fieldAt, fieldKey, parseSchemaKey, schemaKey } from '../definition/schema-keys.ts';
import { checkExpression } from '../expression/check.ts';
import type { Expression } from '../expression/expression.ts';
import { ExpressionError } from '../expression/faults.ts';
import { typeOfField } from '../expression/types.ts';
import { isDecimal, isFile, isSequence, isSetByEngine, isState } from '../fields/field-types.ts';
import type { Limits } from '../limits.ts';
import type { FieldValue } from '../protocol/records.ts';
import { followValue, type Origins, type RenameMap } from './rename-map.ts';

/** Where a stored field of an existing entity gets its values. */
export interface ColumnMigration {
  field: Field;
  from: Field | null;
  /** `kept` values stay where they are, a `constant` is the same for all records, and `computed` ones are worked out for each. */
  way: 'kept' | 'constant' | 'computed';
  /** Whether the old values are of another type, so that they must be converted. */
  converts: boolean;
  map: Map<string, string | null>;
  /** Evaluated on the record as it is under the applied definition. */
  fill: Expression | null;
  fillFault: string | null;
  /** For a record that would otherwise have no value. */
  fallback: FieldValue | undefined;
}

export interface MigrationContext {
  before: App;
  after: App;
  origins: Origins;
  limits: Limits;
  /**
   * Set when `after` is an earlier revision: the rename maps since then. Its own `fill` and `map` are
   * ignored, as they refer to an even earlier one.
   */
  since: RenameMap[] | null;
}

/** Whether the values of one field are, as they stand, values of the other's type. */
export function isSameKind({ origins }: MigrationContext, from: Field, field: Field): boolean {
  const kindOf = (one: Field): string =>
    JSON.stringify([typeOfField(one).kind, isDecimal(one), one.scale, isFile(one)]);
  const sameTarget =
    !field.target || (from.target && origins.get(entityKey(field.target)) === entityKey(from.target));
  return kindOf(from) === kindOf(field) && Boolean(sameTarget) && (!field.values || Boolean(from.values));
}

function roleMap({ origins }: MigrationContext, from: Field): Map<string, string | null> {
  const became = new Map([...origins].map(([key, origin]) => [origin, parseSchemaKey(key).name]));
  const pairs = from.values!.map(
    ({ value }) => [value, became.get(schemaKey('role', value)) ?? null] as const,
  );
  return new Map(pairs.filter(([old, fresh]) => old !== fresh));
}

/**
 * For a return to an earlier revision, maps each renamed value back. Values that were merged cannot be
 * separated again.
 */
function valuesNamedBack(field: Field, since: RenameMap[]): [string, string][] {
  const pairs = (field.values ?? []).map(({ value }) => [followValue(fieldKey(field), value, since), value]);
  const isAlone = (present: string): boolean => pairs.filter(([other]) => other === present).length === 1;
  return pairs.flatMap(([present, value]) =>
    present && present !== value && isAlone(present) ? [[present, value!]] : [],
  );
}

/**
 * Like `was`, a `fill` or an entry of `map` applies only once: when the applied definition does not have it
 * already.
 */
export function columnMigrationOf(migrationContext: MigrationContext, field: Field): ColumnMigration {
  const { before, after, origins, limits, since } = migrationContext;
  const returning = since !== null;
  const from = fieldAt(before, origins.get(fieldKey(field))) ?? null;
  const [oldHints, newHints] = [from && before.past.get(fieldKey(from)), after.past.get(fieldKey(field))];
  const entries = [...(newHints?.map ?? [])].filter(([old, fresh]) => oldHints?.map?.get(old) !== fresh);
  const isRoles = field.entity.name === USER && field.name === 'roles';
  const map = isRoles
    ? roleMap(migrationContext, from!)
    : new Map(!from ? [] : since ? valuesNamedBack(field, since) : entries);

  let [fill, fillFault] = [null as Expression | null, null as string | null];
  try {
    const entity = before.entities.get(parseSchemaKey(origins.get(entityKey(field.entity))!).name)!;
    const text = newHints?.fill === oldHints?.fill || (returning && from) ? undefined : newHints?.fill;
    if (text !== undefined)
      fill = checkExpression(text, { app: before, limits, entity, place: '"fill"', names: [] });
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    fillFault = returning ? null : error.message;
  }

  const converts = from !== null && !isSameKind(migrationContext, from, field);
  const getsValuesItself = isSetByEngine(field) && from?.type !== field.type;
  const isComputed =
    converts ||
    map.size > 0 ||
    fill !== null ||
    (from ? getsValuesItself || !isStored(from) : isSequence(field));
  const fallback = isState(field) ? field.values![0]!.value : from ? undefined : field.default;
  return {
    field,
    from,
    way: isComputed ? 'computed' : from ? 'kept' : 'constant',
    converts,
    map,
    fill,
    fillFault,
    fallback,
  };
}
