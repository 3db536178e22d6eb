import { tooLarge, type Limits } from '../../core/limits.ts';
import type { Connection } from './database.ts';
import type { SqlColumn, Dialect } from './dialect.ts';
import { bytesOfValues, type FirstRows } from './first-rows.ts';
import type { Parameter, Sql } from './sql.ts';

/** Rows up to this size are bounded by the limits on their number, and may be read again and again. */
const ORDINARY_ROW_BYTES = 1024;

/**
 * Refuses a request before the rows that it reads and writes could fill the heap. Rows from `first` are not
 * counted, since its caller sets a limit.
 */
export class MeteredConnection implements Connection {
  readonly dialect: Dialect;
  private spent = 0;

  constructor(
    private readonly underlying: Connection,
    private readonly limits: Limits,
  ) {
    this.dialect = underlying.dialect;
  }

  async all(statement: Sql): Promise<unknown[][]> {
    const { rows, sizes, isCut } = await this.underlying.first(statement, this.limits.workBytes - this.spent);
    if (isCut) throw tooLarge(this.limits, 'workBytes');
    for (const size of sizes) this.countRow(size);
    return rows;
  }

  first(statement: Sql, bytes: number, texts?: boolean[]): Promise<FirstRows> {
    return this.underlying.first(statement, bytes, texts);
  }

  async run(statement: Sql): Promise<void> {
    this.countRow(bytesOfValues(statement.parameters));
    return this.underlying.run(statement);
  }

  /** New rows are buffered before they are inserted, so the caller counts each with `countRow` when it is made. */
  insert(table: string, columns: SqlColumn[], rows: Parameter[][]): Promise<void> {
    return this.underlying.insert(table, columns, rows);
  }

  countRow(bytes: number): void {
    this.spent += Math.max(0, bytes - ORDINARY_ROW_BYTES);
    if (this.spent > this.limits.workBytes) throw tooLarge(this.limits, 'workBytes');
  }

  /** Long work calls this when it no longer holds its rows. */
  reset(): void {
    this.spent = 0;
  }
}
