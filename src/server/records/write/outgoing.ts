import type { Webhook } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { usesVariable, type Template } from '../../../core/expression/expression.ts';
import type { RecordValue, Value } from '../../../core/expression/values.ts';
import type { NoticeParts } from '../../db/stores/notices.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { newId } from '../ids.ts';
import { HIDDEN } from '../messages.ts';
import { fillJsonTemplate } from '../json-template.ts';
import { readWithSources } from '../read/notice-sources.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { recipientOf, sendNotice } from './notices.ts';
import type { WriteOperation } from './operation.ts';

/* Notices and calls are rows of the transaction, so they leave only after its commit, and never if it is refused. */

/**
 * A notice says what its recipient may read. `me` in it is still the person who acts. Someone who may not read the record
 * is told only what they can read in full, since "Invoice hidden for hidden" would help nobody.
 */
export async function notify(
  operation: WriteOperation,
  userId: string,
  template: Template,
  variables: Readonly<Record<string, Value>>,
): Promise<void> {
  const { unitOfWork, caller, options } = operation.transaction;
  const recipient = await recipientOf(unitOfWork, userId);
  if (!recipient) return;
  operation.spend();
  const { entity, id } = variables.self as RecordValue;
  const view = new UnitOfWork(recipient.caller, recipient.connection);
  const mayRead = (await view.selectVisible({ entity, ids: [id], fields: [], trash: 'too' })).length > 0;

  const pieces: NoticeParts['pieces'] = [];
  for (const piece of template) {
    if (typeof piece === 'string') {
      pieces.push(piece);
      continue;
    }
    const value = await readWithSources(recipient, piece, { ...variables, me: caller.evalContext.me });
    if (
      !mayRead &&
      (value === HIDDEN || usesVariable(piece.expression, (name) => name === 'self' || name === 'old'))
    )
      return;
    pieces.push(value === HIDDEN ? caller.hiddenWord : value);
  }
  const notice = {
    message: pieces.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join(''),
    record: mayRead ? { entity: entity.name, id } : null,
    at: caller.evalContext.now,
    parts: { revision: options.revision, pieces },
  };
  await sendNotice(recipient.connection, recipient.caller.actor.me!, notice, options.quiet);
}

export async function callWebhook(
  operation: WriteOperation,
  webhook: Webhook,
  environment: Environment,
): Promise<void> {
  const { unitOfWork, caller, options } = operation.transaction;
  operation.spend();
  const body = JSON.stringify(await fillJsonTemplate(webhook.body, environment));
  const call = {
    id: newId(),
    kind: 'webhook' as const,
    target: webhook.name,
    body,
    link: null,
    created_at: caller.evalContext.now,
  };
  if (!options.quiet) await enqueue(await unitOfWork.connection(), call);
}
