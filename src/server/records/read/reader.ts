import type { Entity } from '../../../core/definition/model.ts';
import { tooLarge } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Connection } from '../../db/database.ts';
import { bytesOfValues } from '../../db/first-rows.ts';
import type { Caller } from '../actor.ts';

/** A caller on one snapshot of the database. */
export interface Reader {
  caller: Caller;
  connection: Connection;
}

/** The same refusal is given for a record that does not exist and for one that the caller may not read. */
export function notFound(caller: Caller, entity: Entity): Refusal {
  if (caller.isAnonymous && !caller.access.may('read', entity)) return caller.forbidden('');
  return new Refusal('NOT_FOUND', caller.messages.notFound({ entity: entity.label }));
}

export function requireReadable(caller: Caller, entity: Entity): void {
  if (!caller.access.may('read', entity))
    throw caller.forbidden(caller.messages.mayNotAny({ verb: 'read', plural: entity.plural }));
}

/** Refuses a reply that is too large, for routes that have no paging. */
export function withinReply<T extends object>({ limits }: Caller, answer: T): T {
  if (bytesOfValues([answer], limits.replyBytes) > limits.replyBytes) throw tooLarge(limits, 'replyBytes');
  return answer;
}
