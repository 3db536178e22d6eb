import { loadDefinition } from '../../../core/definition/load-definition.ts';
import type { App } from '../../../core/definition/model.ts';
import { formatProblem } from '../../../core/definition/problems.ts';
import type { Limits } from '../../../core/limits.ts';
import { compareDefinitions } from '../../../core/migration/compare.ts';
import type { Change } from '../../../core/migration/document-changes.ts';
import { DatabaseUnusable, type Connection, type Database } from '../../db/database.ts';
import { definitionAfter, storeDefinition } from '../../db/stores/definitions.ts';
import { OPERATOR } from '../../records/actor.ts';
import { Records, type TransactionOptions } from '../../records/records.ts';
import type { Writer } from '../../records/write/writer.ts';
import { migrate } from './migrate.ts';

export interface Outcome {
  changes: Change[];
  /** Why the changes cannot be made to this database. */
  obstacles: string[];
  applied: boolean;
}

/** `plan` only looks, `additions` applies a change that only adds, and `all` applies any that loses nothing. */
export type Mode = 'plan' | 'additions' | 'all';

class TakenBack extends Error {
  constructor(readonly outcome: Outcome) {
    super();
  }
}

/** The definition that the database holds, which is the one that every process serves. */
export class Definitions {
  private latest: Records | null = null;

  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
  ) {}

  /** The records under the applied definition, or null before the first. It notices what other processes apply. */
  async applied(connection?: Connection): Promise<Records | null> {
    if (!connection) return this.database.lookUp((own) => this.applied(own));
    const stored = await definitionAfter(connection, this.latest?.revision ?? 0);
    if (stored && stored.revision > (this.latest?.revision ?? 0)) {
      const { app, problems } = loadDefinition(stored.source, this.limits);
      if (!app)
        throw new DatabaseUnusable(
          problems.map((problem) => formatProblem('the applied definition', problem)).join('\n'),
        );
      this.latest = new Records(this.database, app, stored.revision, this.limits);
    }
    return this.latest;
  }

  async current(connection?: Connection): Promise<Records> {
    const records = await this.applied(connection);
    if (!records) throw new DatabaseUnusable('The database holds no app yet.');
    return records;
  }

  /** Compares a definition with the applied one and the data, in one transaction that is kept only if the mode allows. */
  async adopt(app: App, mode: Mode): Promise<Outcome> {
    if ((await this.applied())?.app.source === app.source)
      return { changes: [], obstacles: [], applied: false };
    try {
      return await this.database.write((connection) => this.adoptWithin(connection, app, mode), {
        alone: true,
      });
    } catch (error) {
      if (error instanceof TakenBack) return error.outcome;
      throw error;
    }
  }

  /** Makes a new app and its first records together, so that a failure leaves the database empty. */
  create<T>(
    app: App,
    fill: (writer: Writer) => Promise<T>,
    options?: Pick<TransactionOptions, 'at'>,
  ): Promise<T> {
    return this.database.write(
      async (connection) => {
        if (await this.applied(connection))
          throw new DatabaseUnusable(
            'The database holds an app already. Give the new one a database of its own.',
          );
        await this.adoptWithin(connection, app, 'all');
        return new Records(this.database, app, 1, this.limits).writeWithin(
          connection,
          OPERATOR,
          fill,
          options,
        );
      },
      { alone: true },
    );
  }

  /** Makes a new app with no records, and gives them under this very definition rather than one read back. */
  async begin(app: App): Promise<Records> {
    await this.create(app, () => Promise.resolve());
    return (this.latest = new Records(this.database, app, 1, this.limits));
  }

  private async adoptWithin(connection: Connection, app: App, mode: Mode): Promise<Outcome> {
    const before = await this.applied(connection);
    const migration = compareDefinitions(before?.app ?? null, app);
    const { changes } = migration;
    const revision = (before?.revision ?? 0) + 1;
    const caller = new Records(this.database, app, revision, this.limits).caller(OPERATOR);
    const allowed = mode !== 'additions' || changes.every((change) => change.kind === 'addition');
    const obstacles =
      migration.obstacles.length === 0 && allowed
        ? await migrate(connection, caller, migration)
        : migration.obstacles;
    if (obstacles.length > 0 || !allowed || mode === 'plan')
      throw new TakenBack({ changes, obstacles, applied: false });
    await storeDefinition(connection, { revision, source: app.source }, caller.circumstances.now);
    return { changes, obstacles, applied: true };
  }
}
