import type { StepOperation, Webhook } from '../../../core/definition/model.ts';
import { literal } from '../../../core/expression/build.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import { usesVariable, withOperands, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { Fingerprints } from '../../../core/migration/fingerprint.ts';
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

/** With the record in the place of each path to it, so that its values need no access to the records on the way. */
function readFrom(record: RecordValue, path: Expression, expression: Expression): Expression {
  const prints = new Fingerprints((key) => key, '');
  const wanted = prints.of(path);
  const replaced = (node: Expression): Expression =>
    node.type.kind === 'record' && prints.of(node) === wanted
      ? literal(new RecordValue(record.entity, record.id), node.type)
      : withOperands(node, node.operands.map(replaced));
  return replaced(expression);
}

/**
 * A notice says what its recipient may read. `me` in it is still the person who acts. Someone who may not read the record
 * that it leads to is told only what they can read in full, since "Invoice hidden for hidden" would help nobody.
 */
export async function notify(
  operation: WriteOperation,
  userId: string,
  { message: template, leadsTo }: StepOperation & { kind: 'notify' },
  environment: Environment,
): Promise<void> {
  const { unitOfWork, caller, options } = operation.transaction;
  const recipient = await recipientOf(unitOfWork, userId);
  if (!recipient) return;
  operation.spend();
  const { variables } = environment;
  const own = variables.self as RecordValue;
  const other = leadsTo && ((await evaluate(leadsTo, environment)) as RecordValue | null);
  const view = new UnitOfWork(recipient.caller, recipient.connection);
  const isReadable = async ({ entity, id }: RecordValue): Promise<boolean> =>
    (await view.selectVisible({ entity, ids: [id], fields: [], trash: 'too' })).length > 0;
  const readsOwn = await isReadable(own);
  const mayRead = other ? await isReadable(other) : readsOwn;
  const { entity, id } = other ?? own;

  const pieces: NoticeParts['pieces'] = [];
  for (const piece of template) {
    if (typeof piece === 'string') {
      pieces.push(piece);
      continue;
    }
    const expression = other && mayRead ? readFrom(other, leadsTo, piece.expression) : piece.expression;
    const value =
      !readsOwn && usesVariable(expression, (name) => name === 'self' || name === 'old')
        ? HIDDEN
        : await readWithSources(
            recipient,
            { ...piece, expression },
            { ...variables, me: caller.evalContext.me },
          );
    if (!mayRead && value === HIDDEN) return;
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
