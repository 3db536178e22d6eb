import Driver from 'better-sqlite3';
import { aboutLimit, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import type { Connection } from '../database.ts';
import type { SqlColumn, Dialect } from '../dialect.ts';
import { collectInto, noRows, type FirstRows } from '../first-rows.ts';
import { identifier, tooComplex, type Parameter, type Sql } from '../sql.ts';
import { sqliteDialect } from './dialect.ts';
import { registerFunctions } from './functions.ts';

const STATEMENTS_KEPT = 500;
const TOO_COMPLEX =
  /^(too many|at most \d+ tables|Expression tree is too large|Recursion limit|parser stack)/;

/** Cached INSERT statements, keyed by the list of columns, which belongs to one table. */
const inserts = new WeakMap<SqlColumn[], string>();

export const hasCode = (error: unknown, code: RegExp): error is Error =>
  error instanceof Driver.SqliteError && code.test(error.code);

export const tookTooLong = (limits: Limits): Refusal =>
  new Refusal('BUSY', (locale) =>
    refusalMessages(locale).slowRead({ limit: aboutLimit(limits, 'readSeconds', locale) }),
  );

/* eslint-disable @typescript-eslint/require-await -- the driver is synchronous, and its errors must become rejections */
export class SqliteConnection implements Connection {
  readonly dialect: Dialect = sqliteDialect;
  readonly driver: Driver.Database;
  private readonly statements = new Map<string, Driver.Statement>();
  protected deadline = Infinity;
  /** Whether statements may take any time. */
  patient = false;

  constructor(
    file: string,
    protected readonly limits: Limits,
  ) {
    this.driver = new Driver(file).defaultSafeIntegers(true);
    registerFunctions(this.driver, () => this.checkTime());
  }

  /** Long work touches pages all over the indexes, and may need more temporary room than memory has. Short work does neither. */
  setPatience(patient: boolean): void {
    this.patient = patient;
    this.driver.exec(patient ? 'PRAGMA temp_store = FILE' : 'PRAGMA temp_store = MEMORY');
    this.driver.exec(patient ? 'PRAGMA cache_size = -96000' : 'PRAGMA cache_size = -24000');
  }

  prepare(text: string): Driver.Statement {
    let statement = this.statements.get(text);
    if (!statement) {
      if (this.statements.size >= STATEMENTS_KEPT) this.statements.clear();
      try {
        statement = this.driver.prepare(text);
      } catch (error) {
        throw hasCode(error, /^SQLITE_ERROR$/) && TOO_COMPLEX.test(error.message) ? tooComplex() : error;
      }
      if (statement.reader) statement.raw(true);
      this.statements.set(text, statement);
    }
    return statement;
  }

  async all({ text, parameters }: Sql): Promise<unknown[][]> {
    return this.timed(text, (statement) => statement.all(parameters) as unknown[][]);
  }

  async first({ text, parameters }: Sql, bytes: number): Promise<FirstRows> {
    return this.timed(text, (statement) => {
      const found = noRows<unknown[]>();
      const add = collectInto(found, bytes);
      try {
        for (const row of statement.iterate(parameters)) {
          add(row as unknown[]);
          if (found.isCut) break;
        }
      } catch (error) {
        throw hasCode(error, /^SQLITE_TOOBIG$/) ? tooComplex() : error;
      }
      return found;
    });
  }

  async run({ text, parameters }: Sql): Promise<void> {
    this.deadline = Infinity;
    this.prepare(text).run(parameters);
  }

  async insert(table: string, columns: SqlColumn[], rows: Parameter[][]): Promise<void> {
    let text = inserts.get(columns);
    if (!text) {
      const names = columns.map((column) => identifier(column.name).text).join();
      text = `INSERT INTO ${identifier(table).text} (${names}) VALUES (${columns.map(() => '?').join()})`;
      inserts.set(columns, text);
    }
    const statement = this.prepare(text);
    for (const row of rows) statement.run(...row);
  }

  protected timed<T>(text: string, read: (statement: Driver.Statement) => T): T {
    this.deadline = this.patient ? Infinity : performance.now() + this.limits.readSeconds * 1000;
    return read(this.prepare(text));
  }

  protected checkTime(): void {
    if (performance.now() > this.deadline) throw tookTooLong(this.limits);
  }
}
