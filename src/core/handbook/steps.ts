import type { Deed, Field, Step } from '../definition/model.ts';
import { isNullLiteral } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import type { Item, Prose } from '../protocol/handbook.ts';
import { capitalised, joined, prose } from './prose.ts';
import type { Wording } from './wording.ts';
import type { Written } from '../definition/written.ts';
import type { HandbookMessages } from '../messages/topics.ts';

type Messages = HandbookMessages['steps'];

function settings(
  values: Map<Field, Expression>,
  wording: Wording,
  written: Written,
  messages: Messages,
): Item[] {
  return [...values].map(([{ name, label }, value]) => ({
    text: prose`${label}: ${isNullLiteral(value) ? messages.empty : wording.say(value, written.at(name), 'value')}`,
  }));
}

function deedItem(deed: Deed, wording: Wording, written: Written, messages: Messages): Item {
  const records = (key: string): Prose =>
    'records' in deed ? [wording.say(deed.records, written.at(key), 'value')] : [];
  switch (deed.kind) {
    case 'set': {
      const [only] = deed.values.size === 1 ? deed.values : [];
      if (!only)
        return {
          text: [messages.setsSeveral],
          items: settings(deed.values, wording, written.at('set'), messages),
        };
      const [{ name, label }, value] = only;
      if (isNullLiteral(value)) return { text: [messages.empties({ field: label })] };
      return {
        text: messages.sets.rich({
          field: label,
          value: wording.say(value, written.at('set', name), 'value'),
        }),
      };
    }
    case 'create': {
      const items = settings(deed.values, wording, written.at('values'), messages);
      return { text: [messages.creates({ entity: deed.entity.label, hasValues: items.length > 0 })], items };
    }
    case 'update': {
      const inner = wording.naming({ [deed.variable]: wording.phrases.that({ entity: deed.entity.label }) });
      return {
        text: messages.changes.rich({ records: records('update') }),
        items: settings(deed.values, inner, written.at('values'), messages),
      };
    }
    case 'delete':
      return { text: messages.deletes.rich({ records: records('delete') }) };
    case 'run':
      return { text: messages.runs.rich({ action: deed.action.label, records: records('record') }) };
    case 'notify':
      return {
        text: messages.tells.rich({
          people: records('notify'),
          message: wording.message(deed.message, written.at('message').text),
        }),
      };
    case 'call':
      return { text: [messages.sends({ webhook: deed.webhook.label })] };
    case 'do':
      return { text: [messages.does], items: stepItems(deed.steps, wording, written.at('do'), messages) };
  }
}

export function stepItems(steps: Step[], outer: Wording, section: Written, messages: Messages): Item[] {
  let before = outer;
  return steps.map(({ loops, condition, deed }, index) => {
    const written = section.at(index);
    let wording = before;
    const leads = loops.map(({ variable, list }, position) => {
      const source = written.at('for', written.at('for').keys[position] ?? '');
      const lead = messages.for.rich({
        each: messages.each.rich({ item: wording.itemOf(list), list: wording.say(list, source, 'value') }),
      });
      wording = wording.naming({ [variable]: wording.phrases.that({ entity: wording.itemOf(list) }) });
      return lead;
    });
    const test = condition && messages.if.rich({ condition: wording.say(condition, written.at('if')) });
    const { text, items } = deedItem(deed, wording, written, messages);

    const [first, ...rest] = joined([...leads, test, text], messages.separator);
    if (deed.kind === 'create' && deed.as)
      before = before.naming({ [deed.as]: wording.phrases.created({ entity: deed.entity.label }) });
    return {
      text: [capitalised(first as string), ...rest],
      items,
    };
  });
}
