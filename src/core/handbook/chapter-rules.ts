import type { App, Entity, Rule } from '../definition/model.ts';
import { inSentence } from '../definition/names.ts';
import type { Block, Prose } from '../protocol/handbook.ts';
import { eventsInWords, writtenMessage } from './chapter-states.ts';
import { allOf, joined, labels, list, paragraph, prose, under } from './prose.ts';
import { Wording } from './wording.ts';
import { writtenRule, type Written } from '../definition/written.ts';

function memberLabels(entity: Entity, names: string[]): string[] {
  return names.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
}

export function wordingOfRule(app: App, entity: Entity, rule: Rule): Wording {
  const actions = rule.kind === 'check' ? rule.on.flatMap((event) => entity.actions.get(event) ?? []) : [];
  return new Wording({ app, entity, input: new Map(actions.flatMap(({ input }) => [...input])) });
}

function demandOf(entity: Entity, rule: Rule, wording: Wording, written: Written): Prose {
  const records = inSentence(entity.plural);
  if (rule.kind === 'unique') return prose`No two ${records} have the same ${allOf(labels(rule.fields))}.`;
  if (rule.kind === 'no_overlap') {
    const shared = rule.fields.length > 0 && ` with the same ${allOf(labels(rule.fields))}`;
    const open = rule.openEnded && ` One with no ${rule.to.label} runs on for ever.`;
    return prose`No two ${records}${shared} overlap between ${rule.from.label} and ${rule.to.label}.${open}`;
  }
  const condition = wording.say(rule.condition, written.at(rule.kind));
  if (rule.kind === 'always') return prose`At all times, it must hold that ${condition}.`;
  if (rule.kind === 'check') {
    const isAlways = rule.on.join() === 'change';
    return prose`${isAlways ? 'It' : `When ${eventsInWords(entity, rule.on)}, it`} must hold that ${condition}.`;
  }
  const free =
    rule.except.length > 0 && ` Only ${allOf(memberLabels(entity, rule.except))} can still be changed.`;
  const period = condition !== 'always' && prose` while ${condition}`;
  return prose`Nobody can edit or delete the ${inSentence(entity.label)}${period}.${free}`;
}

function ruleInWords(app: App, entity: Entity, rule: Rule): Prose {
  const [wording, written] = [wordingOfRule(app, entity, rule), writtenRule(app, entity, rule)];
  const { when, warn, objection } = rule;
  const isFixed = warn?.kind === 'literal';
  const warning = prose`It is only a warning, which can be confirmed`;
  return joined(
    [
      demandOf(entity, rule, wording, written),
      when && prose`This applies only if ${wording.say(when, written.at('when'))}.`,
      warn &&
        (isFixed
          ? warn.value === true && prose`${warning}.`
          : prose`${warning}, if ${wording.say(warn, written.at('warn'))}.`),
      objection && prose`The message: ${wording.message(objection.message, writtenMessage(app, written))}`,
    ],
    ' ',
  );
}

export function rulesChapter(app: App): Block[] {
  const blocks = [...app.entities.values()].flatMap((entity) => {
    const rules = entity.rules.filter(({ line }) => line !== null);
    return under(entity.label, list(rules.map((rule) => ({ text: ruleInWords(app, entity, rule) }))));
  });
  return [
    ...paragraph(
      'What a single field must hold is said with the fields, above.',
      blocks.length > 0
        ? 'These rules come on top. They bind everyone, admins too, in forms, imports and the API alike.'
        : 'The app has no further rules.',
    ),
    ...blocks,
  ];
}
