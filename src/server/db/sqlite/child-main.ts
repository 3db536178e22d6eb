import { Overflow } from '../../../core/expression/values.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { noRows, type FirstRows } from '../first-rows.ts';
import type { ChildReply, ChildRequest } from './child-protocol.ts';
import { SqliteConnection } from './connection.ts';

/* The main program of a child process that runs slow reads. It exits when its parent disconnects. */

const PORTION_ROWS = 2000;

let connection: SqliteConnection;

async function carryOut(order: ChildRequest): Promise<FirstRows | void> {
  if (order.kind === 'insert') return connection.insert(order.table, order.columns, order.rows);
  if (order.kind === 'first') return connection.first(order.statement, order.bytes);
  if (order.kind === 'all') return { ...noRows(), rows: await connection.all(order.statement) };
  if (order.kind !== 'open') return connection.run(order.statement);
  connection = new SqliteConnection(order.file, order.limits);
  connection.patient = order.patient;
  // A slow read fetches rows from all over the file. If the mapping fails under it, only this process ends.
  connection.driver.exec('PRAGMA mmap_size = 2147418112');
}

const send = (answer: ChildReply): void => void process.send!(answer, () => undefined);

async function answer(order: ChildRequest): Promise<void> {
  const started = performance.now();
  try {
    const { rows, sizes, isCut } = (await carryOut(order)) ?? noRows<unknown[]>();
    const milliseconds = performance.now() - started;
    do {
      const portion = { rows: rows.splice(0, PORTION_ROWS), sizes: sizes.splice(0, PORTION_ROWS), isCut };
      send({ ...portion, isLast: rows.length === 0, milliseconds });
    } while (rows.length > 0);
  } catch (error) {
    const failure = error instanceof Overflow ? 'overflow' : error instanceof Refusal ? 'overdue' : 'other';
    const { message, code } = error as NodeJS.ErrnoException;
    send({ failure, message, code });
  }
}

process.on('message', (order: ChildRequest) => void answer(order));
// A terminal sends these to the whole group, and the parent still has requests to finish.
process.on('SIGINT', () => undefined).on('SIGTERM', () => undefined);
