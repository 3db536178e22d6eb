import type { App, Entity } from '../../core/definition/model.ts';
import { Overflow } from '../../core/expression/values.ts';
import type { Limits } from '../../core/limits.ts';
import { invalid, Refusal } from '../../core/protocol/problems.ts';
import { suggest } from '../../core/suggest.ts';
import { aboutOverflow, localized } from '../../core/messages/topics.ts';
import type { Connection, Database } from '../db/database.ts';
import { MeteredConnection } from '../db/metered-connection.ts';
import { latestRevision } from '../db/stores/definitions.ts';
import { Caller, type Actor } from './actor.ts';
import type { Reader } from './read/reader.ts';
import { Writer } from './write/writer.ts';
import type { WriterOptions } from './write/transaction.ts';

export interface TransactionOptions extends WriterOptions {
  /** Does everything, and then rolls it back. */
  dryRun?: boolean;
  /** No other write runs beside it, and the work is never repeated: for imports, which cannot be replayed. */
  alone?: boolean;
  /** The moment that the write happens at, for scenarios and sample data. */
  at?: Date;
}

export type RecordsDatabase = Pick<Database, 'read' | 'write' | 'analyse'>;

class DryRunOver<T> extends Error {
  constructor(readonly result: T) {
    super();
  }
}

/** The entry point for reading and writing the records of one revision of an app. */
export class Records {
  constructor(
    private readonly database: RecordsDatabase,
    readonly app: App,
    readonly revision: number,
    readonly limits: Limits,
  ) {}

  caller(actor: Actor, at = new Date()): Caller {
    return new Caller(this.app, this.limits, actor, at);
  }

  entity(actor: Actor, name: string): Entity {
    const entity = this.app.entities.get(name);
    const caller = this.caller(actor);
    if (entity && (!caller.isAnonymous || caller.access.hasAnyGrant(entity))) return entity;
    if (caller.isAnonymous) throw caller.forbidden('');
    const known = [...this.app.entities.values()].filter((other) => caller.access.hasAnyGrant(other));
    const hint = suggest(
      name,
      known.map((other) => other.name),
    );
    throw new Refusal('NOT_FOUND', `There is no entity "${name.slice(0, 100)}". ${hint ?? ''}`.trim());
  }

  /**
   * Runs reads on one snapshot. Unless the work is `long`, it is restarted elsewhere if it proves slow, so it
   * must have no side effects.
   */
  async read<T>(
    actor: Actor,
    work: (reader: Reader) => Promise<T>,
    { at, long }: { at?: Date; long?: boolean } = {},
  ): Promise<T> {
    try {
      return await this.database.read(
        async (connection) => {
          await this.requireCurrent(connection);
          // Long work releases each page before it reads the next, so it is not metered.
          const bounded = long ? connection : new MeteredConnection(connection, this.limits);
          return work({ caller: this.caller(actor, at), connection: bounded });
        },
        { caller: actor.me?.id ?? actor.roles.join(), long },
      );
    } catch (error) {
      throw error instanceof Overflow ? new Refusal('BAD_REQUEST', aboutOverflow(error)) : error;
    }
  }

  /** One transaction. Unless it is `alone`, the work runs again after a conflict, so it must have no other effects. */
  async write<T>(
    actor: Actor,
    work: (writer: Writer) => Promise<T>,
    options: TransactionOptions = {},
  ): Promise<T> {
    try {
      return await this.database.write(async (connection) => {
        const result = await this.writeWithin(connection, actor, work, options);
        if (options.dryRun) throw new DryRunOver(result);
        return result;
      }, options);
    } catch (error) {
      if (error instanceof DryRunOver) return error.result as T;
      throw error;
    }
  }

  /** For a service whose own transaction holds more than records. A refusal must end that transaction. */
  async writeWithin<T>(
    connection: Connection,
    actor: Actor,
    work: (writer: Writer) => Promise<T>,
    options: TransactionOptions = {},
  ): Promise<T> {
    try {
      await this.requireCurrent(connection);
      const writer = new Writer(this.caller(actor, options.at), connection, {
        ...options,
        revision: this.revision,
        // An import's dry run answers only with counts.
        redacts: options.dryRun && !options.alone,
      });
      const result = await work(writer);
      await writer.finish();
      return result;
    } catch (error) {
      throw error instanceof Overflow
        ? invalid([
            {
              code: 'BAD_VALUE',
              field: null,
              message: aboutOverflow(error)(actor.language ?? this.app.locale),
            },
          ])
        : error;
    }
  }

  /** Call this after loading many records, so that queries are planned for them. */
  analyse(): Promise<void> {
    return this.database.analyse('grown');
  }

  /** A request that was under way while a change was applied must not go on under the old rules, grants and names. */
  private async requireCurrent(connection: Connection): Promise<void> {
    if ((await latestRevision(connection)) !== this.revision)
      throw new Refusal(
        'BUSY',
        localized((messages) => messages.appChanged),
      );
  }
}
