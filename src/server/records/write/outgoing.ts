import type { Webhook } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import type { Template } from '../../../core/expression/expression.ts';
import type { RecordValue, Value } from '../../../core/expression/values.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { actorFor, Caller } from '../actor.ts';
import { newId } from '../ids.ts';
import { renderMessage } from '../messages.ts';
import { fillOutline } from '../outline.ts';
import { Workspace } from '../workspace.ts';
import { sendNotice } from './notices.ts';
import type { Operation } from './operation.ts';

/* Notices and calls are rows of the transaction, so they leave only after its commit, and never if it is refused. */

/** A notice says what its recipient may read. `me` in it is still the person who acts. */
export async function notify(
  operation: Operation,
  userId: string,
  template: Template,
  variables: Readonly<Record<string, Value>>,
): Promise<void> {
  const { workspace, caller, options } = operation.transaction;
  const { now: at, me } = caller.circumstances;
  const user = await workspace.row(caller.app.user, userId);
  if (!user?.active) return;
  operation.spend();
  const connection = await workspace.connection();
  const person = user as unknown as Me;
  const recipient = new Workspace(
    new Caller(caller.app, caller.limits, actorFor(person), new Date(at)),
    connection,
  );
  const message = await renderMessage(recipient, template, { ...variables, me });
  const { entity, id } = variables.self as RecordValue;
  const mayOpen = (await recipient.selectVisible({ entity, ids: [id], fields: [] })).length > 0;
  const record = mayOpen ? { entity: entity.name, id } : null;
  await sendNotice(connection, person, { message, at, record }, options.quiet);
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
