import { parseSchemaKey, schemaKey } from '../../../core/definition/schema-keys.ts';
import { follow, NO_RENAMES } from '../../../core/migration/rename-map.ts';
import { renameMapsAfter } from '../../db/stores/definitions.ts';
import type { HistoryRow } from '../../db/stores/history.ts';
import type { Reader } from './reader.ts';

/** `retyped` names the fields whose values in this entry are of a type that they no longer have. */
export type PastEntry = HistoryRow & { retyped: string[] };

/**
 * Translates history entries to the current names. A dropped field's values are left out, even if another
 * field has taken its name.
 */
export async function inPresentNames(
  { caller, connection }: Reader,
  rows: HistoryRow[],
): Promise<PastEntry[]> {
  const oldest = rows.reduce((least, { revision }) => Math.min(least, revision), Infinity);
  const renameMaps = rows.length > 0 ? await renameMapsAfter(connection, oldest) : [];
  return rows.map((row) => {
    const since = [
      ...renameMaps.filter(({ revision }) => revision > row.revision),
      caller.app.unapplied ?? NO_RENAMES,
    ];
    const now = (kind: 'field' | 'action', name: string): ReturnType<typeof follow> =>
      follow(schemaKey(kind, name, row.entity), since);
    const fields = Object.entries(row.changes).flatMap(([name, values]) => {
      const found = now('field', name);
      return found ? [{ name: parseSchemaKey(found.thing).name, values, retyped: found.retyped }] : [];
    });
    return {
      ...row,
      entity: parseSchemaKey(follow(schemaKey('entity', row.entity), since)?.thing ?? ' ').name,
      action: row.action && parseSchemaKey(now('action', row.action)?.thing ?? ` ${row.action}`).name,
      changes: Object.fromEntries(fields.map(({ name, values }) => [name, values])),
      retyped: fields.filter(({ retyped }) => retyped).map(({ name }) => name),
    };
  });
}
