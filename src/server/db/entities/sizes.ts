import { ownedLists, storedFields, type Entity, type Field } from '../../../core/definition/model.ts';
import { isFile, traitsOf } from '../../../core/fields/field-types.ts';
import { columnOf, DELETED_AT, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import { BYTES_PER_VALUE } from '../first-rows.ts';
import { digits, identifier, join, sql, type Sql } from '../sql.ts';

/** Values of other types are short, and count as if they were empty. */
const mayBeLong = (field: Field): boolean => traitsOf(field).unbounded ?? isFile(field);

/** Both databases know a text's length without reading the text. */
function bytesOfRow(entity: Entity, alias: Sql): Sql {
  const fields = storedFields(entity);
  const lengths = fields
    .filter(mayBeLong)
    .map((field) => sql`coalesce(octet_length(${alias}.${columnOf(field)}), 0)`);
  return join([digits(fields.length * BYTES_PER_VALUE), ...lengths], ' + ');
}

/** One SELECT for the entity that is joined last, and one for each kind of line below it. */
function selectsFrom(entity: Entity, depth: number, from: Sql, conditions: Sql): Sql[] {
  const [alias, line] = [sql`r${digits(depth)}`, sql`r${digits(depth + 1)}`];
  return [
    sql`SELECT r0."id" AS root, ${bytesOfRow(entity, alias)} AS bytes FROM ${from} WHERE ${conditions}`,
    ...ownedLists(entity).flatMap(({ via }) =>
      selectsFrom(
        via.entity,
        depth + 1,
        sql`${from} CROSS JOIN ${tableOf(via.entity)} AS ${line}`,
        sql`${conditions} AND ${line}.${columnOf(via)} = ${alias}."id" AND ${line}.${identifier(DELETED_AT)} IS NULL`,
      ),
    ),
  ];
}

/** Whether any of these records, with its lines, exceeds the given number of bytes or rows. */
export async function anyLargerThan(
  connection: Connection,
  entity: Entity,
  ids: string[],
  most: { bytes: number; rows: number },
): Promise<boolean> {
  const among = connection.dialect.amongIds(sql`r0."id"`, ids);
  const rows = join(selectsFrom(entity, 0, sql`${tableOf(entity)} AS r0`, among), ' UNION ALL ');
  const found = await connection.all(
    sql`SELECT root FROM (${rows}) AS sized GROUP BY root
        HAVING sum(bytes) > ${BigInt(most.bytes)} OR count(*) > ${BigInt(most.rows)} LIMIT 1`,
  );
  return found.length > 0;
}
