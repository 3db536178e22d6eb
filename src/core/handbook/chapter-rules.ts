import type { App, Entity, Rule } from '../definition/model.ts';
import type { HandbookBlock, Prose } from '../protocol/handbook.ts';
import { eventsInWords, writtenMessage } from './chapter-states.ts';
import { joined, labels, list, paragraph, under, type Filling } from './prose.ts';
import { Wording } from './wording.ts';
import { ruleSource, type SourceText } from '../definition/source-text.ts';
import { handbookMessages } from '../messages/topics.ts';

export function memberLabels(entity: Entity, names: string[]): string[] {
  return names.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
}

export function wordingOfRule(app: App, entity: Entity, rule: Rule): Wording {
  const actions = rule.kind === 'check' ? rule.on.flatMap((event) => entity.actions.get(event) ?? []) : [];
  return new Wording({ app, entity, input: new Map(actions.flatMap(({ input }) => [...input])) });
}

function demandOf(app: App, entity: Entity, rule: Rule, wording: Wording, written: SourceText): Prose {
  const messages = handbookMessages(app).rules;
  if (rule.kind === 'unique')
    return [messages.unique({ plural: entity.plural, fields: labels(rule.fields) })];
  if (rule.kind === 'no_overlap') {
    const { fields, from, to, openEnded } = rule;
    return joined(
      [
        messages.noOverlap({ plural: entity.plural, fields: labels(fields), from: from.label, to: to.label }),
        openEnded && messages.openEnded({ to: to.label }),
      ],
      ' ',
    );
  }
  const condition = wording.say(rule.condition, written.at(rule.kind));
  switch (rule.kind) {
    case 'always':
      return messages.always.rich({ condition });
    case 'check':
      return rule.on.join() === 'change'
        ? messages.check.rich({ condition })
        : messages.checkWhen.rich({ event: eventsInWords(app, entity, rule.on), condition });
    case 'lock': {
      const lock = messages.lock.rich({
        entity: entity.label,
        condition: condition !== wording.phrases.always && condition,
      });
      return joined(
        [lock, rule.except.length > 0 && messages.free({ fields: memberLabels(entity, rule.except) })],
        ' ',
      );
    }
  }
}

export function ruleSentences(app: App, entity: Entity, rule: Rule): Filling[] {
  const [wording, written] = [wordingOfRule(app, entity, rule), ruleSource(app, entity, rule)];
  const { when, warn, ruleMessage } = rule;
  const isFixed = warn?.kind === 'literal';
  const messages = handbookMessages(app).rules;
  return [
    demandOf(app, entity, rule, wording, written),
    when && messages.appliesIf.rich({ condition: wording.say(when, written.at('when')) }),
    warn &&
      (isFixed
        ? warn.value === true && messages.warning.rich({ condition: null })
        : messages.warning.rich({ condition: wording.say(warn, written.at('warn')) })),
    ruleMessage &&
      messages.message.rich({
        message: wording.message(ruleMessage.message, writtenMessage(app, written)),
      }),
  ];
}

export const ruleInWords = (app: App, entity: Entity, rule: Rule): Prose =>
  joined(ruleSentences(app, entity, rule), ' ');

export function rulesChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).rules;
  const blocks = [...app.entities.values()].flatMap((entity) => {
    const rules = entity.rules.filter(({ line }) => line !== null);
    return under(entity.label, list(rules.map((rule) => ({ text: ruleInWords(app, entity, rule) }))));
  });
  return [...paragraph(messages.lead, blocks.length > 0 ? messages.some : messages.none), ...blocks];
}
