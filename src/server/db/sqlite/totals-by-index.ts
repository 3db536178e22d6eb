import type { Total } from '../dialect.ts';
import { digits, join, NOTHING, Sql, sql, where } from '../sql.ts';

/**
 * GROUP BY compares each row's keys with the last row's, which takes twice as long as adding the row up. This jumps
 * through the index from one key to the next instead, and totals the stretch of each. Every series of jumps ends in a
 * null, which stands for the empty key.
 */
export function totalsByIndex(rows: Sql, keys: Sql[], totals: Total[]): Sql {
  const tableOf = (level: number): Sql => new Sql(`keys${level}`);
  const sharing = (shared: Sql[]): Sql[] => shared.map((key) => sql`found.${key} IS known.${key}`);
  const levels = keys.map((key, level) => {
    const outer = keys.slice(0, level);
    const next = (...conditions: Sql[]): Sql =>
      join([
        ...outer,
        sql`(SELECT min(found.${key}) FROM (${rows}) AS found${where([...sharing(outer), ...conditions])})`,
      ]);
    return sql`${tableOf(level)}(${join([...outer, key])}) AS (
      SELECT ${next()}${level > 0 ? sql` FROM ${tableOf(level - 1)} AS known` : NOTHING}
      UNION ALL SELECT ${next(sql`found.${key} > known.${key}`)} FROM ${tableOf(level)} AS known WHERE ${key} IS NOT NULL)`;
  });
  const figures = sql`json_array(count(*), ${join(totals.map((total) => total.sql))})`;
  const columns = totals.map(({ name }, index) => sql`figures ->> ${digits(index + 1)} AS ${name}`);
  return sql`WITH RECURSIVE ${join(levels)}, stretches AS MATERIALIZED (
      SELECT ${join(keys)}, (SELECT ${figures} FROM (${rows}) AS found${where(sharing(keys))}) AS figures
      FROM ${tableOf(keys.length - 1)} AS known)
    SELECT ${join([...keys, ...columns])} FROM stretches WHERE figures ->> 0 > 0`;
}
