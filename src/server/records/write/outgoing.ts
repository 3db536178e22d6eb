import type { Webhook } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { usesVariable, type Template } from '../../../core/expression/expression.ts';
import type { RecordValue, Value } from '../../../core/expression/values.ts';
import type { NoticeParts } from '../../db/stores/notices.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { newId } from '../ids.ts';
import { HIDDEN } from '../messages.ts';
import { fillOutline } from '../outline.ts';
import { readWithSources } from '../read/notice-sources.ts';
import { Workspace } from '../workspace.ts';
import { recipientOf, sendNotice } from './notices.ts';
import type { Operation } from './operation.ts';

/* Notices and calls are rows of the transaction, so they leave only after its commit, and never if it is refused. */

/**
 * A notice says what its recipient may read. `me` in it is still the person who acts. Someone who may not read the record
 * is told only what they can read in full, since "Invoice hidden for hidden" would help nobody.
 */
export async function notify(
  operation: Operation,
  userId: string,
  template: Template,
  variables: Readonly<Record<string, Value>>,
): Promise<void> {
  const { workspace, caller, options } = operation.transaction;
  const recipient = await recipientOf(workspace, userId);
  if (!recipient) return;
  operation.spend();
  const { entity, id } = variables.self as RecordValue;
  const view = new Workspace(recipient.caller, recipient.connection);
  const mayRead = (await view.selectVisible({ entity, ids: [id], fields: [], trash: 'too' })).length > 0;

  const pieces: NoticeParts['pieces'] = [];
  for (const piece of template) {
    if (typeof piece === 'string') {
      pieces.push(piece);
      continue;
    }
    const value = await readWithSources(recipient, piece, { ...variables, me: caller.circumstances.me });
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
    at: caller.circumstances.now,
    parts: { revision: options.revision, pieces },
  };
  await sendNotice(recipient.connection, recipient.caller.actor.me!, notice, options.quiet);
}

export async function callWebhook(
  operation: Operation,
  webhook: Webhook,
  environment: Environment,
): Promise<void> {
  const { workspace, caller, options } = operation.transaction;
  operation.spend();
  const body = JSON.stringify(await fillOutline(webhook.body, environment));
  const call = {
    id: newId(),
    kind: 'webhook' as const,
    target: webhook.name,
    body,
    link: null,
    created_at: caller.circumstances.now,
  };
  if (!options.quiet) await enqueue(await workspace.connection(), call);
}
