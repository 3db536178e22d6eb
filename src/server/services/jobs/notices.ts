import type { Me } from '../../../core/protocol/app-view.ts';
import type { Notice } from '../../../core/protocol/jobs.ts';
import type { Database } from '../../db/database.ts';
import { countUnread, markRead, noticesOf } from '../../db/stores/notices.ts';
import type { PageRequest } from '../../db/stores/paging.ts';

/** Each person's own notices. */
export class Notices {
  constructor(private readonly database: Database) {}

  list(me: Me, page: PageRequest): Promise<Notice[]> {
    return this.database.lookUp((connection) => noticesOf(connection, me.id, page));
  }

  countUnread(me: Me): Promise<number> {
    return this.database.lookUp((connection) => countUnread(connection, me.id));
  }

  markRead(me: Me, ids?: string[]): Promise<void> {
    return this.database.write((connection) => markRead(connection, me.id, ids, new Date().toISOString()));
  }
}
