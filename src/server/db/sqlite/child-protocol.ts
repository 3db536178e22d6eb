import type { Limits } from '../../../core/limits.ts';
import type { SqlColumn } from '../dialect.ts';
import type { FirstRows } from '../first-rows.ts';
import type { Parameter, Sql } from '../sql.ts';

/* What the server and a reading child process say to each other. */

export type ChildRequest =
  | { kind: 'open'; file: string; limits: Limits; patient: boolean }
  | { kind: 'all' | 'run'; statement: Sql }
  | { kind: 'first'; statement: Sql; bytes: number }
  | { kind: 'insert'; table: string; columns: SqlColumn[]; rows: Parameter[][] };

/** Rows are sent in batches, so that receiving them never blocks the server for long. */
export type ChildReply =
  | (FirstRows & { isLast: boolean; milliseconds: number })
  | { failure: 'overflow' | 'overdue' | 'other'; message: string; code?: string };
