/* Whoever is mentioned in a record of a conversation gets a notice, which leads to the record that the conversation is on. */
import {
  declaredFields,
  isRef,
  type Entity,
  type Field,
  type Ref,
  type Row,
} from '../../../core/definition/model.ts';
import { asText, field, self } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { perObject } from '../../../core/per-object.ts';
import { shortened } from '../../../core/shortened.ts';
import type { NoticePiece } from '../../db/stores/notices.ts';
import { HIDDEN } from '../messages.ts';
import { findMentions } from '../read/mentioned.ts';
import { readWithSources } from '../read/notice-sources.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { recipientOf, sendNotice } from './notices.ts';
import type { Transaction, WrittenRecord } from './transaction.ts';

const QUOTED_CHARACTERS = 200;

const conversationRefs = perObject((entity: Entity) =>
  declaredFields(entity)
    .filter(isRef)
    .filter(({ conversation }) => conversation),
);

/** A long import looks at some of its records more than once. */
const handled = new WeakSet<WrittenRecord>();

/** Says whether they could be told. */
async function tell(
  { unitOfWork, caller, options }: Transaction,
  userId: string,
  via: Ref,
  row: Row,
): Promise<boolean> {
  const recipient = await recipientOf(unitOfWork, userId);
  if (!recipient) return false;
  const parent = new RecordValue(via.target, row[via.name] as string);
  const view = new UnitOfWork(recipient.caller, recipient.connection);
  if ((await view.selectVisible({ entity: parent.entity, ids: [parent.id], fields: [] })).length === 0)
    return false;
  const read = async (record: RecordValue, value: Expression): Promise<NoticePiece | typeof HIDDEN> => {
    const found = await readWithSources(recipient, asText(value), { self: record });
    return found === HIDDEN ? HIDDEN : { text: (found.value as string | null) ?? '', sources: found.sources };
  };
  const said = await read(
    new RecordValue(via.entity, row.id as string),
    field(self(via.entity), via.conversation!.text),
  );
  if (said === HIDDEN) return false;

  const titleOf = async (record: RecordValue): Promise<typeof said | null> => {
    const title = await read(record, self(record.entity));
    return title === HIDDEN || title.text === '' ? null : title;
  };
  const [author, about] = [await titleOf(caller.evalContext.me!), await titleOf(parent)];
  const heading = {
    text: recipient.caller.messages.mentioned({
      author: author?.text ?? null,
      record: about?.text ?? parent.entity.label,
    }),
    sources: [...(author?.sources ?? []), ...(about?.sources ?? [])],
  };
  const quote = { ...said, text: shortened(said.text.replace(/\s+/g, ' '), QUOTED_CHARACTERS) };
  const notice = {
    message: `${heading.text}: ${quote.text}`,
    record: { entity: parent.entity.name, id: parent.id },
    at: caller.evalContext.now,
    parts: { revision: options.revision, pieces: [heading, ': ', quote] },
  };
  await sendNotice(recipient.connection, recipient.caller.actor.me!, notice, options.quiet);
  return true;
}

/** Whether the caller wrote the text, directly or as an action's input. One that a step has copied was not said again. */
function isTyped({ written }: Transaction, record: WrittenRecord, text: Field, said: string): boolean {
  if (!record.setBySteps?.has(text)) return !text.formula;
  const isSaid = (input: unknown): boolean =>
    typeof input === 'string' && input.includes('@') && said.includes(input);
  return [...written.values()].some(({ inputs = {} }) => Object.values(inputs).some(isSaid));
}

async function tellOf(transaction: Transaction, record: WrittenRecord, via: Ref, row: Row): Promise<void> {
  const { unitOfWork, caller, skipped } = transaction;
  const { text } = via.conversation!;
  const [said, before] = [row[text.name], record.old?.[text.name]];
  if (
    typeof said !== 'string' ||
    !said.includes('@') ||
    said === before ||
    !isTyped(transaction, record, text, said)
  )
    return;
  const reader = await unitOfWork.reader();
  const earlier = typeof before === 'string' ? await findMentions(reader, before) : [];
  const told = new Set(
    earlier
      .flatMap(({ people, isWhole }) => (isWhole || people.length === 1 ? people : []))
      .map(({ id }) => id),
  );
  told.add(caller.actor.me!.id);
  const report = (typed: string, message: string): unknown =>
    skipped.push({ request: record.request, item: `@${typed}`, messages: [message], mention: true });

  for (const { typed, people, isWhole } of await findMentions(reader, said)) {
    // Nothing in a text can tell namesakes apart, so all of them are meant.
    if (people.length > 1 && !isWhole) {
      report(typed, caller.messages.mentions.ambiguous);
      continue;
    }
    const reached: boolean[] = [];
    for (const { id } of people.filter((person) => !told.has(person.id))) {
      told.add(id);
      reached.push(await tell(transaction, id, via, row));
    }
    if (reached.length > 0 && !reached.includes(true)) report(typed, caller.messages.mentions.unreached);
  }
}

/** Call it after the triggers, which may move a record to another conversation. */
export async function tellMentioned(transaction: Transaction): Promise<void> {
  if (!transaction.caller.actor.me) return;
  for (const [id, record] of transaction.written) {
    const refs = conversationRefs(record.entity);
    if (refs.length === 0 || record.historical || record.deleted || handled.has(record)) continue;
    handled.add(record);
    const row = (await transaction.unitOfWork.unrestrictedRow(record.entity, id))!;
    const via = refs.find(({ name }) => row[name]);
    if (via) await tellOf(transaction, record, via, row);
  }
}
