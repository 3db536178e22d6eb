import { parseSchemaKey, type SchemaKey } from '../../../core/definition/schema-keys.ts';
import type { RenameMap } from '../../../core/migration/rename-map.ts';
import type { Connection } from '../../db/database.ts';
import { join, sql, type Sql } from '../../db/sql.ts';

interface NameColumn {
  table: Sql;
  kind: 'entity' | 'field';
  /** The statement that deals with the rows of a dropped entity or field. */
  orphan: (these: Sql, mark: string) => Sql;
}

const HOLDERS: NameColumn[] = [
  { table: sql`_sequences`, kind: 'field', orphan: (these) => sql`DELETE FROM _sequences WHERE ${these}` },
  // The files stay, unreadable, because the backup that was just taken refers to them.
  {
    table: sql`_file_uses`,
    kind: 'field',
    orphan: (these, mark) => sql`UPDATE _file_uses SET field = field || ${mark} WHERE ${these}`,
  },
  { table: sql`_views`, kind: 'entity', orphan: (these) => sql`DELETE FROM _views WHERE ${these}` },
  {
    table: sql`_notices`,
    kind: 'entity',
    orphan: (these) => sql`DELETE FROM _notices WHERE ${these}`,
  },
];

function columnsOf(key: SchemaKey, prefix = ''): Sql[] {
  const { name, entity } = parseSchemaKey(key);
  return entity === undefined
    ? [sql`entity = ${prefix + name}`]
    : [sql`entity = ${prefix + entity}`, sql`field = ${name}`];
}

/**
 * Updates the names in the system tables. History keeps the old names, and is translated through the rename
 * maps when it is read.
 */
export async function followRenames(
  connection: Connection,
  { became }: RenameMap,
  revision: number,
): Promise<void> {
  for (const { table, kind, orphan } of HOLDERS) {
    const pairs = Object.entries(became).filter(([old]) => parseSchemaKey(old).kind === kind);
    for (const [old, fresh] of pairs) {
      const these = join(columnsOf(old), ' AND ');
      await connection.run(
        fresh
          ? sql`UPDATE ${table} SET ${join(columnsOf(fresh, '>'))} WHERE ${these}`
          : orphan(these, `@${revision}`),
      );
    }
    // Removes the prefix that kept a row from being renamed twice.
    if (pairs.length > 0)
      await connection.run(sql`UPDATE ${table} SET entity = substr(entity, 2) WHERE entity LIKE '>%'`);
  }
}
