import { BYTES_PER_VALUE, MOST_UNCOUNTED } from '../first-rows.ts';
import { digits, join, sql, type Sql } from '../sql.ts';

/**
 * The statement without the rows that begin after `bytes`, which PostgreSQL would otherwise send whether they are wanted
 * or not. It knows a stored text's length without reading it. It never counts more than `bytesOfValues` does, so the row
 * that passes the bound is always among those that come.
 */
export function withinBytes(statement: Sql, bytes: number, texts: boolean[]): Sql {
  const names = texts.map((_, index) => sql`c${digits(index)}`);
  const lengths = names
    .filter((_, index) => texts[index])
    .map((name) => sql`greatest(octet_length(${name}) - ${digits(MOST_UNCOUNTED)}, 0)`);
  const size = join([sql`${digits(texts.length * BYTES_PER_VALUE)}::bigint`, ...lengths], ' + ');
  const before = sql`sum(${size}) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)`;
  const sized = sql`SELECT *, ${before} AS bytes_before FROM (${statement}) AS found (${join(names)})`;
  return sql`SELECT ${join(names)} FROM (${sized}) AS sized WHERE coalesce(bytes_before, 0) <= ${BigInt(bytes)}`;
}
