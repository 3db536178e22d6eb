import { declaredFields, fieldOf, isRef, type Entity, type Field } from '../../../core/definition/model.ts';
import { isFile, isInteger } from '../../../core/fields/field-types.ts';
import type { FieldValue, RecordJson } from '../../../core/protocol/records.ts';
import type { FileJson } from '../../../core/protocol/files.ts';
import type { ExportFormat } from '../../../core/protocol/constants.ts';
import { joinNames } from '../../../core/values/name-lists.ts';
import { RECORD_ID_HEADER } from '../../../sheets/table/column-mapping.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import type { ExportTable } from '../../../sheets/write/export-text.ts';
import { writeCsv } from '../../../sheets/write/write-csv.ts';
import { writeJson } from '../../../sheets/write/write-json.ts';
import { writeXlsx } from '../../../sheets/write/write-xlsx.ts';
import { fieldPath } from '../../records/read/filter.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { requireReadable, type Reader } from '../../records/read/reader.ts';
import { scanRecords, type ScanRequest } from '../../records/read/scan.ts';
import { RefTexts } from './ref-texts.ts';
import { spooled } from './spool.ts';
import type { Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';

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

/** A file is its name. A ref is its target's key or, where that has none that the caller may read, its title. */
async function columnOf(records: RecordJson[], path: Field[], refTexts: RefTexts): Promise<FieldValue[]> {
  const field = path.at(-1)!;
  const values = records.map((record) =>
    path.reduce<unknown>((inner, { name }) => (inner as RecordJson | null)?.[name] ?? null, record),
  );
  if (isFile(field)) {
    const namesOf = (files: unknown): string[] =>
      [(files ?? []) as FileJson[]].flat().map(({ name }) => name);
    return values.map((files) => namesOf(files).join('; ') || null);
  }
  if (!isRef(field)) return values as FieldValue[];

  const { key } = field.target;
  const isKeyWritten = key.name !== 'id' && !key.target;
  const targetsIn = (value: unknown): RecordJson[] =>
    [value ?? []]
      .flat()
      .map((target) => (typeof target === 'string' ? { id: target } : (target as RecordJson)));
  const keyOf = (target: RecordJson): FieldValue =>
    isKeyWritten ? ((target[key.name] ?? null) as FieldValue) : null;
  const keyless = values.flatMap(targetsIn).flatMap((target) => (keyOf(target) === null ? [target.id] : []));
  const texts = await refTexts.of(field, keyless);
  return values.map((value) => {
    const names = targetsIn(value).map((target) => keyOf(target) ?? texts.get(target.id) ?? target.id);
    return field.multiple && names.length > 0 ? joinNames(names.map(String)) : (names[0] ?? null);
  });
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
    const refTexts = new RefTexts(reader);
    for await (const records of pages) {
      const columns: FieldValue[][] = [];
      for (const path of paths) columns.push(await columnOf(records, path, refTexts));
      yield records.map((_, index) => columns.map((values) => values[index] ?? null));
    }
  }
  const columns = paths.map((path) => {
    const field = path.at(-1)!;
    return {
      header: headerOf(path),
      field:
        field.target && !field.multiple && isInteger(field.target.key)
          ? { ...field, type: 'integer' as const }
          : field,
    };
  });
  return { name: entity.plural, columns, rows: rows(), clock: new WallClock(app.timezone) };
}

/** Yields the file's content in chunks. Any refusal is thrown before the first chunk. */
export async function* exportRecords(
  reader: Reader,
  entity: Entity,
  request: ScanRequest,
  format: ExportFormat,
): AsyncGenerator<string | Buffer> {
  if (format === 'json') yield* writeJson(scanRecords(reader, entity, request));
  else if (format === 'csv') yield* writeCsv(exportTable(reader, entity, request));
  // Any row may exceed a workbook's limits, so the whole file is written to disk before it is sent.
  else yield* spooled(writeXlsx(exportTable(reader, entity, request)));
}

/** Hands an export to `send`, on a snapshot that lasts until all of it has been taken. */
export function sendExport(
  records: Records,
  actor: Actor,
  send: (pieces: AsyncIterable<string | Buffer>) => Promise<void>,
  entity: Entity,
  request: Parameters<typeof exportRecords>[2],
  format: ExportFormat,
): Promise<void> {
  return records.read(actor, (reader) => send(exportRecords(reader, entity, request, format)), {
    long: true,
  });
}
