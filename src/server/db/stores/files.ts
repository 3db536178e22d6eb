import type { FileJson } from '../../../core/protocol/files.ts';
import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

export interface StoredFile {
  file: FileJson;
  uploadedBy: string | null;
}

/** A field of a record that holds the file, or once did. */
export interface FileUse {
  fileId: string;
  entity: string;
  field: string;
  recordId: string;
}

const UNUSED = sql`NOT EXISTS (SELECT 1 FROM _file_uses WHERE file_id = _files.id)`;

export function storeFile(
  connection: Connection,
  { file, uploadedBy }: StoredFile,
  at: string,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _files VALUES (${file.id}, ${file.name}, ${BigInt(file.size)}, ${file.type}, ${uploadedBy}, ${at})`,
  );
}

export async function filesWithIds(connection: Connection, ids: string[]): Promise<Map<string, StoredFile>> {
  if (ids.length === 0) return new Map();
  const among = connection.dialect.amongIds(sql`id`, ids);
  const rows = await connection.all(sql`SELECT id, name, size, type, user_id FROM _files WHERE ${among}`);
  return new Map(
    rows.map(([id, name, size, type, uploadedBy]) => [
      id as string,
      { file: { id, name, size: Number(size), type }, uploadedBy } as StoredFile,
    ]),
  );
}

export function storeFileUse(
  connection: Connection,
  { fileId, entity, field, recordId }: FileUse,
): Promise<void> {
  return connection.run(
    sql`INSERT INTO _file_uses VALUES (${fileId}, ${entity}, ${field}, ${recordId}) ON CONFLICT DO NOTHING`,
  );
}

export async function usesOfFile(connection: Connection, fileId: string): Promise<FileUse[]> {
  const rows = await connection.all(
    sql`SELECT entity, field, record_id FROM _file_uses WHERE file_id = ${fileId}`,
  );
  return rows.map(([entity, field, recordId]) => ({ fileId, entity, field, recordId }) as FileUse);
}

/** Deletes the rows of uploads that were never attached to a record, and returns their ids. */
export async function removeUnusedFilesBefore(connection: Connection, at: string): Promise<string[]> {
  const rows = await connection.all(sql`DELETE FROM _files WHERE at < ${at} AND ${UNUSED} RETURNING id`);
  return rows.map(([id]) => id as string);
}

export function forgetUnusedFiles(connection: Connection): Promise<void> {
  return connection.run(sql`DELETE FROM _files WHERE ${UNUSED}`);
}

/** The files that a record holds or has held. These are never removed. */
export async function usedFileIds(connection: Connection): Promise<string[]> {
  return (await connection.all(sql`SELECT DISTINCT file_id FROM _file_uses`)).map(([id]) => id as string);
}
