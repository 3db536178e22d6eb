import type { StepOperation, Webhook } from '../../../core/definition/model.ts';
import { entityKey } from '../../../core/definition/schema-keys.ts';
import { literal } from '../../../core/expression/build.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import { usesVariable, withOperands, type Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { Fingerprints } from '../../../core/migration/fingerprint.ts';
import type { NoticeParts } from '../../db/stores/notices.ts';
import { enqueue } from '../../db/stores/outbox.ts';
import { newId } from '../ids.ts';
import { HIDDEN, quoted } from '../messages.ts';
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
  const view = new UnitOfWork(recipient.caller, recipient.connection);
  const isReadable = async ({ entity, id }: RecordValue): Promise<boolean> =>
    (await view.selectVisible({ entity, ids: [id], fields: [], trash: 'too' })).length > 0;
  const read = (expression: Expression): ReturnType<typeof readWithSources> =>
    readWithSources(recipient, expression, { ...variables, me: caller.evalContext.me });
  const readsOwn = await isReadable(own);
  // For someone who may not read the action's record, the other record stands in its place.
  const standIn =
    leadsTo && !readsOwn ? ((await evaluate(leadsTo, environment)) as RecordValue | null) : null;
  const mayRead = standIn ? await isReadable(standIn) : readsOwn;
  const { entity, id } = standIn ?? own;

  const parts: NoticeParts = { revision: options.revision, pieces: [] };
  const { pieces } = parts;
  for (const piece of template) {
    if (typeof piece === 'string') {
      pieces.push(piece);
      continue;
    }
    const expression = standIn && mayRead ? readFrom(standIn, leadsTo!, piece.expression) : piece.expression;
    const needsOwn = usesVariable(expression, (name) => name === 'self' || name === 'old');
    const found = !readsOwn && needsOwn ? HIDDEN : await read(expression);
    if (found !== HIDDEN)
      pieces.push({ text: quoted(piece, found.value, recipient.caller.app), sources: found.sources });
    else if (mayRead) pieces.push(caller.hiddenWord);
    else return;
  }
  const way = leadsTo && readsOwn ? await read(leadsTo) : HIDDEN;
  if (way !== HIDDEN && way.value instanceof RecordValue) {
    const other = { entity: entityKey(way.value.entity), id: way.value.id };
    parts.leadsTo = { ...other, sources: [...way.sources, { thing: other.entity, id: other.id }] };
  }
  const notice = {
    message: pieces.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join(''),
    record: mayRead ? { entity: entity.name, id } : null,
    at: caller.evalContext.now,
    parts,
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
