import type { Deed, Field, Step } from '../definition/model.ts';
import { isNullLiteral } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import type { Item, Prose } from '../protocol/handbook.ts';
import { capitalised, joined, prose } from './prose.ts';
import type { Wording } from './wording.ts';
import type { Written } from '../definition/written.ts';
import type { HandbookWords } from '../words/topics.ts';

type Words = HandbookWords['steps'];

function settings(values: Map<Field, Expression>, wording: Wording, written: Written, words: Words): Item[] {
  return [...values].map(([{ name, label }, value]) => ({
    text: prose`${label}: ${isNullLiteral(value) ? words.empty : wording.say(value, written.at(name), 'value')}`,
  }));
}

function deedItem(deed: Deed, wording: Wording, written: Written, words: Words): Item {
  const records = (key: string): Prose =>
    'records' in deed ? [wording.say(deed.records, written.at(key), 'value')] : [];
  switch (deed.kind) {
    case 'set': {
      const [only] = deed.values.size === 1 ? deed.values : [];
      if (!only)
        return { text: [words.setsSeveral], items: settings(deed.values, wording, written.at('set'), words) };
      const [{ name, label }, value] = only;
      if (isNullLiteral(value)) return { text: [words.empties(label)] };
      return { text: words.sets(label, wording.say(value, written.at('set', name), 'value')) };
    }
    case 'create': {
      const items = settings(deed.values, wording, written.at('values'), words);
      return { text: [words.creates(deed.entity.label, items.length > 0)], items };
    }
    case 'update': {
      const inner = wording.naming({ [deed.variable]: wording.phrases.that(deed.entity.label) });
      return {
        text: words.changes(records('update')),
        items: settings(deed.values, inner, written.at('values'), words),
      };
    }
    case 'delete':
      return { text: words.deletes(records('delete')) };
    case 'run':
      return { text: words.runs(deed.action.label, records('record')) };
    case 'notify':
      return {
        text: words.tells(records('notify'), wording.message(deed.message, written.at('message').text)),
      };
    case 'call':
      return { text: [words.sends(deed.webhook.label)] };
    case 'do':
      return { text: [words.does], items: stepItems(deed.steps, wording, written.at('do'), words) };
  }
}

export function stepItems(steps: Step[], outer: Wording, section: Written, words: Words): Item[] {
  let before = outer;
  return steps.map(({ loops, condition, deed }, index) => {
    const written = section.at(index);
    let wording = before;
    const leads = loops.map(({ variable, list }, position) => {
      const source = written.at('for', written.at('for').keys[position] ?? '');
      const lead = words.for(words.each(wording.itemOf(list), wording.say(list, source, 'value')));
      wording = wording.naming({ [variable]: wording.phrases.that(wording.itemOf(list)) });
      return lead;
    });
    const test = condition && words.if(wording.say(condition, written.at('if')));
    const { text, items } = deedItem(deed, wording, written, words);

    const [first, ...rest] = joined([...leads, test, text], words.separator);
    if (deed.kind === 'create' && deed.as)
      before = before.naming({ [deed.as]: wording.phrases.created(deed.entity.label) });
    return {
      text: [capitalised(first as string), ...rest],
      items,
    };
  });
}
