import { loadDefinition } from '../../core/definition/load-definition.ts';
import type { App } from '../../core/definition/model.ts';
import { formatProblem } from '../../core/definition/problems.ts';
import type { Limits } from '../../core/limits.ts';
import { NO_RENAMES } from '../../core/migration/rename-map.ts';
import { DatabaseUnusable, type Connection, type Database } from '../db/database.ts';
import { addStorage, lacksIndexes, updateIndexes } from '../db/entities/schema.ts';
import { definitionAfter, storeDefinition } from '../db/stores/definitions.ts';
import { OPERATOR } from './actor.ts';
import { Records, type TransactionOptions } from './records.ts';
import type { Writer } from './write/writer.ts';

/** Loads a definition that was valid when it was stored. */
export function loadStored(source: string, limits: Limits): App {
  const { app, problems } = loadDefinition(source, limits);
  if (app) return app;
  throw new DatabaseUnusable(
    problems.map((problem) => formatProblem('the applied definition', problem)).join('\n'),
  );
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
      this.database.forgetStatements();
      this.latest = new Records(
        this.database,
        loadStored(stored.source, this.limits),
        stored.revision,
        this.limits,
      );
    }
    return this.latest;
  }

  /** The records under a revision that was just read from the database, if this process has that revision loaded. */
  loaded(revision: number): Records | null {
    return this.latest?.revision === revision ? this.latest : null;
  }

  async current(connection?: Connection): Promise<Records> {
    const records = await this.applied(connection);
    if (!records) throw new DatabaseUnusable('The database holds no app yet.');
    return records;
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
        await this.install(connection, app);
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

  /** Creates an app with no records. The result uses this `App` object, and not a copy loaded from the database. */
  async begin(app: App): Promise<Records> {
    await this.create(app, () => Promise.resolve());
    return (this.latest = new Records(this.database, app, 1, this.limits));
  }

  /** Gives a database its first definition, unless another process has just done so. */
  beginIfEmpty(app: App): Promise<void> {
    return this.database.write(
      async (connection) => void ((await this.applied(connection)) ?? (await this.install(connection, app))),
      { alone: true },
    );
  }

  /** Builds any missing indexes, since another release may derive different ones from the same definition. */
  async completeIndexes(): Promise<void> {
    const { app } = await this.current();
    if (!(await this.database.lookUp((connection) => lacksIndexes(connection, app)))) return;
    await this.database.write(
      async (connection) => updateIndexes(connection, (await this.current(connection)).app),
      { alone: true },
    );
    await this.database.analyse('all');
  }

  private async install(connection: Connection, app: App): Promise<void> {
    await addStorage(connection, [...app.entities.values()], []);
    await updateIndexes(connection, app);
    const first = {
      revision: 1,
      source: app.source,
      applied_at: new Date().toISOString(),
      applied_by: null,
      changes: [],
    };
    await storeDefinition(connection, first, NO_RENAMES);
  }
}
