import type { Me } from '../../../core/protocol/app-view.ts';
import type { Database } from '../../db/database.ts';
import { findNotice, markRead } from '../../db/stores/notices.ts';
import type { Outgoing } from '../../db/stores/outbox.ts';
import { OPERATOR } from '../../records/actor.ts';
import { readNotice } from './read.ts';
import type { Records } from '../../records/records.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { recipientOf } from '../../records/write/notices.ts';
import { chosenLanguage } from '../preferences/service.ts';

export { countUnread, listNotices } from './read.ts';

/**
 * Rebuilds a notice's mail with the recipient's current access and address. Null if they may no longer read
 * the notice.
 */
export async function withPresentNotice(records: Records, mail: Outgoing): Promise<Outgoing | null> {
  const { notice_id: id } = mail;
  if (!id) return mail;
  return records.read(OPERATOR, async ({ caller, connection }) => {
    const stored = await findNotice(connection, id);
    if (!stored) return null;
    const language = await chosenLanguage(connection, stored.userId);
    const recipient = await recipientOf(new UnitOfWork(caller, connection), stored.userId, language);
    const notice = recipient && (await readNotice(recipient, stored));
    if (!notice) return null;
    const link = notice.record && `/r/${notice.record.entity}/${notice.record.id}`;
    return { ...mail, target: recipient.caller.actor.me!.email, body: notice.message, link };
  });
}

/** Each person's own notices. */
export class Notices {
  constructor(private readonly database: Database) {}

  markRead(me: Me, ids?: string[]): Promise<void> {
    return this.database.write((connection) => markRead(connection, me.id, ids, new Date().toISOString()));
  }
}
