import { isRef, storedFields, type App, type Entity, type Field } from '../../../core/definition/model.ts';
import { columnOf, DELETED_AT, DELETED_WITH, entityOfIndex, indexName, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import type { Dialect } from '../dialect.ts';
import { identifier, join, NOTHING, Sql, sql } from '../sql.ts';
import { wantedIndexes } from './indexes.ts';
import { catchUpSearch } from './search-index.ts';

// Rules are checked on a transaction's final state, so `required` and `unique` are not SQL constraints, and
// foreign keys are deferred.
function references(field: Field): Sql | null {
  if (!isRef(field) || field.system || field.multiple) return null;
  return sql` REFERENCES ${tableOf(field.target)} ("id") DEFERRABLE INITIALLY DEFERRED`;
}

function columnDefinition(field: Field, dialect: Dialect): Sql {
  const constraint = field.name === 'id' ? sql` NOT NULL` : dialect.refersAhead ? references(field) : null;
  return sql`${columnOf(field)} ${new Sql(dialect.columnType(field))}${constraint ?? NOTHING}`;
}

function createTable(entity: Entity, dialect: Dialect): Sql {
  const parts = [
    ...storedFields(entity).map((field) => columnDefinition(field, dialect)),
    sql`${identifier(DELETED_AT)} ${new Sql(dialect.types.datetime)}`,
    sql`${identifier(DELETED_WITH)} ${new Sql(dialect.types.text)}`,
    sql`CONSTRAINT ${identifier(`_key_${entity.name}`)} PRIMARY KEY ("id")`,
  ];
  return sql`CREATE TABLE ${tableOf(entity)} (${join(parts)})${dialect.tableOptions}`;
}

/** Creates the tables of new entities, and the columns of new fields in the others. */
export async function addStorage(connection: Connection, entities: Entity[], fields: Field[]): Promise<void> {
  const { dialect } = connection;
  for (const entity of entities) await connection.run(createTable(entity, dialect));
  for (const field of fields) {
    await connection.run(
      sql`ALTER TABLE ${tableOf(field.entity)} ADD COLUMN ${columnDefinition(field, dialect)}`,
    );
  }
  for (const field of dialect.refersAhead ? [] : [...entities.flatMap(storedFields), ...fields]) {
    const target = references(field);
    if (target)
      await connection.run(
        sql`ALTER TABLE ${tableOf(field.entity)} ADD FOREIGN KEY (${columnOf(field)})${target}`,
      );
  }
}

async function existingIndexes(connection: Connection): Promise<string[]> {
  return (await connection.all(connection.dialect.listIndexes)).map(([name]) => name as string);
}

async function runAll(connection: Connection, statements: Sql[]): Promise<void> {
  for (const statement of statements) await connection.run(statement);
}

export async function dropIndexesOf(connection: Connection, entity: Entity): Promise<void> {
  for (const name of await existingIndexes(connection))
    if (entityOfIndex(name) === entity.name) await runAll(connection, connection.dialect.dropIndex(name));
}

/** Raise this with any change of what `fold`, `sortKey` or `emailKey` give, so that indexes are built again. */
const TEXT_RULES_VERSION = 1;

/**
 * The name of an empty index that records which Unicode version and `TEXT_RULES_VERSION` the other indexes
 * were built with.
 */
async function unicodeMarker(connection: Connection): Promise<string> {
  const versions = await connection.all(connection.dialect.unicodeVersion);
  return indexName({ name: '_unicode' }, [TEXT_RULES_VERSION, ...versions.flat()].join());
}

export async function lacksIndexes(connection: Connection, app: App): Promise<boolean> {
  const existing = new Set(await existingIndexes(connection));
  const wanted = [await unicodeMarker(connection), ...wantedIndexes(app, connection.dialect).keys()];
  return wanted.some((name) => !existing.has(name));
}

export async function updateIndexes(connection: Connection, app: App): Promise<void> {
  const marker = await unicodeMarker(connection);
  const wanted = wantedIndexes(app, connection.dialect).set(marker, [
    sql`CREATE INDEX ${identifier(marker)} ON _ninefold (storage_version) WHERE storage_version < 0`,
  ]);
  const existing = await existingIndexes(connection);
  const kept = new Set(existing.includes(marker) ? existing.filter((name) => wanted.has(name)) : []);
  for (const name of existing)
    if (!kept.has(name)) await runAll(connection, connection.dialect.dropIndex(name));
  for (const [name, create] of wanted) if (!kept.has(name)) await runAll(connection, create);
  for (const entity of app.entities.values()) await catchUpSearch(connection, entity);
}
