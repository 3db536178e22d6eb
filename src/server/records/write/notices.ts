import type { Me } from '../../../core/protocol/app-view.ts';
import type { Notice } from '../../../core/protocol/jobs.ts';
import type { Connection } from '../../db/database.ts';
import { storeNotice } from '../../db/stores/notices.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { newId } from '../ids.ts';

/** A notice in the app, and the same by mail unless it is `quiet`. */
export async function sendNotice(
  connection: Connection,
  to: Pick<Me, 'id' | 'email'>,
  notice: Omit<Notice, 'id' | 'read'>,
  quiet = false,
): Promise<void> {
  const { message: body, at: created_at, record } = notice;
  await storeNotice(connection, to.id, { id: newId(), ...notice });
  const link = record && `/r/${record.entity}/${record.id}`;
  if (!quiet)
    await enqueue(connection, { id: newId(), created_at, kind: 'mail', target: to.email, body, link });
}
