import type { Connection } from './database.ts';
import { sql } from './sql.ts';

/**
 * Does the work within a transaction and takes back what it wrote. If the work throws, nothing is taken back, so the
 * transaction must end.
 */
export async function tryOut<Result>(connection: Connection, work: () => Promise<Result>): Promise<Result> {
  await connection.run(sql`SAVEPOINT trial`);
  const result = await work();
  await connection.run(sql`ROLLBACK TO trial`);
  await connection.run(sql`RELEASE trial`);
  return result;
}
