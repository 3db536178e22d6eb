import type { Context } from 'hono';
import type { Entity } from '../../core/definition/model.ts';
import type { Me } from '../../core/protocol/app-view.ts';
import type { Viewing } from '../../core/protocol/handbook.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { recordMessages } from '../../core/messages/topics.ts';
import type { Actor } from '../records/actor.ts';
import type { Records } from '../records/records.ts';
import type { Credential } from '../features/auth/service.ts';
import type { Instance } from '../instance.ts';

export interface Api {
  Variables: {
    instance: Instance;
    /** Under the definition that was applied when the request came. */
    records: Records;
    actor: Actor;
    credential: Credential | null;
    /** Set while an admin views the app as `actor`. */
    viewing: Viewing | null;
  };
}

export type ApiContext = Context<Api>;

export function entityOf(c: ApiContext): Entity {
  return c.get('records').entity(c.get('actor'), c.req.param('entity') ?? '');
}

export function signedInUser(c: ApiContext): Me {
  if (!c.var.actor.me) throw new Refusal('UNAUTHENTICATED', (locale) => recordMessages(locale).signIn);
  return c.var.actor.me;
}

/** `deed` ends the sentence "Only an admin may …". */
export function requireAdmin(c: ApiContext, deed: string): Instance {
  const caller = c.var.records.caller(c.var.actor);
  if (!caller.access.isAdmin) throw caller.forbidden(`Only an admin may ${deed}.`);
  return c.var.instance;
}
