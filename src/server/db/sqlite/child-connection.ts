import { fork, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { Overflow } from '../../../core/expression/values.ts';
import type { Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { localized } from '../../../core/messages/topics.ts';
import { PACKAGE_ROOT } from '../../package-root.ts';
import type { Connection } from '../database.ts';
import type { SqlColumn } from '../dialect.ts';
import { noRows, type FirstRows } from '../first-rows.ts';
import type { Parameter, Sql } from '../sql.ts';
import type { ChildReply, ChildRequest } from './child-protocol.ts';
import { tookTooLong } from './connection.ts';
import { sqliteDialect } from './dialect.ts';
import { explainDiskFault } from './faults.ts';

const PROGRAM = join(PACKAGE_ROOT, 'dist/cli/sqlite-reader.js');

interface PendingRequest {
  found: FirstRows;
  resolve(found: FirstRows): void;
  reject(error: unknown): void;
}

/** A connection in a child process. Unlike a thread, a process can be killed in the middle of any statement. */
export class ChildConnection implements Connection {
  readonly dialect = sqliteDialect;
  /** How long all statements so far have run. */
  spentMs = 0;
  /** Why the process is gone. */
  ended: Error | null = null;
  private readonly child: ChildProcess;
  private readonly pending: PendingRequest[] = [];

  private constructor(
    private readonly limits: Limits,
    private readonly patient: boolean,
  ) {
    const lost = (cause: unknown): void =>
      this.end(
        Object.assign(
          new Refusal(
            'BUSY',
            localized((messages) => messages.interrupted),
          ),
          { cause },
        ),
      );
    this.child = fork(PROGRAM, {
      serialization: 'advanced',
      execArgv: ['--max-semi-space-size=2'],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
      .on('message', (answer: ChildReply) => this.hear(answer))
      .on('error', lost)
      .on('exit', lost);
  }

  /** With `patient`, statements may take any time. */
  static async open(file: string, limits: Limits, patient: boolean): Promise<ChildConnection> {
    const connection = new ChildConnection(limits, patient);
    await connection.ask({ kind: 'open', file, limits, patient }).catch((error: Error) => {
      connection.end(error);
      throw error;
    });
    return connection;
  }

  async all(statement: Sql): Promise<unknown[][]> {
    return (await this.askInTime({ kind: 'all', statement })).rows;
  }

  first(statement: Sql, bytes: number): Promise<FirstRows> {
    return this.askInTime({ kind: 'first', statement, bytes });
  }

  async run(statement: Sql): Promise<void> {
    await this.ask({ kind: 'run', statement });
  }

  async insert(table: string, columns: SqlColumn[], rows: Parameter[][]): Promise<void> {
    await this.ask({ kind: 'insert', table, columns, rows });
  }

  end(
    reason: Error = new Refusal(
      'BUSY',
      localized((messages) => messages.stopping),
    ),
  ): void {
    this.ended ??= reason;
    this.child.kill('SIGKILL');
    for (const pending of this.pending.splice(0)) pending.reject(this.ended);
  }

  private async askInTime(order: ChildRequest): Promise<FirstRows> {
    const timer = this.patient
      ? undefined
      : setTimeout(() => this.end(tookTooLong(this.limits)), this.limits.readSeconds * 1000);
    try {
      return await this.ask(order);
    } finally {
      clearTimeout(timer);
    }
  }

  private ask(order: ChildRequest): Promise<FirstRows> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.pending.push({ found: noRows(), resolve, reject });
      this.child.send(order);
    });
  }

  private hear(answer: ChildReply): void {
    const [pending] = this.pending;
    if (!pending) return;
    if ('failure' in answer) {
      this.pending.shift();
      if (answer.failure === 'overflow')
        return pending.reject(new Overflow(answer.message as Overflow['of']));
      if (answer.failure === 'overdue') return pending.reject(tookTooLong(this.limits));
      const error = Object.assign(new Error(answer.message), { code: answer.code });
      return pending.reject(explainDiskFault(error));
    }
    pending.found.rows.push(...answer.rows);
    pending.found.sizes.push(...answer.sizes);
    pending.found.isCut = answer.isCut;
    if (!answer.isLast) return;
    this.spentMs += answer.milliseconds;
    this.pending.shift();
    pending.resolve(pending.found);
  }
}
