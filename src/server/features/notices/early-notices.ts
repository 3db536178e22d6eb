/*
 * Ninefold 0.1.0 stored only a notice's text. Its sources are recovered by finding the message template that
 * matches the text.
 */
import type { Entity } from '../../../core/definition/model.ts';
import { operationsOf } from '../../../core/definition/parts.ts';
import { usesVariable, type Template } from '../../../core/expression/expression.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import type { Caller } from '../../records/actor.ts';
import { HIDDEN, renderPlaceholder } from '../../records/messages.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import type { Reader } from '../../records/read/reader.ts';

/** Whether the template's literal parts all occur in the message, in order. */
function fits(template: Template, message: string): boolean {
  let position = 0;
  return template.every((piece, index) => {
    if (typeof piece !== 'string') return true;
    const found =
      index === template.length - 1 ? message.lastIndexOf(piece) : message.indexOf(piece, position);
    const isInPlace =
      found >= position &&
      (index > 0 || found === 0) &&
      (index < template.length - 1 || message.endsWith(piece));
    position = found + piece.length;
    return isInPlace;
  });
}

const ownWords = (template: Template): string =>
  template.filter((piece) => typeof piece === 'string').join(' ');

/** The matching template with the most literal text. */
function templateOf(entities: Entity[], message: string): Template | undefined {
  return entities
    .flatMap((entity) => [...entity.actions.values()].flatMap(({ steps }) => operationsOf(steps)))
    .flatMap((op) => (op.kind === 'notify' && fits(op.message, message) ? [op.message] : []))
    .sort((a, b) => ownWords(b).length - ownWords(a).length)[0];
}

function countHidden({ hiddenWord }: Caller, template: Template, message: string): number {
  return message.split(hiddenWord).length - ownWords(template).split(hiddenWord).length;
}

/** For a notice that leads to no record: whether it had values that its recipient could not read. */
export function hasHiddenValues(caller: Caller, message: string): boolean {
  if (!message.includes(caller.hiddenWord)) return false;
  const template = templateOf([...caller.app.entities.values()], message);
  return template !== undefined && countHidden(caller, template, message) > 0;
}

/** The stored text or, if more of it is hidden from the caller than was then, the same message with today's values. */
export async function earlyMessage(
  { caller, connection }: Reader,
  entity: Entity,
  id: string,
  message: string,
): Promise<string> {
  const template = templateOf([entity], message);
  if (!template) return message;
  const [unitOfWork, record] = [new UnitOfWork(caller, connection), new RecordValue(entity, id)];
  let [reworded, hidden] = ['', 0];
  for (const piece of template) {
    if (typeof piece === 'string') {
      reworded += piece;
      continue;
    }
    const value = await renderPlaceholder(unitOfWork, piece, { self: record, old: record, me: null });
    if (value === HIDDEN) hidden++;
    // Who acted, and with which input, is no longer known.
    const isKnown =
      value !== HIDDEN && !usesVariable(piece.expression, (name) => name !== 'self' && !name.startsWith('#'));
    reworded += isKnown ? value : caller.hiddenWord;
  }
  return hidden > countHidden(caller, template, message) ? reworded : message;
}
