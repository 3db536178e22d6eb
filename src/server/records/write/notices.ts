import type { Me } from '../../../core/protocol/app-view.ts';
import type { Connection } from '../../db/database.ts';
import { storeNotice, type StoredNotice } from '../../db/stores/notices.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { actorFor, Caller } from '../actor.ts';
import { newId } from '../ids.ts';
import type { Reader } from '../read/reader.ts';
import type { UnitOfWork } from '../unit-of-work.ts';

/** Another user's view of the records at the same moment, or null if they are deactivated. */
export async function recipientOf(
  unitOfWork: UnitOfWork,
  userId: string,
  language?: string,
): Promise<Reader | null> {
  const { app, limits, evalContext } = unitOfWork.caller;
  const user = await unitOfWork.unrestrictedRow(app.user, userId);
  if (!user?.active) return null;
  const caller = new Caller(
    app,
    limits,
    actorFor(user as unknown as Me, language),
    new Date(evalContext.now),
  );
  return { caller, connection: await unitOfWork.connection() };
}

/** A notice in the app, and the same by mail unless it is `quiet`. The mail is worded again when it is sent. */
export async function sendNotice(
  connection: Connection,
  { id: userId, email: target }: Pick<Me, 'id' | 'email'>,
  notice: Pick<StoredNotice, 'message' | 'at' | 'record'> &
    Partial<Pick<StoredNotice, 'commentId' | 'parts'>>,
  quiet = false,
): Promise<void> {
  const id = newId();
  await storeNotice(connection, { id, userId, commentId: null, parts: null, ...notice });
  const mail = {
    id: newId(),
    created_at: notice.at,
    target,
    body: notice.message,
    link: null,
    notice_id: id,
  };
  if (!quiet) await enqueue(connection, { kind: 'mail', ...mail });
}
