import { z } from 'zod';
import { ADMIN } from '../definition/names.ts';
import { NamedUser } from './access-log.ts';
import { boolean, pageOf, PageQuery, string, strings } from './common.ts';
import { defineRoutes } from './route.ts';

const DRAFT = {
  /** Whether the app is shown as it would be with the admin's draft applied. */
  draft: boolean.optional(),
  /** Roles of the draft that the person is tried with, besides their own. */
  roles: strings.max(100).optional(),
};

/** One time that an admin viewed the app as someone else. `until` is when it ended, or will. */
const Viewing = z
  .object({
    id: string,
    at: string,
    until: string,
    admin: NamedUser,
    person: NamedUser,
    address: string,
    ...DRAFT,
  })
  .meta({ id: 'Viewing' });
export type Viewing = z.infer<typeof Viewing>;

export const viewingRoutes = defineRoutes('Definition', {
  'GET /viewings': {
    access: { admin: 'read this log' },
    id: 'listViewings',
    summary: 'List who viewed the app as whom',
    query: PageQuery,
    reply: pageOf(Viewing),
  },
  'POST /viewings': {
    access: { admin: 'view the app as someone else' },
    id: 'beginViewing',
    summary: 'View the app as someone else',
    idempotent: true,
    body: z.strictObject({ user: string, ...DRAFT }),
    status: 201,
    reply: Viewing,
  },
  /** During a viewing, the caller has the viewed person's roles, and so may be no admin. */
  'DELETE /viewings/current': {
    access: 'grants',
    id: 'endViewing',
    summary: 'Stop viewing it so',
    listed: ({ me }) => me?.roles.includes(ADMIN) === true,
  },
});
