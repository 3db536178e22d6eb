import type { StepOperation, Input, Step } from '../definition/model.ts';
import { isNullLiteral } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import type { HandbookItem, Prose } from '../protocol/handbook.ts';
import { capitalised, joined, prose } from './prose.ts';
import type { Wording } from './wording.ts';
import type { SourceText } from '../definition/source-text.ts';
import type { HandbookMessages } from '../messages/topics.ts';

type StepMessages = HandbookMessages['steps'];

function settings(
  values: Iterable<[Input, Expression]>,
  wording: Wording,
  written: SourceText,
  messages: StepMessages,
): HandbookItem[] {
  return [...values].map(([{ name, label }, value]) => ({
    text: prose`${label}: ${isNullLiteral(value) ? messages.empty : wording.say(value, written.at(name), 'value')}`,
  }));
}

function operationItem(
  op: StepOperation,
  wording: Wording,
  written: SourceText,
  messages: StepMessages,
): HandbookItem {
  const records = (key: string): Prose =>
    'records' in op ? [wording.say(op.records, written.at(key), 'value')] : [];
  switch (op.kind) {
    case 'set': {
      const [only] = op.values.size === 1 ? op.values : [];
      if (!only)
        return {
          text: [messages.setsSeveral],
          items: settings(op.values, wording, written.at('set'), messages),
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
      const items = settings(op.values, wording, written.at('values'), messages);
      return { text: [messages.creates({ entity: op.entity.label, hasValues: items.length > 0 })], items };
    }
    case 'update': {
      const inner = wording.naming({ [op.variable]: wording.phrases.that({ entity: op.entity.label }) });
      return {
        text: messages.changes.rich({ records: records('update') }),
        items: settings(op.values, inner, written.at('values'), messages),
      };
    }
    case 'delete':
      return { text: messages.deletes.rich({ records: records('delete') }) };
    case 'run': {
      const given = [...op.input].map(([name, value]): [Input, Expression] => [
        op.action.input.get(name)!,
        value,
      ]);
      return {
        text: messages.runs.rich({ action: op.action.label, records: records('record') }),
        items: settings(given, wording, written.at('input'), messages),
      };
    }
    case 'notify': {
      const told = {
        people: records('notify'),
        message: wording.message(op.message, written.at('message').text),
      };
      const record = op.leadsTo && wording.say(op.leadsTo, written.at('record'), 'value');
      return { text: record ? messages.tellsAbout.rich({ ...told, record }) : messages.tells.rich(told) };
    }
    case 'call':
      return { text: [messages.sends({ webhook: op.webhook.label })] };
    case 'do':
      return { text: [messages.does], items: stepItems(op.steps, wording, written.at('do'), messages) };
  }
}

export function stepItems(
  steps: Step[],
  outer: Wording,
  section: SourceText,
  messages: StepMessages,
): HandbookItem[] {
  let before = outer;
  return steps.map(({ loops, condition, op, skipped }, index) => {
    const written = section.at(index);
    let wording = before;
    const leads = loops.map(({ variable, list }, position) => {
      const source = written.at('for', written.at('for').keys[position] ?? '');
      const said = wording.say(list, source, 'value');
      // The words for a run of dates or numbers begin with "each" themselves.
      const isRun = list.kind === 'calendar' && wording.words(list, 'value') !== null;
      const lead = messages.for.rich({
        each: isRun
          ? messages.eachOfRun.rich({ list: said })
          : messages.each.rich({ item: wording.itemOf(list), list: said }),
      });
      wording = wording.naming({ [variable]: wording.phrases.that({ entity: wording.itemOf(list) }) });
      return lead;
    });
    const test = condition && messages.if.rich({ condition: wording.say(condition, written.at('if')) });
    const { text, items } = operationItem(op, wording, written, messages);

    const [first, ...rest] = joined(
      [...leads, skipped && messages.unlessRefused, test, text],
      messages.separator,
    );
    if (op.kind === 'create' && op.as)
      before = before.naming({ [op.as]: wording.phrases.created({ entity: op.entity.label }) });
    if (skipped) before = before.naming({ [skipped]: messages.skipped });
    return {
      text: [capitalised(first as string), ...rest],
      items,
    };
  });
}
