import type { Context } from 'hono';
import type { Me } from '../../core/protocol/app-view.ts';
import type { Viewing } from '../../core/protocol/viewings.ts';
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
    /** The language of the reply, if the caller has chosen or asked for one. */
    language: string | undefined;
    credential: Credential | null;
    /** Set while an admin views the app as `actor`. */
    viewing: Viewing | null;
  };
}

export type ApiContext = Context<Api>;

export function signedInUser({ me }: Pick<Actor, 'me'>): Me {
  if (!me) throw new Refusal('UNAUTHENTICATED', (locale) => recordMessages(locale).signIn);
  return me;
}
