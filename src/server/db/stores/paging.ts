import { digits, sql, where, type Sql } from '../sql.ts';

export interface PageRequest {
  limit: number;
  /** The id of the last row of the page before. */
  after?: string;
}

/** Ids sort by time, so they both order a log and page through it. */
export function newestFirst(conditions: Sql[], { limit, after }: PageRequest): Sql {
  return sql`${where(after ? [...conditions, sql`id < ${after}`] : conditions)} ORDER BY id DESC LIMIT ${digits(limit)}`;
}
