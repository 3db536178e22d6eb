import { idsIn } from '../../core/fields/ref.ts';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type {
  FieldValue,
  PastValue,
  RecordJson,
  RecordPermissions,
  RefTitles,
  Titles,
} from '../../core/protocol/records.ts';
import type { FileJson } from '../../core/protocol/files.ts';

/** A value as people see it: a ref comes with its target's title, and a decimal with a currency or unit that varies. */
export interface CellValue {
  value: FieldValue;
  title?: string | null;
  /** For a list of links, the titles by id. */
  titles?: Titles;
  /** What is known of the files whose ids are the value. */
  files?: FileJson[];
}

/** Looks a name up without finding what every object inherits: `constructor` is a legal field name. */
export function own<Value>(
  object: Record<string, Value> | null | undefined,
  name: string,
): Value | undefined {
  return object && Object.hasOwn(object, name) ? object[name] : undefined;
}

export function isBlank(value: PastValue | undefined): boolean {
  return (
    value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0)
  );
}

function isRecord(value: unknown): value is RecordJson {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The client asks for every record with its title, which tells one from a file. */
function isFile(value: unknown): value is FileJson {
  return isRecord(value) && 'size' in value && !('_title' in value);
}

/** A history gives files as the value itself. */
export function filesOf({ value, files }: CellValue): FileJson[] {
  return files ?? ([value].flat() as unknown[]).filter(isFile);
}

/** A ref's value with what the server gives as its title: one, or a list in the order of the ids. */
export function withTitle(value: FieldValue, title: RefTitles[string] | undefined): CellValue {
  if (!Array.isArray(title)) return { value, title };
  return { value, titles: Object.fromEntries(idsIn(value).map((id, index) => [id, title[index] ?? null])) };
}

/** Gives nothing where the caller may not read the field on this record. */
export function cellAt(record: RecordJson, path: string): CellValue | undefined {
  const [name = '', ...rest] = path.split('.');
  const found = own(record, name);
  if (found === undefined) return undefined;
  const files = filesOf({ value: found as FieldValue });
  if (files[0]) return { value: Array.isArray(found) ? files.map(({ id }) => id) : files[0].id, files };
  if (!isRecord(found)) return withTitle(found as FieldValue, own(record._titles, name));
  if (rest.length > 0) return cellAt(found, rest.join('.'));
  return withTitle(found.id, own(record._titles, name) ?? found._title);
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
