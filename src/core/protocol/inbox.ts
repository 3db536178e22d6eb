import { z } from 'zod';
import { boolean, string, strings } from './common.ts';
import { RecordJson } from './records.ts';
import { defineRoutes } from './route.ts';

/** The records that wait for an action of the caller's, longest waiting first. */
const Inbox = z.object({
  groups: z.array(
    z.object({
      entity: string,
      /** Each record has its titles, and the fields of its entity's usual columns. */
      items: z.array(z.object({ record: RecordJson, actions: strings })),
      more: boolean,
    }),
  ),
});
export type Inbox = z.infer<typeof Inbox>;

export const inboxRoutes = defineRoutes('General', {
  'GET /inbox': { access: 'user', id: 'inbox', summary: 'List what waits for your action', reply: Inbox },
});
