import { vi } from 'vitest';
import { sql } from '../../src/server/db/sql.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import type { TestApp } from '../support/app.ts';

/** Creates records in one write, and gives their ids. */
export async function fill(app: TestApp, entity: string, count: number, body: (index: number) => object) {
  const records = await app.instance.definitions.current();
  return records.write(OPERATOR, (writer) =>
    writer.createAll(
      records.app.entities.get(entity),
      Array.from({ length: count }, (_, index) => ({ body: body(index) })),
      { historical: true },
    ),
  );
}

/** The reply to a request, the statements that it ran in its transaction, and the plans of those that read `table`. */
export async function watch<T>(app: TestApp, how: 'read' | 'write', table: string, send: () => Promise<T>) {
  const { database } = app.instance;
  const original = database[how].bind(database);
  let [statements, plans] = [[], []];
  const spy = vi.spyOn(database, how).mockImplementation((work, options) =>
    original((connection) => {
      // Work that is started again counts once.
      [statements, plans] = [[], []];
      const explain = connection.dialect.hasLateral ? sql`EXPLAIN` : sql`EXPLAIN QUERY PLAN`;
      const noting =
        (method) =>
        async (statement, ...rest) => {
          statements.push(statement.text ?? `INSERT INTO ${statement}`);
          if (new RegExp(`^SELECT.*"(${table})"`, 's').test(statement.text))
            plans.push(...(await connection.all(sql`${explain} ${statement}`)).map((row) => row.at(-1)));
          return connection[method](statement, ...rest);
        };
      const { dialect } = connection;
      return work({
        dialect,
        all: noting('all'),
        first: noting('first'),
        run: noting('run'),
        insert: noting('insert'),
      });
    }, options),
  );
  try {
    const reply = await send();
    return { reply, statements, plan: plans.join('\n') };
  } finally {
    spy.mockRestore();
  }
}
