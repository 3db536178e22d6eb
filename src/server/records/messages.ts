import { readsHidden } from '../../core/access/display.ts';
import { fieldOf, type App, type Entity, type Field } from '../../core/definition/model.ts';
import type { RecordSource } from '../../core/expression/environment.ts';
import { evaluate, fieldOfRow } from '../../core/expression/evaluate.ts';
import type { Expression, Placeholder, Template } from '../../core/expression/expression.ts';
import { formatPlaceholder } from '../../core/expression/placeholder.ts';
import { typeOfField } from '../../core/expression/types.ts';
import { fromJson, RecordValue, type Value } from '../../core/expression/values.ts';
import { selectValue } from '../db/entities/select.ts';
import { withoutHiddenLinks } from './read/links.ts';
import type { UnitOfWork } from './unit-of-work.ts';
import { aboutLimit } from '../../core/limits.ts';
import { Refusal } from '../../core/protocol/problems.ts';
import { shortened } from '../../core/shortened.ts';
import { refusalMessages } from '../../core/messages/topics.ts';

export const HIDDEN = Symbol('hidden');

/** A field may be megabytes long, and a refusal or a page of notices holds many messages. */
const LONGEST_QUOTED = 10_000;

class Unreadable extends Error {}

/**
 * A record source in which whatever the caller may not read is null. If `originals` is given, as for a
 * message, it throws instead. That map holds the rows, such as `old`, that were removed from the variables.
 */
export function visibleSource(
  unitOfWork: UnitOfWork,
  originals?: Map<RecordValue, RecordValue>,
): RecordSource {
  const { view, limits } = unitOfWork.caller;
  const deadline = performance.now() + limits.readSeconds * 1000;
  return {
    checkTime() {
      if (performance.now() > deadline)
        throw new Refusal('BUSY', (locale) =>
          refusalMessages(locale).slowRead({ limit: aboutLimit(limits, 'readSeconds', locale) }),
        );
    },
    async field(record: RecordValue, field: Field) {
      const [visible] = await unitOfWork.selectVisible({
        entity: record.entity,
        ids: [record.id],
        fields: [field],
        trash: 'too',
      });
      if (!visible || !Object.hasOwn(visible, field.name)) {
        if (originals) throw new Unreadable();
        return field.multiple ? [] : null;
      }
      const row = originals?.get(record)?.row ?? visible;
      if (row === visible || !unitOfWork.caller.access.hidesLinks(field))
        return fieldOfRow(row, field, unitOfWork.environment({}));
      const shown = await withoutHiddenLinks(await unitOfWork.reader(), field, row[field.name] ?? null);
      return fromJson(shown, typeOfField(field));
    },
    async list(entity: Entity, via) {
      const referringTo = via && { ref: via.ref, ids: [via.id] };
      const rows = await unitOfWork.selectVisible({ entity, referringTo, fields: [fieldOf(entity, 'id')] });
      return rows.map((row) => new RecordValue(entity, row.id as string));
    },
    query: async (expression) =>
      selectValue(await unitOfWork.connection(), view, expression, limits.replyRecords),
  };
}

/** An expression's value with the caller's read access, or `HIDDEN` where it needs what they may not read. */
export async function evaluateForCaller(
  unitOfWork: UnitOfWork,
  expression: Expression,
  given: Readonly<Record<string, Value>>,
): Promise<Value | typeof HIDDEN> {
  const { access, evalContext } = unitOfWork.caller;
  if (readsHidden(access, expression)) return HIDDEN;

  const originals = new Map<RecordValue, RecordValue>();
  const variables = Object.entries(given).map(([name, value]): [string, Value] => {
    if (!(value instanceof RecordValue)) return [name, value];
    const bare = new RecordValue(value.entity, value.id);
    originals.set(bare, value);
    return [name, bare];
  });
  try {
    const source = visibleSource(unitOfWork, originals);
    return await evaluate(expression, { evalContext, source, variables: Object.fromEntries(variables) });
  } catch (error) {
    if (error instanceof Unreadable) return HIDDEN;
    throw error;
  }
}

export const quoted = (placeholder: Placeholder, value: Value, app: App): string =>
  shortened(formatPlaceholder(placeholder, value, app), LONGEST_QUOTED);

/** The text for one `{…}` of a message, or `HIDDEN` where it needs what the caller may not read. */
export async function renderPlaceholder(
  unitOfWork: UnitOfWork,
  placeholder: Placeholder,
  variables: Readonly<Record<string, Value>>,
): Promise<string | typeof HIDDEN> {
  const value = await evaluateForCaller(unitOfWork, placeholder.expression, variables);
  return value === HIDDEN ? HIDDEN : quoted(placeholder, value, unitOfWork.caller.app);
}

export async function renderMessage(
  unitOfWork: UnitOfWork,
  template: Template,
  variables: Readonly<Record<string, Value>>,
): Promise<string> {
  let message = '';
  for (const piece of template) {
    const text = typeof piece === 'string' ? piece : await renderPlaceholder(unitOfWork, piece, variables);
    message += text === HIDDEN ? unitOfWork.caller.hiddenWord : text;
  }
  return message;
}
