import { buffer } from 'node:stream/consumers';
import { declaredFields, fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import type { FieldValue, FileJson, RecordJson } from '../../../core/protocol/records.ts';
import type { ExportFormat } from '../../../core/protocol/transfer.ts';
import { RECORD_ID_HEADER } from '../../../sheets/table/column-mapping.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import type { ExportTable } from '../../../sheets/write/export-text.ts';
import { writeCsv } from '../../../sheets/write/write-csv.ts';
import { writeJson } from '../../../sheets/write/write-json.ts';
import { writeXlsx } from '../../../sheets/write/write-xlsx.ts';
import { isFile } from '../../records/read/files.ts';
import { badRequest, fieldPath } from '../../records/read/filter.ts';
import { requireReadable, type Reader } from '../../records/read/reader.ts';
import { scanRecords, type ScanRequest } from '../../records/read/scan.ts';

/** The fields that are asked for, or else all of the app's and the id. Those that the caller may not read are absent. */
function pathsOf({ caller }: Reader, entity: Entity, fields: string[] | undefined): Field[][] {
  const paths =
    fields?.map((text) => fieldPath(caller, entity, 'fields', text)) ??
    [...declaredFields(entity), fieldOf(entity, 'id')].map((field) => [field]);
  return paths.filter((path) => path.every((field) => caller.access.mayRead(field)));
}

const nameOf = (path: Field[]): string => path.map(({ name }) => name).join('.');

/** Labels, but names where two fields have one label, so that an import can tell the columns apart. */
function headerOf(path: Field[]): string {
  const [field, beyond] = path;
  if (!field || beyond) return path.map(({ label }) => label).join(' / ');
  if (field.name === 'id') return RECORD_ID_HEADER;
  const twins = declaredFields(field.entity).filter(
    (other) => other !== field && other.label === field.label,
  );
  return twins.length > 0 || field.label === RECORD_ID_HEADER ? field.name : field.label;
}

/** A ref is its target's key, or its id where the key is empty or not for the caller to read. A file is its name. */
function valueAt(record: RecordJson, path: Field[]): FieldValue {
  const value = path.reduce<unknown>(
    (inner, { name }) => (inner as RecordJson | null)?.[name] ?? null,
    record,
  );
  if (isFile(path.at(-1)) && value !== null)
    return (
      [value as FileJson | FileJson[]]
        .flat()
        .map(({ name }) => name)
        .join('; ') || null
    );
  const target = path.at(-1)?.target;
  if (!target || value === null || typeof value !== 'object') return value as FieldValue;
  const key = (value as RecordJson)[target.key.name];
  return typeof key === 'string' || typeof key === 'number' ? key : (value as RecordJson).id;
}

function exportTable(reader: Reader, entity: Entity, request: ScanRequest): ExportTable {
  const { app, limits } = reader.caller;
  requireReadable(reader.caller, entity);
  const paths = pathsOf(reader, entity, request.fields);
  if (paths.length === 0) throw badRequest('In fields: there is none that you may read.');
  const fields = paths.map((path) => {
    const key = path.at(-1)?.target?.key;
    return nameOf(key && key.name !== 'id' && path.length <= limits.filterRefs ? [...path, key] : path);
  });
  const pages = scanRecords(reader, entity, { ...request, fields, expand: [], titles: false });
  async function* rows(): AsyncGenerator<FieldValue[][]> {
    for await (const records of pages)
      yield records.map((record) => paths.map((path) => valueAt(record, path)));
  }
  const columns = paths.map((path) => {
    const field = path.at(-1)!;
    return {
      header: headerOf(path),
      field: field.target?.key.type === 'integer' ? { ...field, type: 'integer' as const } : field,
    };
  });
  return { name: entity.plural, columns, rows: rows(), clock: new WallClock(app.timezone) };
}

/** The file's content in pieces. Whatever is refused, is refused before the first of them. */
export async function* exportRecords(
  reader: Reader,
  entity: Entity,
  request: ScanRequest,
  format: ExportFormat,
): AsyncGenerator<string | Buffer> {
  if (format === 'json') yield* writeJson(scanRecords(reader, entity, request));
  else if (format === 'csv') yield* writeCsv(exportTable(reader, entity, request));
  // Any row can prove too much for a workbook, so it is finished, compressed, before it is sent.
  else yield await buffer(writeXlsx(exportTable(reader, entity, request)));
}
