import type { EntityView } from '../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson, RecordPermissions } from '../../core/protocol/records.ts';

/** A value as people see it: a ref comes with its target's title. */
export interface Cell {
  value: FieldValue;
  title?: string | null;
}

/** Looks a name up without finding what every object inherits: `constructor` is a legal field name. */
export function own<Value>(
  object: Record<string, Value> | null | undefined,
  name: string,
): Value | undefined {
  return object && Object.hasOwn(object, name) ? object[name] : undefined;
}

export function isBlank(value: FieldValue | undefined): boolean {
  return (
    value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0)
  );
}

function isRecord(value: unknown): value is RecordJson {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Gives nothing where the caller may not read the field on this record. */
export function cellAt(record: RecordJson, path: string): Cell | undefined {
  const [name = '', ...rest] = path.split('.');
  const found = own(record, name);
  if (found === undefined) return undefined;
  if (!isRecord(found)) return { value: found as FieldValue, title: own(record._titles, name) };
  if (rest.length > 0) return cellAt(found, rest.join('.'));
  return { value: found.id, title: own(record._titles, name) ?? found._title };
}

export function linesOf(record: RecordJson | null, list: string): RecordJson[] | undefined {
  const found = own(record, list);
  return Array.isArray(found) ? (found as RecordJson[]) : undefined;
}

/** A bare number says little, so it gets the entity's label before it: "Order 10643". */
export function titleOf(entity: EntityView, record: RecordJson): string {
  const title = record._title ?? entity.label;
  return /^\d+$/.test(title) ? `${entity.label} ${title}` : title;
}

/** A write whose result the caller may not read answers with the id alone. */
export function isReadable(record: RecordJson): boolean {
  return versionOf(record) !== undefined;
}

export function versionOf(record: RecordJson | null): number | undefined {
  return typeof record?.version === 'number' ? record.version : undefined;
}

export function mayEdit({ update, lines }: RecordPermissions): boolean {
  return update.length > 0 || Object.values(lines).some((can) => can.create || can.update || can.delete);
}
