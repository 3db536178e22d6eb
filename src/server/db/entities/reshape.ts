import type { Entity } from '../../../core/definition/model.ts';
import type { Migration, TableMigration } from '../../../core/migration/compare.ts';
import { columnName, columnOf, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import { identifier, sql, type Sql } from '../sql.ts';
import { fillColumn } from './mutate.ts';
import { addStorage, dropIndexesOf, updateIndexes } from './schema.ts';
import type { Staging } from './staging.ts';

/** Renames through temporary names, since two tables or columns may swap names. */
async function renameAll(
  connection: Connection,
  pairs: [string, string][],
  rename: (old: string, fresh: string) => Sql[],
): Promise<void> {
  const moving = pairs.filter(([old, fresh]) => old !== fresh);
  for (const [index, [old]] of moving.entries())
    for (const statement of rename(old, `_moving_${index}`)) await connection.run(statement);
  for (const [index, [, fresh]] of moving.entries())
    for (const statement of rename(`_moving_${index}`, fresh)) await connection.run(statement);
}

async function dropAndRenameColumns(
  connection: Connection,
  { entity, from, columns, dropped }: TableMigration,
): Promise<void> {
  const replaced = columns.flatMap(({ way, from: old }) =>
    way === 'computed' && old && !old.formula ? old : [],
  );
  const names = columns
    .filter(({ way }) => way === 'kept')
    .map(({ field, from: old }): [string, string] => [columnName(old!), columnName(field)]);
  if (
    dropped.length + replaced.length > 0 ||
    entity.name !== from.name ||
    names.some(([old, fresh]) => old !== fresh)
  )
    await dropIndexesOf(connection, from);
  for (const field of [...dropped, ...replaced])
    await connection.run(sql`ALTER TABLE ${tableOf(from)} DROP COLUMN ${columnOf(field)}`);
  await renameAll(connection, names, (old, fresh) => [
    sql`ALTER TABLE ${tableOf(from)} RENAME COLUMN ${identifier(old)} TO ${identifier(fresh)}`,
  ]);
}

export async function dropTables(connection: Connection, entities: Entity[]): Promise<void> {
  for (const entity of entities) {
    await dropIndexesOf(connection, entity);
    await connection.run(connection.dialect.dropTable(tableOf(entity)));
  }
}

/** Turns the tables of one definition into those of the next, with the values that were staged for it. */
export async function reshape(connection: Connection, migration: Migration, staging: Staging): Promise<void> {
  const { dialect } = connection;
  const { tables, newEntities, droppedEntities, after } = migration;
  await staging.drop('views');
  for (const statement of dialect.beforeAltering) await connection.run(statement);
  for (const table of tables) await dropAndRenameColumns(connection, table);
  for (const entity of droppedEntities) {
    for (const belonging of [sql`_history`, sql`_comments`])
      await connection.run(
        sql`DELETE FROM ${belonging} WHERE record_id IN (SELECT "id" FROM ${tableOf(entity)})`,
      );
  }
  await dropTables(connection, droppedEntities);
  await renameAll(
    connection,
    tables.map(({ entity, from }) => [from.table, entity.table]),
    dialect.renameTable,
  );

  const added = tables.flatMap(({ columns }) => columns.filter(({ way }) => way !== 'kept'));
  await addStorage(
    connection,
    newEntities,
    added.map(({ field }) => field),
  );
  for (const { way, field, fallback } of added)
    if (way === 'constant' && fallback !== undefined) await fillColumn(connection, field, fallback);
  for (const { entity } of tables) await staging.copyInto(entity);
  await staging.drop('all');
  await updateIndexes(connection, after);
}
