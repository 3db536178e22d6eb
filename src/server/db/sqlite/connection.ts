import Driver from 'better-sqlite3';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection } from '../database.ts';
import type { Column } from '../dialect.ts';
import { identifier, type Parameter, type Sql } from '../sql.ts';
import { sqliteDialect } from './dialect.ts';
import { registerFunctions } from './functions.ts';

const STATEMENTS_KEPT = 500;

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, and its errors must become rejections */
export class SqliteConnection implements Connection {
  readonly dialect = sqliteDialect;
  readonly driver: Driver.Database;
  private readonly statements = new Map<string, Driver.Statement>();
  private deadline = Infinity;
  /** Whether statements may take any time. */
  patient = false;

  constructor(
    file: string,
    private readonly limits: Limits,
  ) {
    this.driver = new Driver(file).defaultSafeIntegers(true);
    registerFunctions(this.driver, () => {
      if (performance.now() < this.deadline) return;
      throw new Refusal('BUSY', `The read took too many seconds. ${aboutLimit(limits, 'readSeconds')}`);
    });
  }

  prepare(text: string): Driver.Statement {
    let statement = this.statements.get(text);
    if (!statement) {
      if (this.statements.size >= STATEMENTS_KEPT) this.statements.clear();
      statement = this.driver.prepare(text);
      if (statement.reader) statement.raw(true);
      this.statements.set(text, statement);
    }
    return statement;
  }

  async all({ text, parameters }: Sql): Promise<unknown[][]> {
    this.deadline = this.patient ? Infinity : performance.now() + this.limits.readSeconds * 1000;
    return this.prepare(text).all(parameters) as unknown[][];
  }

  async run({ text, parameters }: Sql): Promise<void> {
    this.prepare(text).run(parameters);
  }

  async insert(table: string, columns: Column[], rows: Parameter[][]): Promise<void> {
    const names = columns.map((column) => identifier(column.name).text).join();
    const statement = this.prepare(
      `INSERT INTO ${identifier(table).text} (${names}) VALUES (${columns.map(() => '?').join()})`,
    );
    for (const row of rows) statement.run(row);
  }
}
