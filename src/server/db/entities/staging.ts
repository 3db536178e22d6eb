import { storedFields, type Entity, type Field } from '../../../core/definition/model.ts';
import type { ColumnMigration } from '../../../core/migration/columns.ts';
import type { Migration, TableMigration } from '../../../core/migration/compare.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { columnName, columnOf, DELETED_AT, DELETED_WITH, indexName, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import {
  fillLinkIndex,
  linkIndexColumns,
  linkIndexName,
  linkListsOf,
  LINKS_MARK,
  pointLinksAt,
} from '../link-index.ts';
import { identifier, join, NOTHING, Sql, sql } from '../sql.ts';
import { clearStatementCache } from './statement-cache.ts';

function pointAt(entity: Entity, table: string): void {
  entity.table = table;
  clearStatementCache();
}

const isAsItWas = ({ way, field, from }: ColumnMigration): boolean =>
  way === 'kept' && field.name === from!.name;

/** Whether the new definition can be read from the tables as they are. */
export const needsNoStaging = ({ tables, newEntities }: Migration): boolean =>
  newEntities.length === 0 &&
  tables.every(({ entity, from, columns }) => entity.table === from.table && columns.every(isAsItWas));

/**
 * Temporary tables that hold what a change works out for each record, and views that show each table as it would be.
 * The new definition's rules and grants can run on those while the real tables stay untouched.
 */
export class Staging {
  private readonly made: { kind: Sql; name: Sql }[] = [];
  private readonly staged = new Map<string, Field[]>();

  constructor(private readonly connection: Connection) {}

  /**
   * Creates a staging table, and returns a function that inserts rows into it: an id, and then a value for
   * each field.
   */
  async open(entity: Entity, fields: Field[]): Promise<(rows: FieldValue[][]) => Promise<void>> {
    const name = `_stage_${entity.name}`;
    const all = [entity.fields.get('id')!, ...fields];
    await this.createTable(name, all);
    this.staged.set(entity.name, fields);
    return (rows) => this.insert(name, all, rows);
  }

  /**
   * Points the entity at a view of its table as it would be after the change. This changes the entity, so it
   * must come from a private copy of the definition.
   */
  async preview(table: TableMigration): Promise<void> {
    await this.previewRows(table);
    for (const ref of linkListsOf(table.entity)) {
      const { way, from } = table.columns.find(({ field }) => field === ref)!;
      if (way === 'kept') pointLinksAt(ref, linkIndexName(from!));
      else await this.previewLinks(ref);
    }
  }

  private async previewLinks(ref: Field): Promise<void> {
    const { dialect } = this.connection;
    const name = indexName({ name: '_next' }, `${ref.entity.name}.${ref.name}`, LINKS_MARK);
    pointLinksAt(ref, name);
    await this.create(sql`TABLE`, name, linkIndexColumns(ref, dialect));
    await this.connection.run(fillLinkIndex(ref, dialect));
    await this.connection.run(dialect.analyseTemporary(identifier(name)));
  }

  private async previewRows({ entity, from, columns }: TableMigration): Promise<void> {
    const staged = this.staged.get(entity.name) ?? [];
    pointAt(entity, from.table);
    if (columns.every(isAsItWas)) return;

    const [stage, fixed] = [`_stage_${entity.name}`, `_fixed_${entity.name}`];
    const constants = columns.filter(({ way, field }) => way !== 'kept' && !staged.includes(field));
    if (constants.length > 0) {
      // A view takes no parameters, and a value never stands in a statement's text.
      const fields = constants.map(({ field }) => field);
      await this.createTable(fixed, fields);
      await this.insert(fixed, fields, [constants.map(({ fallback }) => fallback ?? null)]);
    }
    for (const [index, ref] of staged.filter((field) => field.target && !field.multiple).entries())
      await this.connection.run(
        sql`CREATE INDEX ${identifier(`_s${index}_${entity.name}`)} ON ${identifier(stage)} (${columnOf(ref)})`,
      );
    const sourceOf = ({ way, field, from: old }: ColumnMigration): Sql => {
      if (way === 'kept') return sql`o.${columnOf(old!)}`;
      return staged.includes(field)
        ? sql`s.${columnOf(field)}`
        : sql`(SELECT ${columnOf(field)} FROM ${identifier(fixed)})`;
    };
    const outputs = columns.map((column) => sql`${sourceOf(column)} AS ${columnOf(column.field)}`);
    const joined = staged.length > 0 ? sql` JOIN ${identifier(stage)} AS s ON s."id" = o."id"` : sql``;
    if (staged.length > 0)
      await this.connection.run(this.connection.dialect.analyseTemporary(identifier(stage)));
    pointAt(entity, `_next_${entity.name}`);
    await this.create(
      sql`VIEW`,
      entity.table,
      sql`AS SELECT ${join(outputs)}, o.${identifier(DELETED_AT)}, o.${identifier(DELETED_WITH)} FROM ${tableOf(from)} AS o${joined}`,
    );
  }

  async previewEmpty(entity: Entity): Promise<void> {
    pointAt(entity, `_next_${entity.name}`);
    const { datetime, text } = this.connection.dialect.types;
    const trash = [
      sql`${identifier(DELETED_AT)} ${new Sql(datetime)}`,
      sql`${identifier(DELETED_WITH)} ${new Sql(text)}`,
    ];
    await this.createTable(entity.table, storedFields(entity), trash);
    for (const ref of linkListsOf(entity)) await this.previewLinks(ref);
  }

  /** Copies the staged values into the real table, once that has their columns. */
  async copyInto(entity: Entity): Promise<void> {
    const assignments = (this.staged.get(entity.name) ?? []).map(
      (field) => sql`${columnOf(field)} = s.${columnOf(field)}`,
    );
    if (assignments.length === 0) return;
    await this.connection.run(
      sql`UPDATE ${tableOf(entity)} AS t SET ${join(assignments)} FROM ${identifier(`_stage_${entity.name}`)} AS s WHERE s."id" = t."id"`,
    );
  }

  /** A table cannot be altered under a view. */
  async drop(which: 'views' | 'all'): Promise<void> {
    for (const one of this.made.toReversed().filter(({ kind }) => which === 'all' || kind.text === 'VIEW')) {
      await this.connection.run(sql`DROP ${one.kind} ${one.name}`);
      this.made.splice(this.made.indexOf(one), 1);
    }
  }

  private insert(table: string, fields: Field[], rows: FieldValue[][]): Promise<void> {
    const { dialect } = this.connection;
    return this.connection.insert(
      table,
      fields.map((field) => ({ name: columnName(field), type: dialect.columnType(field) })),
      rows.map((row) => fields.map((field, index) => dialect.encode(row[index] ?? null, field))),
    );
  }

  private createTable(name: string, fields: Field[], more: Sql[] = []): Promise<void> {
    const { dialect } = this.connection;
    const columns = fields.map(
      (field) =>
        sql`${columnOf(field)} ${new Sql(dialect.columnType(field) + (field.name === 'id' ? ' PRIMARY KEY' : ''))}`,
    );
    const options = fields.some((field) => field.name === 'id') ? dialect.keyedTableOptions : NOTHING;
    return this.create(sql`TABLE`, name, sql`(${join([...columns, ...more])})${options}`);
  }

  private async create(kind: Sql, name: string, rest: Sql): Promise<void> {
    await this.connection.run(sql`CREATE TEMP ${kind} ${identifier(name)} ${rest}`);
    this.made.push({ kind, name: identifier(name) });
  }
}
