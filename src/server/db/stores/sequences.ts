import type { Field } from '../../../core/definition/model.ts';
import type { Connection } from '../database.ts';
import { sql } from '../sql.ts';

/** Counters are rows, not database sequences: a refused write then gives its number back, and leaves no gap. */
export async function nextInSeries(connection: Connection, field: Field, series: string): Promise<number> {
  const [row] = await connection.all(sql`
    INSERT INTO _sequences VALUES (${field.entity.name}, ${field.name}, ${series}, 1)
    ON CONFLICT (entity, field, series) DO UPDATE SET last = _sequences.last + 1 RETURNING last`);
  return Number(row?.[0]);
}

export function advanceSeries(
  connection: Connection,
  field: Field,
  series: string,
  count: number,
): Promise<void> {
  return connection.run(sql`
    INSERT INTO _sequences VALUES (${field.entity.name}, ${field.name}, ${series}, ${BigInt(count)})
    ON CONFLICT (entity, field, series) DO UPDATE SET last = excluded.last WHERE excluded.last > _sequences.last`);
}

export async function lastInSeries(
  connection: Connection,
  field: Field,
  series: string,
): Promise<number | null> {
  const [row] = await connection.all(sql`
    SELECT last FROM _sequences WHERE entity = ${field.entity.name} AND field = ${field.name} AND series = ${series}`);
  return row ? Number(row[0]) : null;
}
