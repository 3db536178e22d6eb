import type { App, Row } from '../../../core/definition/model.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import type { Delivery } from '../../../core/protocol/jobs.ts';
import type { Connection } from '../../db/database.ts';
import { removeMark, writeMark } from '../../db/stores/marks.ts';
import { updateDelivery } from '../../db/stores/outbox.ts';
import { marksOfSchedule } from '../../ticks.ts';
import { SCHEDULE_NAME } from './backup-folder.ts';
import { columnsOf, systemTable } from './store.ts';

/* Work that has reached the world outside the database is not undone by a restore, and so must not be done again. */

/** The columns that give a delivery's status, without its body. */
export const DELIVERY_COLUMNS = ['id', 'status', 'attempts', 'created_at', 'next_at', 'result'];

/** The last attempt at a delivery comes sooner than this. */
const RETRIES_END_MS = 2 * 24 * 60 * 60 * 1000;

/**
 * Copies the later status of each delivery into the restored database. Old delivered rows are purged, so an
 * old delivery that the replaced database lacks may have been sent, and is left for an admin to retry.
 */
export async function keepDeliveries(connection: Connection, app: App, later: Row[]): Promise<void> {
  const outcomes = new Map(later.map((row) => [row.id, row]));
  const doubtful = { status: 'failed', next_at: null, result: refusalMessages(app.locale).maybeDelivered };
  for (const row of await columnsOf(connection, systemTable(connection, '_outbox'), DELIVERY_COLUMNS)) {
    if (row.status === 'delivered') continue;
    const isOld = Date.now() - Date.parse(row.created_at as string) > RETRIES_END_MS;
    const outcome = outcomes.get(row.id) ?? (isOld && row.status === 'pending' ? doubtful : null);
    if (outcome) await updateDelivery(connection, { ...row, ...outcome } as unknown as Delivery);
  }
}

/** Otherwise each restore would set off a backup, and someone who tries one after another would push the older ones out. */
export async function keepBackupSchedule(connection: Connection, laterMarks: Row[]): Promise<void> {
  for (const name of marksOfSchedule(SCHEDULE_NAME)) {
    const mark = laterMarks.find((row) => row.name === name);
    await (mark ? writeMark(connection, name, mark.value as string) : removeMark(connection, name));
  }
}
