import type { Deed, Field, Step } from '../definition/model.ts';
import { inSentence } from '../definition/names.ts';
import { isNullLiteral } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import type { Item, Prose } from '../protocol/handbook.ts';
import { capitalised, inQuotes, joined, prose } from './prose.ts';
import { itemNoun, type Wording } from './wording.ts';
import type { Written } from '../definition/written.ts';

function settings(values: Map<Field, Expression>, wording: Wording, written: Written): Item[] {
  return [...values].map(([{ name, label }, value]) => ({
    text: prose`${label}: ${isNullLiteral(value) ? 'empty' : wording.say(value, written.at(name), 'value')}`,
  }));
}

function deedItem(deed: Deed, wording: Wording, written: Written): Item {
  const records = (key: string): Prose =>
    'records' in deed ? [wording.say(deed.records, written.at(key), 'value')] : [];
  switch (deed.kind) {
    case 'set': {
      const [only] = deed.values.size === 1 ? deed.values : [];
      if (!only) return { text: ['sets:'], items: settings(deed.values, wording, written.at('set')) };
      const [{ name, label }, value] = only;
      if (isNullLiteral(value)) return { text: [`empties ${label}.`] };
      return { text: prose`sets ${label} to ${wording.say(value, written.at('set', name), 'value')}.` };
    }
    case 'create': {
      const items = settings(deed.values, wording, written.at('values'));
      return { text: [`creates a new ${inSentence(deed.entity.label)}${items[0] ? ', with:' : '.'}`], items };
    }
    case 'update': {
      const inner = wording.naming({ [deed.variable]: `that ${inSentence(deed.entity.label)}` });
      return {
        text: prose`changes ${records('update')}:`,
        items: settings(deed.values, inner, written.at('values')),
      };
    }
    case 'delete':
      return { text: prose`deletes ${records('delete')}.` };
    case 'run':
      return { text: prose`runs ${inQuotes(deed.action.label)} on ${records('record')}.` };
    case 'notify':
      return {
        text: prose`tells ${records('notify')}: ${wording.message(deed.message, written.at('message').text)}`,
      };
    case 'call':
      return { text: prose`sends ${inQuotes(deed.webhook.label)} to another system.` };
    case 'do':
      return { text: ['does this:'], items: stepItems(deed.steps, wording, written.at('do')) };
  }
}

export function stepItems(steps: Step[], outer: Wording, section: Written): Item[] {
  let before = outer;
  return steps.map(({ loops, condition, deed }, index) => {
    const written = section.at(index);
    let wording = before;
    const leads = loops.map(({ variable, list }, position) => {
      const source = written.at('for', written.at('for').keys[position] ?? '');
      const lead = prose`for each ${itemNoun(list)} in ${wording.say(list, source, 'value')}`;
      wording = wording.naming({ [variable]: `that ${itemNoun(list)}` });
      return lead;
    });
    const test = condition && prose`if ${wording.say(condition, written.at('if'))}`;
    const { text, items } = deedItem(deed, wording, written);

    const [first, ...rest] = joined([...leads, test, text], ', ');
    if (deed.kind === 'create' && deed.as)
      before = before.naming({ [deed.as]: `the new ${inSentence(deed.entity.label)}` });
    return {
      text: [capitalised(first as string), ...rest],
      items,
    };
  });
}
